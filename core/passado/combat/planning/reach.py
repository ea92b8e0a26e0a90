"""Melee reach and arcs: where attacker and defender stand to each other."""

from collections.abc import Iterable
from operator import is_

from passado.combat.base.attack_types import Strike
from passado.combat.body.held_items import reaches
from passado.combat.planning.choose_maneuver import RETREATED
from passado.combat.space.occupancy import TALL
from passado.conditions.close_combat import engaged, own_half
from passado.geometry import Arc, Hex, arc_of, bearing, in_melee_arc
from passado.model.figure import Figure, Posture
from passado.model.sheet import Mode, Weapon
from passado.model.state import State
from passado.records import record

HIGHEST_MELEE = 6
"""The most feet between two fighters' ground at which they can still reach each other."""


@record
class MeleeLine:
    """The line along which a melee attack reaches its foe."""

    hex: Hex
    yards: int
    ahead: bool
    past_foe: bool


def exposed_hexes(attacker: Figure, defender: Figure) -> list[Hex]:
    """Returns the hexes where a defender can be struck: its own, and one it just retreated from.

    A retreat does not take a figure out of reach of the rest of that foe's attacks.
    """
    hexes = list(defender.hexes)
    retreat = RETREATED.of(defender)
    if retreat and (retreat["foe"], retreat["turn"]) == (attacker.id, attacker.turns):
        hexes.append(Hex(*retreat["from"]))
    return hexes


def height_gap(
    state: State, attacker: Figure, foe: Figure, at: Hex, weapon: Weapon, mode: Mode
) -> int:
    """Returns the attacker's feet above a foe, less 3 for each yard of reach past the first."""
    feet = state.feet_of(attacker) - state.battlefield.surface(at) - foe.lift
    if not feet:
        return 0
    gap = max(0, abs(feet) - 3 * max(0, max(reaches(attacker, weapon, mode), default=0) - 1))
    return gap if feet > 0 else -gap


def line_to(
    state: State, attacker: Figure, defender: Figure, weapon: Weapon, mode: Mode
) -> MeleeLine | None:
    """Returns the best line for a weapon to reach a foe from where the attacker stands."""
    held_at = reaches(attacker, weapon, mode)
    if attacker.posture is Posture.CRAWLING:
        held_at = tuple(reach for reach in held_at if reach == 0)
    best: MeleeLine | None = None
    for at in exposed_hexes(attacker, defender):
        yards = attacker.hex.distance(at)
        if not yards or (at in attacker.hexes and engaged(defender)):
            if 0 in held_at:
                return MeleeLine(at, 0, ahead=True, past_foe=False)
            continue
        if yards not in held_at or engaged(attacker) or attacker.hex in defender.hexes:
            continue
        field, between = state.battlefield, attacker.hex.between(at) if yards > 1 else ()
        if between and any(all(field.at(h) in TALL for h in pair) for pair in between):
            continue
        if field.wall_index.parts(attacker.hex, at):
            continue
        if abs(height_gap(state, attacker, defender, at, weapon, mode)) > HIGHEST_MELEE:
            continue
        past_foe = any(_all_foes(state, attacker, defender, pair) for pair in between)
        line = MeleeLine(at, yards, in_melee_arc(attacker.hex, attacker.facing, at), past_foe)
        if best is None or (not line.ahead, line.past_foe) < (not best.ahead, best.past_foe):
            best = line
    return best


def _all_foes(state: State, attacker: Figure, defender: Figure, hexes: Iterable[Hex]) -> bool:
    def in_the_way(other: Figure) -> bool:
        hostile = other.side != attacker.side and defender.id not in (other.id, other.partner)
        return hostile and not other.posture.sprawled

    return all(any(map(in_the_way, state.figures_at(at))) for at in hexes)


class _LatestLine:
    """A cache of the last melee line, since one attack asks for it a dozen times."""

    def __init__(self) -> None:
        self._latest: tuple[tuple[object, ...], MeleeLine | None] = (None,), None

    def between(
        self, state: State, attacker: str, defender: str, weapon: Weapon, mode: Mode
    ) -> MeleeLine | None:
        asked = state.figures, state.removed, state.battlefield, attacker, defender, weapon, mode
        known, line = self._latest
        if not all(map(is_, asked, known)):
            line = line_to(state, state[attacker], state[defender], weapon, mode)
            self._latest = asked, line
        return line


line_between = _LatestLine().between


def line_of(state: State, strike: Strike) -> MeleeLine | None:
    return line_between(state, strike.attacker, strike.defender, strike.weapon, strike.mode)


def is_wild(state: State, strike: Strike) -> bool:
    """Returns whether a melee attack is a Wild Swing."""
    if strike.technique and strike.technique.running:
        return False
    line = line_of(state, strike)
    return strike.mode.melee and (strike.maneuver.wild or (line is not None and not line.ahead))


def comes_from(state: State, strike: Strike) -> Hex:
    """Returns the attacker's hex or, within the defender's own, the neighbor on the attacker's
    half.
    """
    return _comes_from(state, state[strike.attacker], state[strike.defender].hex)


def _comes_from(state: State, attacker: Figure, to: Hex) -> Hex:
    if (rider := attacker.rider) and state[rider].hex == to:
        # A mount that is on top of a foe came in where its rider did, though its head is past.
        attacker = state[rider]
    if (at := attacker.hex) != to:
        return at
    half = own_half(attacker)
    return at.neighbor(attacker.facing + 3 if half is None else half)


def true_arc(state: State, strike: Strike) -> Arc:
    """Returns the defender's arc that the attacker stands in."""
    defender = state[strike.defender]
    at = defender.hex
    return arc_of(at, defender.facing, _comes_from(state, state[strike.attacker], at))


def arc(state: State, strike: Strike) -> Arc:
    """Returns the arc that counts for defense.

    A foe seen running round to the back is on a side.
    """
    struck = true_arc(state, strike)
    if struck is not Arc.BACK or (turn := state.turn_of(strike.attacker)) is None:
        return struck
    defender = state[strike.defender]
    began = arc_of(defender.hex, defender.facing, turn.start)
    if began is not Arc.FRONT or turn.start == defender.hex:
        return struck
    for at in reversed([turn.start, *(stride.hex for stride in turn.path)]):
        if 0 < abs(degrees := bearing(defender.hex, defender.facing, at)) <= 120:
            return Arc.RIGHT if degrees > 0 else Arc.LEFT
    return Arc.RIGHT


def shield_side(figure: Figure) -> Arc:
    return Arc.RIGHT if figure.sheet.left_handed else Arc.LEFT


def shielded(state: State, strike: Strike) -> bool:
    """Returns whether the blow comes from a side that a shield would cover."""
    struck = arc(state, strike)
    return struck is Arc.FRONT or struck is shield_side(state[strike.defender])
