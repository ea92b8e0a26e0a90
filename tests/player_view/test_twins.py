"""A fight is played twice, once among hidden figures. The players must get the same of both."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest

from passado import EndTurn, Fight, Hex, Refused, StartFight
from passado.catalog import RULES
from passado.combat.gm import overrides, setup
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.setup import CopyFigure
from passado.combat.gm.turn_order import Reorder
from passado.combat.sequence.surprise import Surprise
from passado.dice import Dice
from passado.exporters import build_report, to_csv, to_html, to_json, to_markdown, to_text
from passado.model.figure import Posture
from passado.player_view.party_memory import PartyMemory
from passado.stock import stock_fighters
from random_play import BUILT_IN_CONDITIONS, NEAR_THE_MIDDLE, RandomPlay, random_rules

KINDS = [stock_fighters()[kind] for kind in ("orc", "knight", "archer", "wolf")]
ASIDE = [at for at in Hex(0, 0).within(11) if at.distance(Hex(0, 0)) > 9]
"""In plain sight but out of the way, since a figure that is bumped into is no secret."""


class Twins:
    def __init__(self, seed, edition):
        self.rng = random.Random(seed)
        self.play = RandomPlay(seed, edition, meddling=0.1)
        rules = random_rules(self.rng, edition)
        self.plain, self.haunted = (Fight.new(rules=rules, seed=seed) for _ in range(2))
        self.play.fight = self.plain
        self.witnesses = PartyMemory(), PartyMemory()

    def both(self, give):
        # The hidden must be named in a new order, and they roll for surprise with their side.
        if isinstance(give.keywords.get("command"), Reorder | Surprise):
            return
        with suppress(Refused):
            give(self.plain)
            try:
                give(self.haunted)
            except Refused as refusal:
                pytest.fail(f"Only the hidden stand in the way: {refusal}")
        while (actor := self.haunted.state.actor) and actor.tag.hidden:
            self.haunted.do(EndTurn())
        self.compare()

    def compare(self):
        plain, haunted = self.witnesses
        plain.follow(self.plain.history)
        haunted.follow(self.haunted.history)
        assert haunted.log == plain.log
        # The pause for a hidden turn splits a step, and the map follows only its last part.
        assert replace(haunted.view, focus=()) == replace(plain.view, focus=())
        assert haunted.view.focus[-1:] == plain.view.focus[-1:]
        assert list(haunted.view.met) == list(plain.view.met)

    def recruits(self, **tag):
        return (Recruit(sheet=self.rng.choice(KINDS), **tag),) * self.rng.choice([1, 1, 2])

    def arrive(self, **tag):
        at, apart = self.rng.choice(NEAR_THE_MIDDLE), self.rng.random() < 0.3
        muster = Muster(recruits=self.recruits(**tag), hex=at, apart=apart)
        self.both(partial(Fight.do, command=muster))

    def haunt(self):
        rng, fight = self.rng, self.haunted
        side = rng.choice([None, None, "Blue", "Red", "Green"])
        # The first player's figure keeps off any side that the GM has given an NPC.
        if all(figure.npc for figure in fight.state.everyone):
            side = None
        fight.do(Muster(recruits=self.recruits(), hex=rng.choice(ASIDE), side=side, hidden=True))
        if rng.random() < 0.3:
            fight.do(CopyFigure(figure=[*fight.state.figures][-1]))
        self.compare()

    def torment(self, rng):
        """Undone afterward, since its rolls would shift the dice of those that follow."""
        fight = self.haunted
        head, hidden = fight.history.head, [f for f in fight.state.figures.values() if f.tag.lurks]
        for mishap in rng.sample(mishaps(rng.choice(hidden), rng), 6):
            with suppress(Refused):
                fight.do(mishap)
            self.compare()
        fight.go_to(head)


def mishaps(figure, rng):
    on = {"figure": figure.id}
    return [
        *(overrides.Hurt(**on, dice=Dice(0, points)) for points in (7, 40)),
        overrides.Hurt(**on, dice=Dice(3), type="cut", location="right-arm"),
        Afflict(**on, condition=rng.choice(BUILT_IN_CONDITIONS)),
        overrides.Equip(**on, weapon=figure.sheet.weapons[0].id, place="ground"),
        overrides.SetPoints(**on, hp=-5, fp=0),
        overrides.SetPosture(**on, posture=Posture.PRONE),
        overrides.Retag(**on, name="Lurker", side="Green"),
        setup.Reposition(places={figure.id: rng.choice(ASIDE)}),
        setup.Face(**on, facing=rng.randrange(6)),
        setup.RemoveFigure(**on),
        setup.RestoreFigure(**on),
    ]


def exports(fight):
    report = build_report(fight.history, RULES, players=True)
    return [write(report) for write in (to_markdown, to_html, to_text, to_csv, to_json)]


# In a few seeds past these, a stray shot or a fragment reaches a hidden figure, which shows.
@pytest.mark.parametrize("seed", range(8))
def test_hidden_figures_change_nothing_that_the_players_get(seed):
    twins = Twins(seed, edition=4 - seed % 2)
    for place in range(4):
        twins.haunt()
        twins.arrive(player=place == seed % 4)
    twins.torment(fate := random.Random(seed))
    twins.both(partial(Fight.do, command=StartFight()))
    for step in range(120):
        if step % 30 == 10:
            twins.haunt()
        elif step % 30 == 20:
            twins.arrive()
        else:
            twins.both(twins.play.next_input())
        if step % 15 == 0 and not twins.haunted.question:
            twins.torment(fate)
    assert len(twins.witnesses[0].log) > 30
    assert exports(twins.haunted) == exports(twins.plain)
