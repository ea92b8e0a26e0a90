"""A habitual guard, such as `Guard: vitals +4`."""

import re

from passado.importers.imported import one_line
from passado.model.effect import Effect
from passado.options.concentrated_defense import AREAS, GUARD
from passado.wording import listed

_AREA = re.compile(r"(?i)\b(head|torso|vital|arm|leg)s?\b")
_FILLER = re.compile(r"(?i)\b(?:on|to|the|at)\b")
_BONUS = re.compile(r"(?<![\d-])\d+")


def read_guard(text: str, warnings: list[str]) -> tuple[Effect, ...]:
    if text.casefold() in ("", "none", "even"):
        return ()
    places, bonuses = _AREA.findall(text), _BONUS.findall(text)
    if len(places) != 1 or len(bonuses) != 1:
        why = f"it takes one of {listed(list(AREAS), 'or')}, and a bonus, as in “vitals +4”"
    else:
        area = next(area for area in AREAS.values() if area.id.startswith(places[0].casefold()))
        allowed = range(area.rate, area.most + 1, area.rate)
        if (bonus := int(bonuses[0])) in allowed:
            if re.search(r"\w", _FILLER.sub("", _BONUS.sub("", _AREA.sub("", text)))):
                warnings.append(f"The guard “{one_line(text)}” was read as {area.id} +{bonus}.")
            return (GUARD.make({"area": area.id, "bonus": bonus}, secret=True),)
        why = f"on the {area.id} it can be {listed([f'+{each}' for each in allowed], 'or')}"
    warnings.append(f"The guard “{one_line(text)}” was left out: {why}.")
    return ()
