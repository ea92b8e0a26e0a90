"""Casters who know every spell of the table cast at random, among suggested turns."""

import random
from contextlib import suppress

import pytest

from arena import NORTH, SOUTH, Arena, fighter
from casters import caster
from passado import Attack, Cast, EndTurn, Refused
from passado.combat.gm.overrides import SetPoints
from passado.combat.sequence.turns import EndFight, pass_seconds, sides_standing
from passado.engine.runner import run_with_defaults
from passado.magic.table import rows
from passado.rehearsal.play import Unlogged, play_suggestion
from passado.tactics import SuggestionCache
from passado.views.cast_card import cast_card
from passado.views.spells import spell_panel


@pytest.mark.parametrize("seed", range(4))
def test_nothing_breaks_and_every_timed_spell_ends(seed):
    pick, arena = random.Random(seed), Arena(edition=3 + seed % 2, seed=seed)
    spells = "; ".join(f"{key.title()}-{pick.randint(10, 21)}" for key in rows())
    for place, side in enumerate(("Blue", "Red")):
        for column, sheet in enumerate(
            (caster(spells, "Magery 3; Energy Reserve 40"), fighter("Broadsword", hp=25))
        ):
            arena.add(f"{side}{column}", sheet, (column, -3 * place), (NORTH, SOUTH)[place], side)
    play, cache = Unlogged(arena.start().state), SuggestionCache()
    game = play.game
    for _ in range(80):
        if len(sides_standing(game.state)) < 2:
            break
        actor, other = game.state.actor, pick.choice(list(game.state.figures))
        with suppress(Refused):
            if (
                actor
                and spell_panel(game, actor)
                and not actor.has("casting")
                and pick.random() < 0.8
            ):
                cast = Cast(spell=pick.choice(list(rows())), subject=other)
                cast_card(game, cast)
                play.do(Attack(foe=other) if actor.has("holding-spell") else cast)
                play.do(EndTurn())
        play_suggestion(play, cache)
        play.do(SetPoints(figure=other, hp=max(game[other].hp, 8), fp=10))
    play.do(EndFight())
    run_with_defaults(pass_seconds(game, game.state.round + 4000))
    for figure in game.state.figures.values():
        timed = [e.data["key"] for e in figure.all("enchanted") if e.ends]
        free = [e.data for f in game.state.everyone for e in f.all("spell-on")]
        assert all(spell["upkeep"] == 0 or spell["due"] < game.state.round for spell in free)
        assert len(timed) <= len(free)
