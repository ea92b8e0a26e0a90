"""Grenades whose fuses are burning, in a hand or on the ground."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from passado.geometry import Hex
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon
from passado.model.state import State


class Fuse(TypedDict):
    weapon: str
    due: int
    """The second in which it goes off."""
    armed_by: str
    """The id of the figure as whose turn begins it goes off."""


FUSE = EffectType("fuse", Fuse, of_weapon=True)
"""It is on whoever last held the grenade."""


class LiveGrenade(NamedTuple):
    owner: Figure
    weapon: Weapon
    mode: Mode
    hex: Hex
    fuse: Fuse

    def seconds_left(self, state: State) -> int:
        """Returns how many more turns of whoever armed it begin before the blast, counting that."""
        return self.fuse["due"] - state.round + (self.fuse["armed_by"] not in state.gone)


def fused_mode(weapon: Weapon) -> Mode | None:
    return next((m for m in weapon.modes if not m.melee and m.missile.fuse), None)


def fuse_of(figure: Figure, weapon: Weapon) -> Fuse | None:
    return next((fuse for fuse in FUSE.all(figure) if fuse["weapon"] == weapon.id), None)


def live_grenades(state: State) -> Iterator[LiveGrenade]:
    """Yields the armed grenades that are on the map. The players' view keeps no data of them."""
    for owner in (*state.having(FUSE), *state.removed.values()):
        for fuse in filter(None, FUSE.all(owner)):
            weapon = owner.sheet.weapon(fuse["weapon"])
            lying = (d.hex for d in state.dropped if (d.owner, d.weapon) == (owner.id, weapon.id))
            carried = owner.id in state.figures and not owner.fled and weapon.id not in owner.lost
            at, mode = next(lying, owner.hex if carried else None), fused_mode(weapon)
            if at is not None and mode:
                yield LiveGrenade(owner, weapon, mode, at, fuse)
