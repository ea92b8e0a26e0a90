"""A crippled part: a hand holds nothing, and lost legs slow a figure or bring it down.

`combat.status.crippling` gives it. It ends at its expiry, with full HP if it lasts only until
healed, or when the GM lifts it.
"""

from collections.abc import Set
from typing import Literal, NotRequired, TypedDict

from passado.combat.base.attack_types import ARMS, LEGS, Location
from passado.combat.base.hooks import MOVE
from passado.conditions.definition import Badge, ConditionDef
from passado.engine.game import Game
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.memo import memoized
from passado.model.sheet import Part
from passado.traits.body_shapes import lacks_off, legs

# Values of `how` that the rules tell apart.
UNSETTLED = "crippled"
"""The `how` of a part whose roll for how long it stays crippled is still to be made."""
UNTIL_HEALED = "crippled until healed"
DESTROYED = "destroyed"


class Crippling(TypedDict):
    name: str
    """The location's name, such as "left arm"."""
    part: str
    side: Literal["left", "right"] | None
    how: str
    """What the part is: "numbed", "crippled for 3 months", or one of the values above."""
    hand: NotRequired[str]
    """The hand that it puts out of use."""
    count: NotRequired[int]
    """How many are crippled, of legs that share one location."""


def crippled(figure: Figure, *parts: Part) -> list[Location]:
    """Returns a figure's crippled locations, out of some parts."""
    return [
        Location(each["name"], Part(each["part"]), 0, each["side"])
        for each in CRIPPLED.all(figure)
        if each["part"] in parts
    ]


def crippling_at(figure: Figure, location: Location) -> Effect | None:
    """Returns the effect that cripples a location, if one does."""
    for effect in figure.all(CRIPPLED):
        if CRIPPLED.read(effect)["name"] == location.name:
            return effect
    return None


def is_whole_record(effect: Effect) -> bool:
    """Returns whether an effect from a file has all that a crippling needs."""
    complete = Crippling.__required_keys__ <= effect.data.keys()
    return complete and CRIPPLED.read(effect)["part"] in tuple(Part)


def legs_lost(figure: Figure) -> int:
    """Returns how many of a figure's legs or feet are crippled."""
    return sum(each.get("count", 1) for each in CRIPPLED.all(figure) if each["part"] in LEGS)


def lame(figure: Figure) -> bool:
    """Returns whether a figure cannot stand, having lost the use of half its legs."""
    lost = legs_lost(figure)
    return lost > 0 and 2 * lost >= legs(figure.sheet)


@memoized
def useless_hands(figure: Figure, *parts: Part) -> Set[str]:
    """Returns the hands put out of use by a crippled or missing part, by default arm or hand."""
    missing = lacks_off(figure.sheet, Part.ARM if parts == (Part.ARM,) else Part.HAND)
    useless = {"off"} if missing else set()
    if not figure.has(CRIPPLED):
        return useless
    return useless | {
        limb.hand(figure.sheet) for limb in crippled(figure, *(parts or ARMS)) if limb.grips
    }


def _limp(effect: Effect, game: Game, figure: Figure, move: int) -> int:
    # The first crippling counts for all of them, so that the loss is rounded once.
    if effect is not figure.effect(CRIPPLED) or lame(figure):
        return move
    return move - 2 * move * legs_lost(figure) // legs(figure.sheet)


CRIPPLED = ConditionDef(
    "crippled",
    Crippling,
    label="crippled",
    visible=True,
    badge=Badge("crippled", rank=20),
    hooks=(MOVE.own(_limp),),
)
