"""Whole fights played on suggestions, as a GM who only ever presses S and Enter would."""

import random
from contextlib import suppress

from passado import AddFigure, EndTurn, Fight, Hex, Refused, StartFight
from passado.catalog import PRESETS, game_of
from passado.combat.gm.edit_map import Build, UseMap
from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import Paint
from passado.combat.sequence.turns import sides_standing
from passado.engine.history import History
from passado.engine.questions import Choose
from passado.model.battlefield import Terrain
from passado.model.events import PointsChanged
from passado.model.figure import Temperament
from passado.model.walls import Wall, WallKind
from passado.tactics import answer, same_turn, suggest

MOST_PARTS = 20
ROOMS = (
    Wall(a=(-9, 0.25), b=(-1, 0.25)),
    Wall(a=(-1, 0.25), b=(1, 0.25), kind=WallKind.DOOR),
    Wall(a=(1, 0.25), b=(5, 0.25)),
    Wall(a=(3.1, -5), b=(3.1, -1), kind=WallKind.LOW),
)


def staged(seed, sheets, battlefield=None):
    """Two sides drawn from some sheets, many of them badly hurt or spent, among walls and props."""
    rng = random.Random(seed)
    fight = Fight.new(rules=rng.choice(list(PRESETS)), seed=seed)
    ground = Hex(0, 0).within(rng.choice([3, 6, 9]))
    if battlefield:
        fight.do(UseMap(battlefield=battlefield))
    elif rng.random() < 0.7:
        fight.do(Build(walls=ROOMS))
        for terrain in rng.sample(list(Terrain), 3):
            fight.do(Paint(hexes=rng.sample(ground, 3), terrain=terrain))
    ground = [at for at in ground if at in fight.state.battlefield]
    for number in range(rng.randint(2, 6)):
        side = ("Blue", "Red")[number % 2]
        fight.do(AddFigure(sheet=rng.choice(sheets), hex=rng.choice(ground), side=side))
    for key in fight.state.figures:
        temperament = rng.choice(list(Temperament))
        fight.do(Retag(figure=key, temperament=temperament, hidden=rng.random() < 0.1))
    state = fight.state
    for figure in state.figures.values():
        hp, fp = (rng.choice([full, full, 1, 0]) for full in (figure.hp, figure.fp))
        hp = hp or -figure.hp // 2
        state = PointsChanged(figure=figure.id, hp=hp, fp=fp).apply(state)
    fight = Fight(History(state))
    give(fight, StartFight())
    return fight


def give(fight, command):
    fight.do(command)
    while question := fight.question:
        if isinstance(question, Choose):
            fight.choose(answer(game_of(fight.state), question))
        else:
            fight.roll()


def play_turn(fight):
    """Gives every command of every suggestion, with no care for how the one before went."""
    began = fight.state
    for _ in range(MOST_PARTS):
        suggestion = suggest(game_of(fight.state))
        for command in suggestion.commands if suggestion else (EndTurn(),):
            give(fight, command)
        if not same_turn(began, fight.state):
            return
    raise AssertionError(f"{began.actor.name}’s turn never ends: {suggestion}")


def play(fight, rounds):
    while len(sides_standing(fight.state)) > 1 and fight.state.round <= rounds:
        play_turn(fight)
    return fight


def finish_turns_of(random_play, inputs):
    """Plays at random, and now and then hands the rest of a turn over. Gives how often it did."""
    fight, finished = random_play.fight, 0
    for _ in range(inputs):
        if fight.state.actor and not fight.question and random_play.rng.random() < 0.3:
            play_turn(fight)
            finished += 1
        else:
            with suppress(Refused):
                random_play.next_input()(fight)
    return finished
