"""Phobias, and the other traits that hinder a figure while their switch is on."""

import pytest

from arena import duel, fighter
from passado.traits.registry import parse_trait


def swordsman(trait):
    return fighter("Broadsword", skill=14, traits=[trait])


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("Acrophobia (Heights)", "Phobia (Heights)"),
        ("Arachnophobia", "Phobia (Arachnophobia)"),
        ("Pyrophobia (9)", "Phobia (Pyrophobia; 9)"),
        ("Phobia (Magic; Self-control 6)", "Phobia (Magic; Self-control 6)"),
    ],
)
def test_any_phobia_is_known(written, stored):
    assert parse_trait(written).written == stored


@pytest.mark.plays("phobia")
@pytest.mark.parametrize(("number", "skill"), [(6, 10), (9, 11), (12, 12), (15, 13)])
def test_a_mastered_phobia_hinders_by_its_self_control_number(number, skill):
    arena = duel(swordsman(f"Phobia (Snakes; {number})"), fighter())
    assert arena.action("ann", "switch", self_control=5).attack("bob").target == skill


def test_a_failure_adds_its_margin_on_the_fright_table():
    arena = duel(swordsman("Phobia (Snakes)"), fighter()).action("ann", "switch", self_control=15)
    assert (arena.asking, str(arena.question.dice)) == ("fright-table", "3d+3")


@pytest.mark.plays("chronic-pain", "phantom-voices")
@pytest.mark.parametrize(
    ("trait", "skill"),
    [("Chronic Pain (Mild)", 12), ("Chronic Pain (Agonizing)", 8), ("Phantom Voices", 12)],
)
def test_an_episode_hinders_only_while_it_is_on(trait, skill):
    assert duel(swordsman(trait), fighter()).attack("bob").target == 14
    assert duel(swordsman(trait), fighter()).action("ann", "switch").attack("bob").target == skill
