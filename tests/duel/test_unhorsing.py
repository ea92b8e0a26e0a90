"""Unhorsing in a cinematic duel."""

import pytest

from arena import Arena, fighter
from passado import Refused
from passado.duel.commands import SetStyle, StartDuel
from passado.duel.plans import Change, Style
from passado.duel.timeline import Advance
from stable import paddock, rider

UNHORSE = Style(change=Change(kind="unhorse"))


def joust():
    bob = fighter("Broadsword", skill=16, skills={"Riding": 14})
    arena = paddock(rider("Broadsword"), bob, foe=(1, 9), arena=Arena("cinematic-duel"))
    return arena.do(StartDuel(figures=("ann", "bob")))


def test_one_on_foot_cannot_be_unhorsed():
    with pytest.raises(Refused, match="Bob is not mounted"):
        joust().do(SetStyle(figure="ann", foe="bob", style=UNHORSE))


def test_a_win_throws_the_rider_in_place_of_a_wound():
    arena = joust().do(SetStyle(figure="bob", foe="ann", style=UNHORSE))
    arena.do(Advance(), contest=(16, 6))
    assert (arena["ann"].mount, arena["ann"].posture) == (None, "prone")
    assert "Bob unhorses Ann" in arena.story
    assert "Ann falls 2 yards" in arena.story
