"""What sets other bodies apart from a human's, which is alike in every edition."""

import re

from passado.combat.base.hooks import ANATOMY
from passado.combat.base.injury_types import Anatomy
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.model.sheet import Part, Sheet
from passado.traits.body_shapes import can_kick, lacks_hands, legs

_LIVING = Anatomy()
_GRASPING = re.compile(r"(?i)\b(arm|hand|tentacle|pincer)s?\b")


def grasping_part(sheet: Sheet) -> str:
    """Returns what a creature grapples with, such as "hands" or "jaws"."""
    if not sheet.plan:
        return "jaws" if lacks_hands(sheet) else "hands"
    limbs = {found[1].lower() for own in sheet.plan if (found := _GRASPING.search(own.name))}
    if limbs:
        return "hands" if limbs & {"arm", "hand"} else f"{min(limbs)}s"
    return "jaws" if any(own.part is Part.FACE for own in sheet.plan) else "body"


def has_hands(sheet: Sheet) -> bool:
    return grasping_part(sheet) == "hands"


def stands_like_a_person(sheet: Sheet) -> bool:
    """Returns whether a body is upright on two legs, and so can crouch or kneel."""
    legless = bool(sheet.plan) and not any(own.part is Part.LEG for own in sheet.plan)
    return has_hands(sheet) and can_kick(sheet) and not legless and legs(sheet) == 2


def anatomy(game: Game, figure: Figure) -> Anatomy:
    """Returns the weak points that a figure's body has."""
    return ANATOMY.apply(game, figure, _LIVING)
