"""Retreat: giving a hex of ground for a better defense."""

from collections.abc import Iterator

from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import RETREAT_BARS
from passado.combat.base.maneuver import find_maneuver
from passado.combat.body.holds import ways_out
from passado.combat.planning.choose_maneuver import RETREATED, Retreat
from passado.combat.planning.reach import comes_from
from passado.combat.space.occupancy import hindrance, place
from passado.conditions.grappled import GRAPPLED, GRAPPLING
from passado.conditions.stunned import STUNNED
from passado.engine.game import Game, per_state
from passado.geometry import Hex, bearing, direction_to
from passado.model.figure import Figure, Posture
from passado.wording import listed


def _away(game: Game, strike: Strike) -> Iterator[Hex]:
    """Yields the neighboring hexes that are farther from the attacker, straightest first."""
    figure = game[strike.defender]
    foe, at, ways = comes_from(game.state, strike), figure.hex, ways_out(figure)
    straight, yards = direction_to(foe, at), at.distance(foe)
    around = (at.neighbor(straight + turn) for turn in (0, 1, -1, 2, -2, 3))
    return (to for to in around if to.distance(foe) > yards and to in ways)


def _open_hexes(game: Game, strike: Strike) -> Iterator[Hex]:
    at, who = game[strike.defender].hex, strike.defender
    return (to for to in _away(game, strike) if not hindrance(game.state, at, to, who))


@per_state
def retreat_hexes(game: Game, strike: Strike) -> tuple[Hex, ...]:
    return tuple(_open_hexes(game, strike))


def has_retreated_from(defender: Figure, foe: str) -> bool:
    """Returns whether a figure has retreated from a foe. The bonus lasts until its next turn."""
    retreat = RETREATED.of(defender)
    return retreat is not None and retreat["foe"] == foe


def retreat_bar(game: Game, strike: Strike) -> str | None:
    """Returns why the defender cannot retreat, or None if it can."""
    return next(_bars(game, strike), None)


def _bars(game: Game, strike: Strike) -> Iterator[str]:
    figure = game[strike.defender]
    if not strike.mode.melee:
        yield "no retreat from a missile"
    if figure.has(RETREATED):
        yield "one retreat a turn"
    if figure.posture in (Posture.SITTING, Posture.KNEELING):
        yield f"no retreat while {figure.posture}"
    if figure.has(STUNNED):
        yield "no retreat while stunned"
    if figure.has(GRAPPLED) or figure.has(GRAPPLING):
        yield f"no retreat while {'grappled' if figure.has(GRAPPLED) else 'holding on'}"
    if not (maneuver := find_maneuver(game, figure.maneuver)).retreats:
        yield f"no retreat after {maneuver.name}"
    yield from RETREAT_BARS.all(game, figure)
    if not any(_open_hexes(game, strike)):
        behind = (
            hindrance(game.state, figure.hex, to, figure.id) or "" for to in _away(game, strike)
        )
        yield f"the way back is blocked by {listed(list(dict.fromkeys(behind))) or 'a foe'}"


def retreat(game: Game, strike: Strike, to: Hex, turn: int | None) -> None:
    """Steps back, turning at most one hex side: by default, toward the foe."""
    figure, foe = game[strike.defender], game[strike.attacker]
    if turn is None:
        degrees = bearing(to, figure.facing, foe.hex)
        turn = 1 if degrees > 30 else -1 if degrees < -30 else 0
    place(game, figure.id, to, figure.facing + max(-1, min(1, turn)))
    data: Retreat = {"foe": foe.id, "turn": foe.turns, "from": list(figure.hex)}
    game.add_effect(figure.id, RETREATED.make(data, ends=figure.until_next_turn()))
