"""What the players see of a weapon on the ground."""

import pytest

from arena import duel, fighter
from passado.armory.appearance import weapon_drawing
from passado.combat.gm.overrides import Equip
from passado.player_view.public_figure import NOBODY, public_dropped


@pytest.mark.parametrize(("name", "kind"), [("Longbow", "bow"), ("Spear", "spear")])
def test_they_see_its_kind_and_not_its_name(name, kind):
    arena = duel(fighter(name), fighter())
    state = arena.do(Equip(figure="ann", weapon=name.lower(), place="ground")).state
    (seen,) = public_dropped(state, state.dropped)
    weapon = NOBODY.sheet.weapon(seen.weapon)
    assert (weapon_drawing(weapon), weapon.name) == (kind, "")
