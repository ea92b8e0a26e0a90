"""Seeded random duels, with a meddling GM."""

import pytest

from passado import Refused
from passado.catalog import EDITIONS, SetRules, game_of
from passado.combat.space.occupancy import can_stand_in
from passado.conditions.close_combat import engaged
from passado.duel.commands import EndDuel, MoveDuel, StartDuel
from passado.duel.plans import Stunt, Trick
from passado.duel.timeline import Advance, SetDeadline
from passado.views.duel import duel_card
from random_play import NEAR_THE_MIDDLE, RandomPlay


def duel_command(rng, state):
    card = duel_card(game_of(state), rng.choice(list(state.figures)))
    if "cinematic-duel" not in state.rules.options:
        return SetRules(rules=state.rules.but(options=(*state.rules.options, "cinematic-duel")))
    if card is None:
        return StartDuel(figures=rng.sample(list(state.figures), min(4, len(state.figures))))
    offered = [e for menu in (*card.menus, *card.actions) for e in menu.entries] + [*card.changes]
    at = rng.choice(NEAR_THE_MIDDLE)
    return rng.choice(
        [
            *[Advance()] * 6,
            *(entry.command for entry in rng.sample(offered, 5)),
            card.restyled(stunt=Stunt(words="A leap", skill="DX", negated_with="DX")),
            card.restyled(trick=Trick(skill="IQ", resisted_with="IQ", hex=at)),
            MoveDuel(figure=card.foe.figure.id, hex=at),
            rng.choice([EndDuel(), SetDeadline(words="Dawn", seconds=3)]),
        ]
    )


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", range(2))
def test_a_duel_never_crashes_or_sticks(edition, seed):
    play = RandomPlay(seed, edition, meddling=0.1)
    fight, rng = play.fight, play.rng
    for _ in range(80):
        try:
            if fight.question or not fight.state.figures or rng.random() < 0.3:
                play.next_input()(fight)
            else:
                fight.do(duel_command(rng, fight.state))
        except Refused:
            continue
        state = fight.state
        apart = [f for f in state.figures.values() if not (f.out or engaged(f))]
        hexes = [at for figure in apart for at in figure.hexes]
        assert len(hexes) == len(set(hexes))
        assert all(can_stand_in(state.battlefield, at) for at in hexes)
        if state.phase == "fighting" and fight.question:
            before = state
            fight.undo()
            fight.redo()
            assert fight.state == before
    assert any(note.roll and note.roll.id.startswith("contest") for note in fight.log)
