"""The shape of a figure's body, for its diagram and for the areas that it can guard."""

import re

from passado.armory.appearance import fitting_drawing
from passado.combat.body.body_types import has_hands
from passado.model.sheet import BodyPart, Part, Sheet
from passado.options.concentrated_defense import AREAS
from passado.records import record
from passado.traits.body_shapes import legs

_LEGLESS = ("serpent", "ooze", "fish")


@record
class BodyShape:
    head: bool = True
    vitals: bool = True
    arms: bool = True
    legs: int = 2
    wings: bool = False
    tail: bool = False

    @property
    def upright(self) -> bool:
        """Returns whether it is built as a human is, whatever wings or tail it has."""
        return self.head and self.arms and self.legs == 2


def _is_called(part: BodyPart, pattern: str) -> bool:
    return bool(re.search(rf"(?i)\b({pattern})s?\b", part.name))


def body_shape(sheet: Sheet) -> BodyShape:
    """Returns the shape that a sheet's hit locations give, or else its traits and its drawing."""
    if not sheet.plan:
        drawing = fitting_drawing(sheet)
        count = 0 if drawing in _LEGLESS else legs(sheet)
        return BodyShape(head=drawing != "ooze", arms=has_hands(sheet), legs=count)
    parts = {own.part for own in sheet.plan}
    return BodyShape(
        head=bool(parts.intersection(AREAS["head"].parts)),
        vitals=Part.VITALS in parts,
        arms=any(_is_called(own, "arm|hand|tentacle|pincer") for own in sheet.plan),
        legs=legs(sheet) if Part.LEG in parts else 0,
        wings=any(_is_called(own, "wing|fin") for own in sheet.plan),
        tail=any(_is_called(own, "tail") for own in sheet.plan),
    )


def guarded_areas(sheet: Sheet) -> dict[str, str]:
    """Returns a name for each area of a guard that a body has, by id.

    Wings and a tail are wounded as arms are, so on a beast they give that area its name.
    """
    parts = {own.part for own in sheet.plan} or set(Part)
    names = {key: key.title() for key, area in AREAS.items() if parts.intersection(area.parts)}
    shape = body_shape(sheet)
    if "arms" in names and sheet.plan and not shape.arms:
        limbs = [own for own in sheet.plan if own.part in AREAS["arms"].parts]
        names["arms"] = "Limbs" if limbs[1:] else limbs[0].name.strip().title() or "Limbs"
    elif not sheet.plan and not shape.arms and shape.legs > 2:
        # It is hit on the human table, whose arms stand for its front legs.
        names["arms"] = "Forelegs"
    return names
