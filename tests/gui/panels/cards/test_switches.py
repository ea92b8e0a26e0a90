"""The switches of the defense, attack and duel cards, with every optional rule on."""

from itertools import combinations, permutations

import pytest

from arena import SOUTH, Arena, duel, fighter
from passado import Attack
from passado.catalog import RULES
from passado.combat.gm.edit_map import Build
from passado.duel.commands import StartDuel
from passado.model.walls import Wall
from passado.views import advice
from passado_gui.state.controller import Controller

SETTINGS = [setting.id for rule in RULES.values() for setting in rule.settings]
KNIVES = fighter("Thrusting Broadsword", "Large Knife", skill=18, skills={"Brawling": 17}, st=12)
GUN = fighter("9mm Pistol", skill=22)
TUMBLER = fighter(
    "Broadsword", "Medium Shield", "Leather Armor", skill=14, skills={"Acrobatics": 14}, hp=30
)
every_ruleset = pytest.mark.parametrize(("edition", "settings"), [(3, False), (4, True)])


def met(ann, edition, settings=False):
    """Ann is about to attack Bob, beside whom Cy could throw himself in the way."""
    arena = Arena(*RULES, edition=edition, settings=dict.fromkeys(SETTINGS, settings))
    yards = 6 if ann is GUN else 1
    arena.add("Ann", ann, (0, 0)).add("Bob", TUMBLER, (0, -yards), SOUTH, "Red")
    arena.add("Cy", TUMBLER, (1, -yards - 1), SOUTH, "Red")
    if ann is GUN:
        arena.do(Build(walls=[Wall(a=(-3, -0.5), b=(3, -0.5), kind="low wall")]))
        arena.do(Build(walls=[Wall(a=(-3, -5.5), b=(3, -5.5), kind="low wall")]))
    return arena.start()


def controlling(arena):
    controller = Controller()
    controller.fight = arena.fight
    controller._reset_after_step()
    return controller


def test_dodge_and_drop_takes_the_place_of_a_parry_and_retreat(gm):
    arena = duel(fighter("Broadsword", skill=14), TUMBLER, "dodge-and-drop", edition=3)
    gm.open(arena).click("bob").type(10).press("option:parry:broadsword+retreat")
    dodge = gm.defenses["Dodge"]
    assert gm.press("dodge-and-drop").defenses["Dodge"] == dodge + 3
    assert (gm.type(6)["bob"].posture, gm["bob"].hex) == ("prone", (0, -1))


def test_acrobatics_turn_a_parry_into_a_dodge_and_keep_its_retreat(gm):
    gm.open(met(KNIVES, 4).attack("bob", attack=10)).press("option:parry:broadsword+retreat")
    assert gm.press("acrobatic-dodge").window.controller.picked.label == "Dodge + retreat"


def test_a_switch_leaves_no_defense_and_no_defense_clears_the_switches(gm):
    controller = gm.open(met(KNIVES, 4).attack("bob", attack=10)).window.controller
    gm.press("option:none").press("feverish-defense")
    assert controller.picked.score
    assert gm.press("option:none").window.controller.answer.extras == ()


def test_a_switch_for_a_defense_that_has_failed_says_so_and_stays_off(gm):
    arena = duel(KNIVES, TUMBLER, "dodge-and-drop", edition=3).end()
    arena.maneuver("all-out-defense:double").end().attack("bob", attack=10, defense=("dodge", 16))
    gm.open(arena).press("dodge-and-drop")
    assert gm.window.controller.answer.extras == ()
    assert "nothing that goes with it" in gm.told[-1]


