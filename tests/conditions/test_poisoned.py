"""Poison ticks each interval, on the unconscious too, until it is resisted or runs out."""

import pytest

from arena import SOUTH, Arena, duel, fighter
from passado import Refused
from passado.catalog import game_of
from passado.combat.gm.conditions import Afflict, GiveCondition
from passado.combat.sequence.turns import EndFight, StartFight, pass_seconds
from passado.conditions.poisoned import POISONED
from passado.conditions.registry import badges_of
from passado.player_view.public_figure import public_copy


def dose(injury="2", resistance="", interval="1", cycles="3"):
    return GiveCondition(
        figure="bob", option="poisoned", typed=(injury, resistance, interval, cycles)
    )


def poisoned(command, **scores):
    return duel(fighter("Broadsword"), fighter("Broadsword", **scores)).do(command)


@pytest.mark.parametrize("edition", [3, 4])
def test_it_ticks_on_an_unconscious_figure_and_its_end_is_logged(edition):
    arena = duel(fighter(), fighter(), edition=edition).do(dose())
    arena.do(Afflict(figure="bob", condition="unconscious"))
    assert [arena.end()["bob"].hp for _ in range(4)] == [8, 6, 4, 4]
    assert arena["bob"].conditions == ["unconscious"]
    assert arena.story.count("Bob’s condition ends: poisoned.") == 1


def test_a_ht_roll_with_the_poisons_modifier_and_fitness_ends_it():
    arena = poisoned(dose(resistance="−3"), ht=12, traits={"Very Fit": 1})
    arena.end().end(poison=12).end().end(poison=11)
    assert arena.targets("poison") == [11, 11]
    assert (arena["bob"].hp, arena["bob"].has(POISONED)) == (8, False)


def test_it_waits_out_its_interval():
    arena = poisoned(dose(interval="2"))
    assert [arena.turn_of("ann")["bob"].hp for _ in range(4)] == [10, 8, 8, 6]


def test_two_like_doses_both_tick():
    arena = poisoned(dose(injury="1", cycles="2")).do(dose(injury="1", cycles="2"))
    assert [arena.turn_of("ann")["bob"].hp for _ in range(3)] == [8, 6, 6]


def test_skipped_seconds_count():
    game = game_of(poisoned(dose(injury="1", interval="10", cycles="6")).state)
    assert list(pass_seconds(game, 45)) == []
    assert (game["bob"].hp, game.state.round) == (6, 45)


def test_it_outlasts_the_end_of_the_fight():
    arena = poisoned(dose()).do(EndFight()).do(StartFight())
    assert arena["bob"].hp == 8


def test_its_shock_reaches_the_victims_attack():
    arena = poisoned(dose()).end().end().end().attack("ann")
    assert arena.target == 12 - 2


def test_the_players_see_it_on_an_npc_without_its_numbers():
    arena = Arena().add("Ann", fighter(), (0, 0))
    arena.add("Bob", fighter(), (0, -1), SOUTH, side="Red", player_rolls=False).do(dose())
    seen = public_copy(arena["bob"], 4)
    assert [(effect.label, effect.data) for effect in seen.effects] == [("poisoned", {})]
    assert [badge.art for badge in badges_of(seen)] == ["poisoned"]


@pytest.mark.parametrize("typed", [{"injury": "lots"}, {"interval": "0"}, {"resistance": "HT"}])
def test_a_mistyped_dose_is_refused(typed):
    with pytest.raises(Refused):
        poisoned(dose(**typed))
