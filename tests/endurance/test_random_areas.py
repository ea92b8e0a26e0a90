"""Random play and suggested turns among random areas and lights, in the dark."""

import random
from contextlib import suppress

import pytest

from passado import Hex, Refused
from passado.catalog import game_of
from passado.combat.gm.edit_map import SetDarkness
from passado.combat.gm.lasting import CarryLight, LayLasting, PlaceLight, RemoveLasting
from passado.combat.gm.overrides import Retag
from passado.model.lasting import AreaKind
from passado.model.state import State
from passado.player_view.party_memory import PartyMemory
from passado.tactics.turn import suggest
from random_play import RandomPlay


def meddling(rng, state):
    figure = rng.choice(state.everyone)
    at = rng.choice(figure.hex.within(2))
    area = LayLasting(what=rng.choice(list(AreaKind)), at=at, radius=2, seconds=rng.randint(1, 4))
    return rng.choice(
        [area, area, PlaceLight(at=at), CarryLight(figure=figure.id), RemoveLasting(at=at)]
    )


@pytest.mark.parametrize("seed", range(4))
def test_nothing_breaks_and_the_players_see_only_ground_in_sight(seed):
    play, rng, memory = RandomPlay(seed, edition=4 - seed % 2), random.Random(seed), PartyMemory()
    fight = play.fight
    fight.do(SetDarkness(hexes=tuple(Hex(0, 0).within(8)), level=10))
    fight.do(Retag(figure=next(iter(fight.state.figures)), player=True))
    for count in range(120):
        with suppress(Refused):
            fight.do(meddling(rng, fight.state)) if count % 4 == 0 else play.next_input()(fight)
        if count % 6 == 0 and not fight.question:
            suggest(game_of(fight.state))
        memory.follow(fight.history)
        shown = memory.view.state
        for thing in shown.lasting.values():
            assert thing.ends is None
            if thing.type == "area" and thing.kind in (AreaKind.FIRE, AreaKind.GREASE):
                assert all(at in shown.fog.in_sight for at in thing.hexes)
    assert fight.state.laid
    assert State.model_validate_json(fight.state.model_dump_json()).lasting == fight.state.lasting