@every_ruleset
@pytest.mark.parametrize("ann", [KNIVES, GUN], ids=["blow", "shot"])
def test_every_row_of_a_defense_with_its_switches_in_every_order(ann, edition, settings):
    arena = met(ann, edition, settings).attack("bob", attack=7)
    asked, step, answers = arena.question, arena.fight.history.head, set()
    switches = [extra.id for extra in asked.extras]
    assert len(switches) == (2 if (ann, edition) == (KNIVES, 4) else 3)
    for row in (option for option in asked.options if not option.reason):
        for order in permutations(switches):
            controller = controlling(arena)
            controller.pick(option=row.id)
            for switch in order * 2:
                controller.switch(switch)
                assert controller.picked.reason is None
                answers.add(controller.answer.but(extras=tuple(sorted(controller.answer.extras))))
            assert controller.answer.extras == ()
    assert len({answer.extras for answer in answers}) == 2 ** len(switches)
    for answer in answers:
        arena.fight.choose(answer)
        arena.fight.go_to(step)


def test_a_stop_thrust_goes_with_a_wait_to_attack():
    controller = controlling(met(KNIVES, 4).maneuver("wait", wait_trigger="reach"))
    for row in (option for option in controller.question.options if not option.reason):
        controller.pick(option=row.id)
        controller.switch("stop-thrust")
        assert "attack" in controller.picked.id
        controller.switch("stop-thrust")


def flip(controller, switch):
    """Takes the last entry of one of the attack card's options, if it is on the card and open."""
    menu = next((m for m in controller.card.options if m.id == switch and not m.reason), None)
    if menu:
        controller.preview(menu.entries[-1].command)


@every_ruleset
@pytest.mark.parametrize("ann", [KNIVES, GUN], ids=["blow", "shot"])
def test_every_combination_of_an_attack_s_switches_can_be_rolled(ann, edition, settings):
    arena = met(ann, edition, settings)
    controller, step = controlling(arena), arena.fight.history.head
    plain = Attack(foe="bob", mode=1 if ann is KNIVES else None)
    controller.preview(plain)
    switches = [menu.id for menu in controller.card.options if menu.id != "technique"]
    switches += ["flurry-of-blows"] * ("rapid-strike" in switches)
    assert len(switches) >= 2
    for size in range(1, len(switches) + 1):
        for chosen in combinations(switches, size):
            controller.preview(plain)
            for switch in chosen:
                flip(controller, switch)
            assert controller.card.refusal in (None, "Effective skill is under 3.")
            list(advice.deceptions(controller.card))
            if not controller.card.refusal:
                arena.fight.do(controller.attack)
                arena.fight.go_to(step)


def test_a_harder_mark_lowers_a_deception_that_it_leaves_no_room_for():
    controller = controlling(met(KNIVES, 4, settings=True))
    controller.preview(Attack(foe="bob", options={"deceptive-attack": 4}))
    controller.preview(controller.attack.but(location="neck"))
    # Skill 18, −2 for the shield as cover and −5 for the neck, must stay at 10.
    assert (controller.card.refusal, controller.card.target.value) == (None, 11)


def test_a_swing_taken_in_place_of_a_thrust_at_the_vitals_goes_to_the_torso(gm):
    gm.open(met(KNIVES, 4))
    controller = gm.window.controller
    controller.preview(Attack(foe="bob", mode=1, location="vitals"))
    gm.settle()
    gm.press("weapon", "Thrusting Broadsword swing")
    assert (controller.card.refusal, controller.attack.location) == (None, "torso")


@every_ruleset
def test_every_combination_of_a_duel_s_switches_can_be_fought(edition, settings):
    arena = met(KNIVES, edition, settings).do(StartDuel(figures=("ann", "bob", "cy")))
    controller, step = controlling(arena), arena.fight.history.head
    controller.select(["ann"])
    switches = ("tempo", "intensive", "mobile", "vectors", "target")
    for size in range(1, len(switches) + 1):
        for chosen in combinations(switches, size):
            controller.select(["ann"])
            for switch in chosen:
                (menu,) = (menu for menu in controller.duel.menus if menu.id == switch)
                entries = [entry for entry in menu.entries if not (entry.reason or menu.reason)]
                assert not entries or controller.restyle(entries[size % len(entries)].command)
            assert controller.confirm()
            controller.play_from(step)
