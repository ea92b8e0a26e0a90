"""Wait really interrupts; and the stop thrust that goes with it."""

import pytest

from arena import SOUTH, duel, fighter
from passado import Refused
from passado.combat.gm.overrides import Hurt
from passado.combat.maneuvers.wait import TriggerWait
from passado.dice import Dice
from passado.engine.questions import Choice
from passado.options.dash import Dash
from passado.options.stop_thrust import YARDS_MOVED

SWORD = fighter("Broadsword", skill=14)
SPEAR = fighter("Spear", skill=14)
STOP = Choice(option="attack", extras=("stop-thrust",))


def wait(arena, trigger="reach", prepared="attack"):
    return arena.maneuver("wait", wait_trigger=trigger, wait_maneuver=prepared).end()


def charged(*options, prepared="attack", ann=SPEAR, **rules):
    """Bob runs at Ann from five hexes off, and is stopped at her spear's point."""
    return wait(duel(ann, SWORD, *options, yards=5, **rules), prepared=prepared).move((0, -1))


def test_the_mover_stops_on_that_hex_and_goes_on_afterward():
    arena = charged()
    assert (arena.state.actor.id, arena["bob"].hex) == ("ann", (0, -2))
    arena.attack("bob", attack=10, defense=("dodge", 8)).end()
    assert (arena.state.actor.id, arena["bob"].hex) == ("bob", (0, -1))
    assert arena["ann"].conditions == []
    assert (arena.end().state.actor.id, arena.state.round) == ("ann", 2)


def test_an_interrupted_attack_is_carried_through():
    arena = wait(duel(SPEAR, SWORD, yards=4)).attack("ann", maneuver="move-and-attack")
    assert arena.attack("bob", attack=15).end().question.title == "Bob attacks Ann"


def test_a_mover_who_falls_or_gives_ground_loses_the_rest_of_the_path():
    arena = charged().attack("bob", attack=10, defense=("dodge+retreat", 8)).end()
    assert arena["bob"].hex == (0, -3)
    arena = charged().attack("bob", attack=10, defense="none", damage=4, knockdown=11).end()
    assert (arena["bob"].hex, arena.state.actor.id) == ((0, -2), "bob")
    arena = charged().attack("bob", attack=10, defense="none", damage=4, knockdown=16).end()
    assert (arena.state.actor.id, arena.state.round) == ("ann", 2)


def test_a_mover_who_has_defended_cannot_then_attack_all_out():
    arena = wait(duel(SPEAR, SWORD, yards=3)).move((0, -2))
    arena.attack("bob", attack=10, defense=("parry:broadsword", 8)).end()
    with pytest.raises(Refused, match="already had to parry"):
        arena.attack("ann", maneuver="all-out-attack:strong")


def test_a_waiter_can_let_one_chance_go_and_take_the_next():
    arena = charged().end()
    assert (arena["bob"].hex, arena["ann"].conditions) == ((0, -1), ["waiting"])
    assert arena.do(TriggerWait(figure="ann")).state.actor.id == "ann"


def test_it_lapses_at_the_waiter_s_next_turn():
    assert wait(duel(SPEAR, SWORD, yards=5)).end()["ann"].conditions == []


def test_painted_hexes():
    arena = wait(duel(SPEAR, SWORD, yards=6), Choice(option="hexes", hexes=[(0, -4), (0, -3)]))
    assert arena.move((0, -1))["bob"].hex == (0, -4)


def test_an_attack_on_an_ally():
    arena = duel(SPEAR, SWORD, yards=2).add("Cy", fighter(basic_speed=1), (1, -2))
    wait(arena, "ally:cy").attack("cy")
    assert (arena.state.actor.id, arena.question) == ("ann", None)
    assert arena.attack("bob", attack=15).end().question.title == "Bob attacks Cy"


def test_words_are_fired_by_hand():
    arena = duel(SPEAR, SWORD, yards=5).maneuver("wait")
    with pytest.raises(Refused, match="Say what"):
        arena.answer(wait_trigger="words")
    arena.answer(wait_trigger=Choice(option="words", text="the bell rings"), wait_maneuver="attack")
    assert arena.end().move((0, -2)).state.actor.id == "bob"
    assert arena.do(TriggerWait(figure="ann")).attack("bob").asking == "attack"


