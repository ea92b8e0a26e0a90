"""What the log says of a defense, and of several hits at once."""

import pytest

from arena import duel, fighter
from passado import Hex
from passado.importers.statblock import read_statblock

SWORD = fighter("Broadsword", skill=14)


def armed_with(attack):
    return read_statblock(f"Ann\nST 10; DX 10; IQ 10; HT 10.\n{attack}").sheet


@pytest.mark.parametrize(
    ("gear", "defense", "line"),
    [
        (("Rapier",), ("parry:rapier", 8), "Bob parries with the rapier."),
        (("Rapier",), ("parry:rapier", 15), "Bob fails to parry with the rapier."),
        (("Small Shield",), ("block:small-shield", 8), "Bob blocks with the small shield."),
        ((), ("parry:punch", 5), "Bob parries bare-handed."),
        (("Rapier",), ("dodge", 7), "Bob dodges."),
    ],
)
def test_a_defense_names_what_made_it(gear, defense, line):
    arena = duel(SWORD, fighter(*gear)).attack("bob", attack=10, defense=defense)
    assert line in arena.story


def test_a_weapon_keeps_the_capitals_of_its_proper_name():
    bob = armed_with("Colt Number 5 (12): 1d+1 cut. Reach 1. Parry 9.")
    arena = duel(SWORD, bob).attack("bob", attack=10, defense=("parry:colt-number-5", 8))
    assert "Bob parries with the Colt Number 5." in arena.story


def shock_lines(arena):
    return [note.text for note in arena.fight.log if "from shock" in note.text]


@pytest.mark.parametrize(("edition", "total"), [(4, "−4"), (3, "−9")])
def test_shock_is_logged_once_for_all_of_a_grenades_fragments(edition, total):
    ann = armed_with("Impact Bomb (11): 4d [2d] cr ex. Range 35, Shots T.")
    arena = duel(ann, fighter(hp=19, ht=19), yards=15, edition=edition)
    arena.attack("bob", at=Hex(0, -12), attack=5, damage=4)
    # Each of three fragments cuts for 2 × 1.5.
    arena.answer(fragments=8, location=(10, 10, 10), damage=(2, 2, 2))
    assert shock_lines(arena) == [f"Bob is at {total} next turn from shock."]


def test_shock_is_logged_once_for_all_of_a_burst():
    ann = armed_with("Pistol (14): 1d pi. Range 100/1000, RoF 3, Shots 9(3), Rcl 1.")
    arena = duel(ann, fighter(hp=19), yards=2)
    arena.attack("bob", options={"rapid-fire": 2}, attack=9, defense="none", damage=(1, 1, 1))
    assert shock_lines(arena) == ["Bob is at −3 next turn from shock."]
