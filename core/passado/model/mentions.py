"""Finding figures' names in a sentence."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from passado.model.figure import Figure
from passado.wording import capitalized


class Mention(NamedTuple):
    """A name in a text, with every figure that bears it."""

    start: int
    end: int
    figures: list[Figure]


def mentions_in(text: str, figures: Iterable[Figure]) -> list[Mention]:
    """Returns where any of some figures is named, in order."""
    bearers: dict[str, list[Figure]] = {}
    for figure in figures:
        for name in {figure.name, capitalized(figure.name)}:
            if name and name in text:
                bearers.setdefault(name, []).append(figure)
    if not bearers:
        return []
    # The longest first, so that Orc is not found in Orc 12.
    names = "|".join(map(re.escape, sorted(bearers, key=lambda name: (-len(name), name))))
    found = re.finditer(rf"(?<![A-Za-z0-9])(?:{names})(?![A-Za-z0-9])", text)
    return [Mention(*name.span(), bearers[name[0]]) for name in found]
