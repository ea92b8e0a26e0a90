"""No suggested command is ever refused, and every suggested turn comes to an end."""

import pytest

from arena import duel, fighter
from following import STOCK, suggested, swordsman
from passado import Move
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import SetPoints
from passado.model.walls import Wall, WallKind
from random_play import BRAWLERS, SHOOTERS, RandomPlay
from suggested_play import finish_turns_of, play, staged

HARMLESS = fighter().but(weapons=())
ODD = [*BRAWLERS, *SHOOTERS, HARMLESS, HARMLESS.but(move=0, basic_move=0, st=0, fp=0)]


@pytest.mark.parametrize("seed", range(12))
def test_whole_fights_of_odd_and_badly_hurt_figures(seed):
    fight = play(staged(seed, [*ODD * 2, *STOCK.values()]), rounds=4)
    assert fight.state.round > 1 or any(figure.out for figure in fight.state.figures.values())


@pytest.mark.parametrize("seed", range(4))
def test_a_turn_is_finished_from_wherever_the_gm_has_left_it(seed):
    assert finish_turns_of(RandomPlay(seed, edition=3 + seed % 2), inputs=60) > 0


def nearly_down(yards):
    arena = duel(swordsman(), swordsman(), yards=yards)
    return arena.do(SetPoints(figure="ann", hp=-5)).turn_of("ann")


def test_the_commands_stop_at_a_roll_that_may_end_the_turn():
    arena = nearly_down(yards=12)
    (run,) = suggested(arena).commands
    assert isinstance(run, Move)
    assert arena.do(run).asking == "faint"
    assert suggested(arena.answer(faint=17)) is None


def test_one_who_stays_conscious_is_not_asked_what_its_move_was():
    arena = nearly_down(yards=12)
    arena.do(*suggested(arena).commands, faint=5)
    assert arena.do(*suggested(arena).commands).state.turn.maneuver


def test_one_who_must_roll_to_act_still_opens_a_door():
    arena = nearly_down(yards=5)
    a, b, c, d = ((x, -0.4) for x in (-40, -0.6, 0.6, 40))
    arena.do(Build(walls=[Wall(a=a, b=b), Wall(a=b, b=c, kind=WallKind.DOOR), Wall(a=c, b=d)]))
    arena.do(*suggested(arena).commands, faint=5)
    assert any(wall.open for wall in arena.state.battlefield.walls.values())
