import pytest

from passado.combat.gm.mark_weapon import weapon_kinds
from third_arena import block


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("Ice Breath (12): 2d burning. Range 10.", ("cold",)),
        ("Lightning Bolt (12): 2d burning. Range 10/100.", ("electricity",)),
        ("Fire Axe (12): 2d cutting. Reach 1.", ()),
        ("Broadsword (12): 2d cutting, silver. Reach 1.", ("silver",)),
        ("Equipment: Broadsword (silver-coated).", ("silver",)),
        ("Equipment: Holy Broadsword.", ("holy",)),
    ],
)
def test_kinds_are_read_from_a_weapons_words(line, kinds):
    weapons = block(f"ST 10; DX 10\n{line}").weapons
    assert tuple(kind for weapon in weapons for kind in weapon_kinds(weapon)) == kinds
