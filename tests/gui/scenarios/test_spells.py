from arena import NORTH, SOUTH, Arena, fighter
from casters import caster
from passado import Hex
from passado.combat.gm.overrides import SetPoints
from passado.combat.sequence.turns import EndFight


def party(spells, *, real_dice=False):
    arena = Arena()
    mage = caster(spells, more="Skills: Innate Attack-16.")
    arena.add("Ann", mage, (0, 0), NORTH, player_rolls=real_dice)
    arena.add("Cal", fighter(hp=12), (1, 0), NORTH, player_rolls=False)
    arena.add("Bob", fighter(hp=30), (0, -3), SOUTH, side="Red", player_rolls=False)
    return arena.start().do(SetPoints(figure="cal", hp=3, fp=10))


def test_major_healing_is_three_inputs(gm):
    gm.open(party("Major Healing-16"))
    gm.press("cast:Major Healing").click("cal")
    assert "Costs 3 FP (4 − 1 for skill)\nTakes 1 second" in " ".join(gm.dock).replace("\xa0", " ")
    assert "works 98%" in gm.dock
    gm.key("Return")
    assert (gm.inputs, gm["cal"].hp) == (3, 11)


def test_a_fireball_is_three_inputs_with_its_energy_and_is_thrown_as_any_attack(gm):
    gm.open(party("Fireball-15", real_dice=True))
    gm.press("cast:Fireball").press("energy:1").type("10")
    assert gm.inputs == 3
    gm.key("Shift+Space", "Shift+Space", "Shift+Space")
    before = gm.inputs
    gm.click("bob").type("9").press("option:none").type("5")
    assert (gm.inputs - before, gm["bob"].hp) == (4, 25)


def test_an_area_is_placed_on_the_map_and_space_goes_on_with_it(gm):
    gm.open(party("Mass Sleep-20"))
    gm.press("cast:Mass Sleep").click(Hex(0, -4))
    assert gm.window.controller.area.size == 2
    gm.key("Return", "Shift+Space", "Shift+Space", "Shift+Space")
    assert gm.widget("main").accessibleName() == "Go on casting"


def test_the_keyboard_picks_a_subject_and_esc_closes_the_card(gm):
    gm.open(party("Stun-15"))
    gm.menu("Fight", "Cast a spell", "Stun").key("T")
    assert "Stun on Bob" in gm.dock
    assert gm.key("Escape").window.controller.cast is None


def test_a_kept_effect_comes_with_the_spells_next_casting(gm):
    gm.open(party("Zap-16 (cost 1)"))
    gm.press("cast:Zap").press("give-effect").type("4")
    gm.key("Escape").press("cast:Zap").click("bob").key("Return")
    assert gm["bob"].hp == 26


def test_a_spell_is_cast_after_the_fight(gm):
    gm.open(party("Minor Healing-16").do(EndFight()))
    gm.click("ann").press("cast:Minor Healing").inspect("cal").key("Return")
    assert gm["cal"].hp == 6
