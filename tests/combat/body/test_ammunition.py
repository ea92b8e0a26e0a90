"""Spare ammunition, which is counted only if the sheet lists some."""

import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.body.ammunition import shots_left
from passado.combat.gm.overrides import Equip
from passado.tactics.turn import suggest
from passado.views.dock import summary
from stocked import carrying, counts

BOW = Equip(figure="ann", weapon="longbow", place="both")
MARK = fighter(hp=100)


def shoot_and_load(arena):
    arena.attack("bob", attack=15)
    for _ in range(2):
        arena.turn_of("ann").maneuver("ready", "load:longbow")
    return arena.turn_of("ann")


def emptied_and_loaded(equipment, **rules):
    """Ann fires all 16 shots of her pistol, and then spends three seconds on loading it."""
    arena = duel(carrying(f"9mm Pistol; {equipment}"), MARK, yards=10, **rules)
    for burst in (2, 2, 2, 2, 2, 0):
        options = {"rapid-fire": burst} if burst else {}
        arena.attack("bob", options=options, attack=15).turn_of("ann")
    for _ in range(3):
        arena.maneuver("ready", "load:9mm-pistol").turn_of("ann")
    return arena, shots_left(arena["ann"], arena["ann"].sheet.weapon("9mm-pistol"))


def test_two_arrows_are_two_shots():
    arena = shoot_and_load(duel(carrying("Longbow; Broadsword; 2 arrows"), MARK, yards=10).do(BOW))
    assert "Longbow (loaded, 1 arrow)" in summary(arena.game, arena["ann"]).equipment
    arena.attack("bob", attack=15).turn_of("ann")
    with pytest.raises(Refused, match="no arrows are left"):
        arena.maneuver("ready", "load:longbow")
    assert "broadsword" in suggest(arena.game).summary


@pytest.mark.parametrize("listed", ["Boots", "arrows", "Quiver of arrows", "2 crossbow bolts"])
def test_a_sheet_that_counts_no_arrows_never_runs_out(listed):
    arena = duel(carrying(f"Longbow; {listed}"), MARK, yards=10)
    for _ in range(3):
        shoot_and_load(arena)
    assert len(arena.rolls("attack")) == 3


@pytest.mark.parametrize(
    ("listed", "shots", "left"),
    [
        ("2 magazines", 16, 1),
        ("10 rounds", 10, 0),
        ("Box of 50 rounds (9mm)", 16, 34),
        ("20 .45 cartridges", 16, 20),
        ("3 rifle magazines", 16, 3),
    ],
)
def test_reloading_takes_a_magazine_or_the_rounds_that_fit(listed, shots, left):
    arena, loaded = emptied_and_loaded(listed)
    assert (loaded, list(counts(arena["ann"]).values())) == (shots, [left])
