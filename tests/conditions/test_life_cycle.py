"""What starts and ends a condition, and what its definition decides."""

from importlib.resources import files

import pytest

from arena import duel, fighter
from passado import Refused
from passado.catalog import game_of
from passado.combat.gm.conditions import Afflict, GiveCondition, Relieve, condition_removals
from passado.combat.sequence.turns import EndFight, pass_seconds
from passado.conditions.registry import definitions, gm_options


def cursed(seconds, **modifiers):
    curse = Afflict(figure="bob", condition="cursed", seconds=seconds, **modifiers)
    return duel(fighter("Broadsword"), fighter("Broadsword")).do(curse)


@pytest.mark.parametrize("command", [Afflict(figure="bob", condition="unconscious"), EndFight()])
def test_a_timed_condition_outlasts_fainting_and_the_fight_but_stun_does_not(command):
    arena = cursed(60).do(GiveCondition(figure="bob", option="stunned")).do(command)
    assert "cursed" in arena["bob"].conditions
    assert "stunned" not in arena["bob"].conditions


def test_a_timed_condition_runs_out_on_the_unconscious_with_a_line_in_the_log():
    arena = cursed(2).do(Afflict(figure="bob", condition="unconscious"))
    assert ["cursed" in arena.end()["bob"].conditions for _ in range(2)] == [True, False]
    assert "Bob’s condition ends: cursed." in arena.story


@pytest.mark.parametrize(("until", "lasts"), [(29, True), (30, False)])
def test_it_runs_out_in_seconds_that_are_skipped(until, lasts):
    game = game_of(cursed(30).state)
    assert list(pass_seconds(game, until)) == []
    assert ("cursed" in game["bob"].conditions) is lasts


def test_the_gm_ends_one_of_two_conditions_of_a_kind():
    arena = cursed(0).do(Afflict(figure="bob", condition="blessed"))
    assert arena.do(dict(condition_removals(arena["bob"]))["cursed"])["bob"].conditions == [
        "blessed"
    ]


def test_ending_a_condition_that_a_figure_lacks_is_refused():
    with pytest.raises(Refused, match="no condition 'stunned'"):
        cursed(0).do(Relieve(figure="bob", condition="stunned"))


@pytest.mark.parametrize(
    "option", [key for key, (_, o) in gm_options().items() if not (o.fields or "acid" in key)]
)
def test_each_entry_of_the_gms_menu_gives_its_condition(option):
    arena = duel(fighter(), fighter()).do(GiveCondition(figure="bob", option=option))
    assert arena["bob"].has(gm_options()[option][0])


def test_every_badge_has_its_picture():
    pictures = {each.name for each in (files("passado_assets") / "art" / "badges").iterdir()}
    assert {f"{each.badge.art}.svg" for each in definitions() if each.badge} <= pictures
