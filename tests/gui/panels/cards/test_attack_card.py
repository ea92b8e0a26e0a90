"""The attack card: its preview, odds, modifiers and typed dice."""

from fractions import Fraction

from arena import SOUTH, Arena, duel, fighter
from gm import rolls
from npc_fights import gang, npcs
from passado import EndTurn
from passado.combat.attack import Attack
from passado.combat.gm.setup import Reposition
from passado.examples import example
from passado.magic.casting import Cast
from passado_gui.panels.cards.aim_advice import AimAdvice
from passado_gui.panels.cards.attack_card import percents

SWORD = fighter("Broadsword", skill=14)


def test_a_preview_commits_nothing_and_shows_exact_odds(gm):
    gm.open(npcs())
    before = gm.state
    gm.click("bob")
    # 4 criticals in 216, and 192 more hits of which Dodge 11 stops 135 in 216: 76 in 216.
    assert {"lands 35%", "defended 56%", "misses 9%"} <= set(gm.dock)
    gm.key("Esc")
    assert gm.state is before
    assert "Maneuver" in gm.dock


def test_lost_defenses_are_never_inferred(gm):
    gm.open(npcs(yards=3)).drag("ann", (0, -2)).click("bob").key("Return")
    assert not rolls(gm)
    assert not gm.widget("main").isEnabled()
    gm.press("all-out-attack:determined")
    assert gm.beside("Roll") == "18"


def test_a_card_is_worked_by_tab_and_enter(gm):
    gm.open(npcs()).key("T", "Tab", "Tab", "Tab", "Return").pick("Right leg")
    assert gm.beside("Roll") == "12"


def test_the_gms_modifier_shows_in_the_card_and_the_log(gm):
    gm.open(npcs()).click("bob").press("lower-modifier").press("lower-modifier")
    assert gm.beside("Roll") == "12"
    assert "Broadsword 14 − 2 GM = 12" in gm.type(13).story


def test_a_blow_too_hard_to_try_shows_its_working_and_can_be_overruled(gm):
    gm.open(duel(fighter("Broadsword", skill=9), fighter())).click("bob").press("location", "Neck")
    gm.press("lower-modifier").press("lower-modifier")
    assert (gm.beside("Roll"), gm.widget("main").isEnabled()) == ("2", False)
    assert gm.press("raise-modifier").widget("main").isEnabled()


def test_typed_dice_do_not_outlive_their_attack(gm):
    arena = Arena().add("Ann", SWORD, (0, 0)).add("Bob", SWORD, (0, -1), SOUTH, "Red")
    dice = gm.open(arena.add("Cy", SWORD, (1, -1), SOUTH, "Red").start()).table.dock.footer.dice
    gm.click("bob").type(15).key("Backspace")
    assert dice.text() == "15"
    assert gm.key("Return", "Ctrl+R").click("cy") and dice.text() == ""
    assert gm.type("nonsense").click("bob") and dice.text() == ""
    assert gm.type("nonsense").key("Esc").click("bob") and dice.text() == ""
    assert "Ann made it against 14: a hit to the torso" in gm.type("made it").dock


def test_the_chance_to_land_is_rounded_as_it_is_in_the_rows():
    assert percents(*(Fraction(n, 1000) for n in (94, 813, 93))) == ["9%", "82%", "9%"]
    assert percents(*(Fraction(n, 1000) for n in (94, 901, 5))) == ["9%", "90%", "0.5%"]


def test_the_card_gives_each_location_s_odds_and_a_click_aims_there(gm):
    gm.open(gang()).click("bob")
    gm.table.dock.findChild(AimAdvice).idle_worker.finish()
    assert gm.widget("aim:neck").accessibleName().startswith("Neck: lands ")
    assert gm.press("aim:neck").beside("Roll") == str(14 - 5)


def test_cancel_closes_an_attack_or_a_spell_and_commits_nothing(gm):
    before = gm.open(npcs()).state
    assert "Maneuver" in gm.click("bob").press("cancel-preview").dock and gm.state is before
    controller = gm.open(example("dungeon")).window.controller
    while gm.state.actor.id != "tamsin":
        controller.do(EndTurn())
    before = gm.state
    controller.take(Cast(spell="Sleep", caster="tamsin"))
    gm.settle()
    assert "Maneuver" in gm.press("cancel-preview").dock and gm.state is before


def test_a_long_card_shows_its_whole_aim_table_on_a_small_laptop(gm):
    controller = gm.open(example("big-battle")).window.controller
    controller.do(Reposition(places={"ogre": gm["mirelle"].hex.neighbor(gm["mirelle"].facing)}))
    controller.preview(Attack(foe="ogre", maneuver="move-and-attack"))
    gm.settle()
    (advice,) = gm.table.dock.findChildren(AimAdvice)
    advice.idle_worker.finish()
    gm.settle()
    gm.settle()
    assert advice.visibleRegion().boundingRect().height() == advice.height()
