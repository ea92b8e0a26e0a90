"""The maneuvers that get buttons are those that a figure is likely to want."""

import pytest

from arena import duel, fighter
from casters import caster
from passado.combat.gm.conditions import GiveCondition
from passado.combat.gm.overrides import SetPosture
from passado.stock import stock_fighters
from passado.views.dock import actions, maneuver_menus
from passado.views.likely import offered_maneuvers

STOCK = stock_fighters()


def front(arena):
    return [menu.name for menu in offered_maneuvers(arena.game)[0]]


def facing_a_foe(sheet, **rules):
    return duel(sheet, fighter(), yards=8, **rules)


def test_a_shooter_is_offered_aim_and_then_reload():
    arena = facing_a_foe(STOCK["crossbowman"])
    assert front(arena)[0] == "Aim" and {"Reload", "Feint"}.isdisjoint(front(arena))
    arena.attack("bob", attack=16).turn_of("ann")
    reload = offered_maneuvers(arena.game)[0][0]
    assert reload.name == "Reload"
    assert arena.do(reload.entries[0].command)["ann"].maneuver == "ready"


def test_a_mace_that_could_be_thrown_is_no_reason_to_aim():
    assert {"Feint", "Aim"} & set(front(facing_a_foe(fighter("Mace")))) == {"Feint"}


def test_a_wizard_is_offered_a_spell():
    assert front(facing_a_foe(caster("Fireball-15")))[0] == "Cast a spell"


def test_a_wolf_is_offered_no_feint_or_ready():
    assert {"Feint", "Ready", "Aim"}.isdisjoint(front(facing_a_foe(STOCK["wolf"])))


def test_one_who_is_down_is_offered_getting_up_and_one_who_is_stunned_nothing():
    arena = facing_a_foe(STOCK["wolf"]).do(SetPosture(figure="ann", posture="prone"))
    assert front(arena)[0] == "Get up"
    assert front(arena.do(GiveCondition(figure="ann", option="stunned")))[0] == "Do Nothing"


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize("name", ["wolf", "archer", "knight", "dragon"])
def test_every_maneuver_is_offered_just_once(name, edition):
    arena = facing_a_foe(STOCK[name], edition=edition).do(SetPosture(figure="ann", posture="prone"))
    offered = [menu.id for menus in offered_maneuvers(arena.game) for menu in menus]
    assert sorted(offered) == sorted(menu.id for menu in maneuver_menus(arena.game))


@pytest.mark.parametrize(("who", "offered"), [("knight", {"Crouch", "Kneel"}), ("warhorse", set())])
def test_only_a_body_with_a_persons_legs_is_offered_crouch_and_kneel(who, offered):
    arena = facing_a_foe(STOCK[who]).turn_of("ann")
    labels = {action.label for action in actions(arena.game, arena["ann"])}
    assert labels & {"Crouch", "Kneel"} == offered
