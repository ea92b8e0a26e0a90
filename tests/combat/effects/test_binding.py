import pytest

from arena import duel, fighter
from monsters import monster
from passado.conditions.bound import BOUND
from passado.errors import Refused

SPIDER = monster("Web (16): Binding ST 12. Range 10.")
WEB = {"weapon": "web", "attack": 8, "defense": "none"}


def bound(edition=4):
    arena = duel(SPIDER, fighter("Broadsword", skill=14, st=13), yards=2, edition=edition)
    return arena.attack("bob", **WEB).end()


@pytest.mark.parametrize("edition", [3, 4])
def test_the_bound_cannot_move_or_change_posture(edition):
    arena = bound(edition)
    with pytest.raises(Refused, match="bound"):
        arena.move((0, -3))
    with pytest.raises(Refused, match="bound"):
        arena.maneuver("change-posture", "kneeling")


def test_each_layer_adds_one():
    assert BOUND.of(bound().end().attack("bob", **WEB)["bob"])["st"] == 13


@pytest.mark.parametrize(("its_roll", "free"), [(10, True), (9, False)])
def test_it_takes_a_won_contest_to_get_free_and_losing_tires(its_roll, free):
    arena = bound().maneuver("ready", "escape", escape=10).rig("binding", its_roll)
    assert (arena["bob"].has(BOUND), arena["bob"].fp) == (not free, 10 if free else 9)


def test_damage_past_its_dr_lowers_its_st():
    arena = bound().maneuver("ready", "cut-free:bob", cut_free=10, damage=10)
    assert arena.targets("cut-free") == [14 - 4]
    assert BOUND.of(arena["bob"])["st"] == 12 - (10 - 4)
    arena.end().end().maneuver("ready", "cut-free:bob", cut_free=10, damage=10)
    assert not arena["bob"].has(BOUND)