@pytest.mark.parametrize(
    ("prepared", "key", "target"),
    [("all-out-attack:determined", "attack", 18), ("feint", "feint", 14)],
)
def test_what_was_prepared_need_not_be_named_again_and_nothing_else_will_do(prepared, key, target):
    arena = charged(prepared=prepared)
    with pytest.raises(Refused, match="Wait was for"):
        arena.attack("bob", maneuver="attack")
    assert (arena.attack("bob").asking, arena.target) == (key, target)


def test_after_a_defense_an_all_out_attack_is_an_attack():
    bell = Choice(option="words", text="the bell rings")
    arena = wait(duel(SWORD, SWORD), bell, "all-out-attack:determined")
    arena.attack("ann", attack=10, defense=("dodge", 8)).do(TriggerWait(figure="ann"))
    assert arena.attack("bob").target == 14


def test_waiting_is_no_escape_from_shock():
    arena = duel(SPEAR, SWORD, yards=5).end().do(Hurt(figure="ann", dice=Dice(0, 2))).end()
    assert wait(arena).move((0, -1)).attack("bob").target == 14 - 2
    assert arena.answer(attack=15).end()["ann"].conditions == []


def test_the_books_allow_four_maneuvers_and_no_move_beforehand():
    arena = duel(SPEAR, SWORD, yards=5)
    offered = {
        o.id.partition(":")[0]
        for o in arena.maneuver("wait", wait_trigger="reach").question.options
    }
    assert offered == {"attack", "feint", "all-out-attack", "ready"}
    with pytest.raises(Refused):
        duel(SPEAR, SWORD, yards=5).move((0, -1)).maneuver("wait")


class TestMurpsWait:
    def test_any_maneuver_can_be_held_with_its_movement(self):
        arena = charged("murps-wait", prepared="move").move((0, 3))
        assert arena.end()["ann"].hex == (0, 3)

    def test_movement_cannot_be_split(self):
        arena = wait(duel(SPEAR, SWORD, "murps-wait", yards=6).move((0, -1))).move((0, -2))
        with pytest.raises(Refused):
            arena.attack("bob", attack=15).move((0, 0))

    def test_moving_first_limits_what_can_be_held_and_may_cost_defenses_at_once(self):
        arena = duel(SWORD, SWORD, "murps-wait", yards=4).move((0, -3)).maneuver("wait")
        with pytest.raises(Refused, match="only a step"):
            arena.answer(wait_trigger="reach", wait_maneuver="attack")
        arena.answer(wait_maneuver="all-out-attack:strong").end()
        assert arena.attack("ann", attack=10).asking == "damage"


class TestStopThrust:
    """The spear does 1d+1."""

    def bonus(self, arena, defense="none", **answers):
        arena.attack("bob", **answers).answer(attack=10, defense=defense)
        return arena.question.dice.adds - 1

    def test_it_counts_all_the_movement_that_the_foe_had(self):
        assert self.bonus(charged("stop-thrust", prepared=STOP), stop_thrust="move") == 5 // 2
        arena = charged("stop-thrust", prepared=STOP)
        assert self.bonus(arena, ("dodge", 12), stop_thrust="all-out-defense:dodge") == 3 // 2

    def test_a_dash_counts(self):
        arena = wait(duel(SPEAR, SWORD, "stop-thrust", "dash", yards=5), prepared=STOP)
        assert self.bonus(arena.do(Dash()).maneuver("move").move((0, -1))) == 8 // 2

    def test_the_setting_counts_the_yards_advanced_which_a_retreat_does_not_undo(self):
        arena = duel(SPEAR, SWORD, "stop-thrust", yards=6, settings={YARDS_MOVED.id: True})
        assert self.bonus(wait(arena, prepared=STOP).move((0, -2)), ("dodge+retreat", 14)) == 4 // 2

    def test_it_must_be_declared_and_the_foe_must_come_closer(self):
        assert self.bonus(charged("stop-thrust")) == 0
        arena = wait(duel(SPEAR, SWORD, "stop-thrust", yards=2), prepared=STOP)
        assert self.bonus(arena.move((1, -2), facing=SOUTH)) == 0

    def test_it_takes_a_thrusting_weapon(self):
        arena = duel(fighter("Axe"), SWORD, "stop-thrust").maneuver("wait", wait_trigger="reach")
        assert arena.question.extras == ()


def test_impossible_dice_for_an_attack_that_has_resumed_are_refused_and_it_still_stands():
    arena = wait(duel(SPEAR, SWORD, yards=4)).attack("ann", maneuver="move-and-attack")
    arena.attack("bob", attack=15).end()
    with pytest.raises(Refused, match="cannot roll 19"):
        arena.answer(attack=19)
    assert arena.answer(attack=8).asking == "defense"
