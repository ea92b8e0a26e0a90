import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.base.edition import EDITION


def with_trait(trait, *gear, **scores):
    name, _, level = trait.partition("=")
    return fighter(*gear, skill=14, traits={name: int(level or 1)} if trait else {}, **scores)


@pytest.mark.plays("lame", "bad-grip", "blindness", "one-eye", "no-depth-perception", "bad-sight")
@pytest.mark.parametrize(
    ("trait", "target"),
    [
        ("Lame (Crippled Legs)", 11),
        ("Lame (Missing Legs)", 8),
        ("Bad Grip=2", 10),
        ("Blindness", 8),
        ("Blindness (Counted in skills)", 14),
        ("One Eye", 13),
        ("No Depth Perception", 13),
        ("Bad Sight (Nearsighted)", 12),
        ("Bad Sight (Farsighted)", 14),
        ("Bad Sight (Nearsighted; Mitigator: Glasses)", 14),
    ],
)
def test_a_sword_blow(trait, target):
    assert duel(with_trait(trait, "Broadsword"), fighter()).attack("bob").target == target


@pytest.mark.parametrize(
    ("trait", "target"), [("", 10), ("One Eye", 7), ("Bad Sight (Nearsighted)", 8)]
)
def test_a_shot_at_ten_yards(trait, target):
    arena = duel(with_trait(trait, "Regular Bow"), fighter(), yards=10)
    assert arena.attack("bob").target == target


def test_lame_legs_slow_a_figure_and_weaken_its_parry():
    arena = duel(fighter("Broadsword"), with_trait("Lame (Missing Legs)", "Broadsword"))
    assert EDITION.of(arena.game).move(arena.game, arena["bob"]) == 2
    assert arena.attack("bob", attack=10).scores["parry:broadsword"] == 7


def test_another_sense_takes_the_place_of_sight():
    blind = fighter("Broadsword", skill=14, traits=["Blindness", "Vibration Sense"])
    assert duel(blind, fighter()).attack("bob").target == 14


def test_the_blind_cannot_pick_a_location():
    with pytest.raises(Refused, match="blind"):
        duel(with_trait("Blindness", "Broadsword"), fighter()).attack("bob", location="arm")
