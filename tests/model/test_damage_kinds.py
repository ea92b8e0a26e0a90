import pytest

from passado.dice import Dice
from passado.model.damage_kinds import kinds_named, kinds_of
from passado.model.sheet import Damage


@pytest.mark.parametrize(
    ("phrase", "kinds"),
    [
        ("Heat/Fire", ("fire",)),
        ("Burning or corrosion damage", ("burn", "cor")),
        ("Vacuum & wind-based attacks", ("vacuum", "wind")),
        ("Holy Weapons", ("holy",)),
        ("Cold Iron", ("iron",)),
        ("magic weapons, spells, or similar supernatural damage", ("magic",)),
        ("Piercing", ("pi-", "pi", "pi+", "pi++")),
    ],
)
def test_a_list_of_kinds(phrase, kinds):
    assert kinds_named(phrase) == kinds


@pytest.mark.parametrize(
    ("kinds", "fire"), [((), True), (("magic",), True), (("cold",), False), (("sonic",), False)]
)
def test_burning_is_fire_unless_said_otherwise(kinds, fire):
    assert ("fire" in kinds_of(Damage(dice=Dice(1), type="burn", kinds=kinds))) is fire
