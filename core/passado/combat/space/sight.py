"""How well one figure makes out another or a hex, by light and its senses. Cover is apart."""

from bisect import bisect_left

from passado.combat.base.hooks import EYESIGHT, INVISIBILITY, OTHER_SENSES, SEES_INVISIBLE
from passado.combat.base.sight_types import Looking, Sight
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.battlefield import LARGEST_MAP, PITCH_DARK
from passado.model.figure import Figure
from passado.model.target import Target

BLIND_CAP = 9
_INVISIBLE = Sight(-6, "invisible foe", blind=True)
_ACROSS_ANY_MAP = 2 * LARGEST_MAP
_BY_DARKNESS = (
    *(Sight(-level, "darkness") for level in range(PITCH_DARK)),
    Sight(-PITCH_DARK, "total darkness", blind=True),
)


def sight(game: Game, observer: Figure, mark: Figure | Hex) -> Sight:
    """Returns how well an observer makes out a figure or a hex, by the best of its senses."""
    target, at = (mark, mark.hex) if isinstance(mark, Figure) else (None, mark)
    darkness = game.state.battlefield.darkness.get(at, 0)
    return _best(game, Looking(observer, target, observer.hex.distance(at), darkness))


def _best(game: Game, looking: Looking) -> Sight:
    eyes = EYESIGHT.apply(game, looking, _BY_DARKNESS[looking.darkness])
    if looking.target and is_invisible_to(game, looking.observer, looking.target):
        eyes = min(_INVISIBLE, eyes._replace(blind=True), key=lambda each: each.penalty)
    if not (eyes.penalty or eyes.blind):
        return eyes
    senses = eyes, *OTHER_SENSES.all(game, looking)
    return max(senses, key=lambda each: (not each.blind, each.located, each.penalty))


def is_invisible_to(game: Game, observer: Figure, target: Figure) -> bool:
    """Returns whether an observer's eyes would miss a figure in any light."""
    return bool(INVISIBILITY.first(game, target)) and not SEES_INVISIBLE.first(game, observer)


def ground_seen_to(game: Game, observer: Figure, darkness: int) -> int | None:
    """Returns the yards to which an observer makes out ground in some darkness, or None for no
    limit.

    Anyone can feel the next hex.
    """

    def unseen(yards: int) -> bool:
        return _best(game, Looking(observer, None, yards, darkness)).blind

    if not unseen(_ACROSS_ANY_MAP):
        return None
    return 1 if unseen(2) else bisect_left(range(_ACROSS_ANY_MAP), True, key=unseen) - 1


def with_sight(target: Target, seen: Sight) -> Target:
    """Returns an attack's target with the penalty and the cap for how well its mark is seen."""
    target = target.plus(seen.penalty, seen.cause)
    return target.capped(BLIND_CAP, seen.cause) if seen.blind else target
