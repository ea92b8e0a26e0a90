"""Grappled, grappling and pinned. A held part is at −4 to DX, and a held torso hinders all.

`combat.body.holds` begins and ends them, and `combat.close_combat` limits the maneuvers.
"""

from collections.abc import Sequence
from typing import Literal, TypedDict

from passado.combat.base.attack_types import ARMS, HEAD, LEGS
from passado.combat.base.hooks import ROLL_TARGET
from passado.combat.base.roll_types import SuccessRoll
from passado.conditions.crippled import useless_hands
from passado.conditions.definition import Badge, ConditionDef
from passado.engine.game import Game
from passado.model.base import Frozen
from passado.model.effect import Effect
from passado.model.figure import Figure, Hand
from passado.model.memo import memoized
from passado.model.sheet import Part, Weapon
from passado.model.target import Target


class Hold(Frozen):
    """One figure's hold on another. Holder and victim each keep a copy."""

    holder: str
    victim: str
    name: str
    """The name of what is held: "neck", or "rapier"."""
    part: Part
    limb: Literal["main", "off"] | None = None
    """Which of the victim's arms it is, if it is one."""
    prize: str | None = None
    """The id of the victim's weapon, if that is what is held."""
    hands: tuple[Literal["main", "off"], ...]
    choking: bool = False
    weapon: str | None = None
    """The id of the holder's bite or claw, if a hit with one took the hold."""
    mode: int = 0
    penetrating: int = 0
    """The damage of that hit that got through DR."""
    handless: bool = False
    """Whether the holder has hands, but holds on with something else."""


class Pin(TypedDict):
    holder: str
    next: int
    """The first of the victim's turns on which it may try again to break free."""


@memoized
def free_hands(figure: Figure) -> Sequence[Hand]:
    """Returns the hands that are not crippled, and hold neither a weapon nor a foe."""
    busy = {grip.hand for grip in figure.grips} | useless_hands(figure)
    for hold in GRAPPLING.all(figure):
        busy.update(() if hold.handless else hold.hands)
    hands: tuple[Hand, ...] = ("main", "off")
    return [] if "both" in busy else [hand for hand in hands if hand not in busy]


def _hinders(figure: Figure, hold: Hold, weapon: Weapon | None) -> bool:
    """Returns whether a hold hinders the use of a weapon, or with none, a roll against DX."""
    if hold.prize or weapon is None or hold.part is Part.TORSO:
        return hold.part is Part.TORSO and not hold.prize
    if grip := figure.grip(weapon.id):
        return hold.limb is not None and grip.hand in (hold.limb, "both")
    if weapon.natural in ARMS:
        return free_hands(figure) == [hold.limb]
    return any(
        weapon.natural in parts and hold.part in parts for parts in (LEGS, (*HEAD, Part.NECK))
    )


def _hinder(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    if roll.attribute != "DX" or target.amount(GRAPPLED.id):
        return target
    hindered = _hinders(roll.figure, GRAPPLED.read(effect), roll.weapon)
    return target.plus(-4, "grappled", GRAPPLED.id) if hindered else target


GRAPPLED = ConditionDef(
    "grappled",
    Hold,
    visible=True,
    badge=Badge("grappled", rank=11),
    hooks=(ROLL_TARGET.own(_hinder),),
)
GRAPPLING = ConditionDef("grappling", Hold, visible=True, badge=Badge("grappling", rank=12))
PINNED = ConditionDef(
    "pinned", Pin, label="pinned", visible=True, badge=Badge("pinned", rank=10, hides="grappled")
)
