"""Dash."""

import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import SetPoints
from passado.options.dash import Dash

SWORD = fighter("Broadsword", skill=14)


class TestDash:
    def runner(self):
        return duel(SWORD, SWORD, "dash", "murps-all-out-defense", yards=14)

    @pytest.mark.parametrize(
        ("maneuver", "hexes"),
        [("move", 8), ("move-and-attack", 8), ("all-out-defense:parry", 4), ("attack", 2)],
    )
    def test_how_far_it_goes(self, maneuver, hexes):
        arena = self.runner().maneuver(maneuver).do(Dash())
        with pytest.raises(Refused):
            arena.move((0, -1 - hexes))
        assert (arena.move((0, -hexes))["ann"].hex, arena["ann"].fp) == ((0, -hexes), 9)

    @pytest.mark.parametrize(("answer", "at", "fp"), [("dash", (0, -7), 9), ("stay", (0, 0), 10)])
    def test_a_long_drag_asks_before_spending(self, answer, at, fp):
        ann = self.runner().move((0, -7), farther=answer)["ann"]
        assert (ann.hex, ann.fp) == (at, fp)

    def test_the_offer_is_withdrawn_if_the_fp_go_meanwhile(self):
        arena = self.runner().move((0, -7)).do(SetPoints(figure="ann", fp=0))
        assert (arena.question, arena["ann"].hex) == (None, (0, 0))

    def test_it_adds_to_a_sprint(self):
        arena = self.runner().move((0, -3)).turn_of("ann").do(Dash())
        assert arena.move((0, -12))["ann"].hex == (0, -12)

    def test_when_it_is_refused(self):
        for arena in (
            self.runner().do(Dash()),
            self.runner().maneuver("do-nothing"),
            self.runner().do(Afflict(figure="ann", condition="stunned")),
            duel(SWORD, SWORD),
        ):
            with pytest.raises(Refused, match="No Dash"):
                arena.do(Dash())
