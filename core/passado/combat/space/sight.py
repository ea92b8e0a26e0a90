"""How well one figure makes out another or a hex, by light and its senses. Cover is apart."""

from bisect import bisect_left
from collections.abc import Mapping

from passado.combat.base.hooks import (
    EYESIGHT,
    INVISIBILITY,
    OTHER_SENSES,
    SEES_INVISIBLE,
    SEES_THROUGH_HAZE,
)
from passado.combat.base.sight_types import Looking, Sight
from passado.combat.space.lasting import areas_in
from passado.combat.space.lighting import darkness_at
from passado.engine.game import Game, per_state
from passado.geometry import Hex
from passado.model.battlefield import LARGEST_MAP, PITCH_DARK
from passado.model.figure import Figure
from passado.model.lasting import OBSCURING, AreaKind
from passado.model.state import State
from passado.model.target import Target
from passado.wording import listed

BLIND_CAP = 9
_INVISIBLE = Sight(-6, "invisible foe", blind=True)
_ACROSS_ANY_MAP = 2 * LARGEST_MAP
_BY_DARKNESS = (
    *(Sight(-level, "darkness") for level in range(PITCH_DARK)),
    Sight(-PITCH_DARK, "total darkness", blind=True),
)


@per_state
def sight(game: Game, observer: Figure, mark: Figure | Hex) -> Sight:
    """Returns how well an observer makes out a figure or a hex, by the best of its senses."""
    target, at = (mark, mark.hex) if isinstance(mark, Figure) else (None, mark)
    haze = _in_the_way(game.state, observer, at) if game.state.lasting else {}
    darkness = max(darkness_at(game.state, at), haze.pop(AreaKind.DARKNESS, 0))
    return _best(game, Looking(observer, target, observer.hex.distance(at), darkness), haze)


def _in_the_way(state: State, observer: Figure, at: Hex) -> dict[AreaKind, int]:
    """Returns the worst penalty of each kind of area on the line from an observer to a hex."""
    haze: dict[AreaKind, int] = {}
    for area in areas_in(state).values():
        if area.kind in OBSCURING and observer.id not in area.spares:
            line = [(observer.hex,), (at,), *observer.hex.between(at)]
            if any(map(area.hexes.issuperset, line)):
                haze[area.kind] = max(area.penalty, haze.get(area.kind, 0))
    return haze


def _through(eyes: Sight, haze: Mapping[AreaKind, int]) -> Sight:
    """Returns what eyes make out through some haze. With darkness, it comes to −10 at most."""
    penalty = max(-PITCH_DARK, eyes.penalty - sum(haze.values()))
    causes = [*map(str, haze), *([eyes.cause] if eyes.penalty else [])]
    return Sight(penalty, listed(causes), blind=penalty == -PITCH_DARK)


def _best(game: Game, looking: Looking, haze: Mapping[AreaKind, int]) -> Sight:
    eyes = EYESIGHT.apply(game, looking, _BY_DARKNESS[looking.darkness])
    if haze and not eyes.blind and not SEES_THROUGH_HAZE.first(game, looking):
        eyes = _through(eyes, haze)
    if looking.target and is_invisible_to(game, looking.observer, looking.target):
        eyes = min(_INVISIBLE, eyes._replace(blind=True), key=lambda each: each.penalty)
    if not (eyes.penalty or eyes.blind):
        return eyes
    senses = eyes, *OTHER_SENSES.all(game, looking)
    return max(senses, key=lambda each: (not each.blind, each.located, each.penalty))


def is_invisible_to(game: Game, observer: Figure, target: Figure) -> bool:
    """Returns whether an observer's eyes would miss a figure in any light."""
    return bool(INVISIBILITY.first(game, target)) and not SEES_INVISIBLE.first(game, observer)


def ground_seen_to(game: Game, observer: Figure, darkness: int, haze: int = 0) -> int | None:
    """Returns the yards to which an observer makes out ground in some darkness and haze, or
    None for no limit.

    Anyone can feel the next hex.
    """

    def unseen(yards: int) -> bool:
        looking = Looking(observer, None, yards, darkness)
        return _best(game, looking, {AreaKind.FOG: haze} if haze else {}).blind

    if not unseen(_ACROSS_ANY_MAP):
        return None
    return 1 if unseen(2) else bisect_left(range(_ACROSS_ANY_MAP), True, key=unseen) - 1


def with_sight(target: Target, seen: Sight) -> Target:
    """Returns an attack's target with the penalty and the cap for how well its mark is seen."""
    target = target.plus(seen.penalty, seen.cause)
    return target.capped(BLIND_CAP, seen.cause) if seen.blind else target
