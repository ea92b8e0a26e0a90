import pytest

from arena import duel, fighter
from passado.importers.entries import EntryModifier, trait_entry
from passado.traits.status import trait_status
from wounds import body, hurt


def after_three_seconds(arena):
    return arena.turn_of("ann").turn_of("ann").turn_of("ann")["bob"].hp


@pytest.mark.plays("regeneration")
@pytest.mark.parametrize(
    ("modifiers", "hp"),
    [
        ("Very Fast: You recover 2 HP per second", 18),
        ("Very Fast", 18),
        ("1 HP/second", 15),
        ("Extreme", 20),
        ("Fast", 12),
        ("Very Fast; Only in water", 12),
    ],
)
def test_its_rate(modifiers, hp):
    arena = hurt(duel(fighter(), body(f"Regeneration ({modifiers})")), "8 pi")
    assert after_three_seconds(arena) == hp


@pytest.mark.parametrize(
    "bane", ["Bane: Acid, Fire", "but not vs. fire", "Not vs. burning or corrosion damage"]
)
def test_its_bane_does_not_heal(bane):
    arena = duel(fighter(), body(f"Regeneration (Extreme; {bane})"))
    assert after_three_seconds(hurt(hurt(arena, "2 burn"), "6 pi")) == 18


def test_a_troll_of_gcs_has_its_rate_and_its_bane_in_notes():
    rate = EntryModifier("Very Fast", notes="You recover 2 HP per second")
    entry = trait_entry("Regeneration", None, [rate], "Not vs. burning or corrosion damage")
    arena = duel(fighter(), fighter(hp=20, traits=[entry.trait]))
    assert trait_status(entry.trait) == "played"
    assert after_three_seconds(hurt(hurt(arena, "5 cor"), "3 pi")) == 15


@pytest.mark.parametrize(
    ("modifiers", "status"),
    [("Regular", "played"), ("Fast", "played"), ("Very Fast; Only at night", "reminder")],
)
def test_status(modifiers, status):
    assert trait_status(f"Regeneration ({modifiers})") == status
