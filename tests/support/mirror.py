"""Mirror matches: a stock fighter who follows the suggestions, against itself played at random."""

import random

from passado import AddFigure, EndTurn, Fight, Hex, Refused, StartFight
from passado.catalog import PRESETS, game_of
from passado.combat.sequence.turns import sides_standing
from passado.rehearsal import ROUND_LIMIT
from passado.stock import stock_fighters
from passado.tactics import answer, suggest
from random_play import RandomPlay

ADVISED, RANDOM = "Blue", "Red"


def mirror_match(seed):
    """Whether the suggestions won. A match that reaches the round limit is not won."""
    rng = random.Random(seed)
    rules = rng.choice(list(PRESETS.values()))
    sheet = rng.choice(list(stock_fighters().values()))
    fight = Fight.new(rules=rules, seed=seed)
    for side, at in ((ADVISED, Hex(0, 0)), (RANDOM, Hex(0, -rng.randint(1, 6)))):
        fight.do(AddFigure(sheet=sheet, hex=at, side=side))
    fight.do(StartFight())
    chance = RandomPlay(seed, rules.edition, meddling=0)
    chance.fight = fight
    while fight.question or (len(sides_standing(fight.state)) > 1):
        state, question = fight.state, fight.question
        if state.round > ROUND_LIMIT:
            return False
        if state[question.figure if question else state.turn.figure].side == RANDOM:
            _at_random(chance)
        elif question:
            fight.choose(answer(game_of(state), question))
        else:
            suggestion = suggest(game_of(state))
            _follow(fight, suggestion.commands if suggestion else [EndTurn()])
    return sides_standing(fight.state) == [ADVISED]


def _at_random(chance):
    fight = chance.fight
    try:
        # Its own inputs come with loaded dice, to reach rare paths.
        chance.answer()(fight) if fight.question else fight.do(chance._play())
    except Refused:
        assert not fight.question


def _follow(fight, commands):
    actor = fight.state.turn.figure
    for number, command in enumerate(commands):
        if fight.question or fight.state.turn is None or fight.state.turn.figure != actor:
            return
        try:
            fight.do(command)
        except Refused:
            assert number, "Only a roll on the way can spoil a suggestion."
            return
