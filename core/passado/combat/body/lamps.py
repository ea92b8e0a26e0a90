"""The torches, lanterns and candles that a figure can carry."""

import re

from passado.model.entry import Entry
from passado.model.sheet import Sheet

LAMPS = {"torch": 6, "lantern": 8, "candle": 2}
"""The yards that each kind lights."""

_NAME = re.compile(
    r"(?i)(?!cutting|welding|plasma)(?:[\w'’-]+ )?(torch|lantern|candle|lamp)(?:e?s)?(?:,.*| \(.*)?"
)


def lamp_of(entry: Entry) -> str | None:
    """Returns the kind of lamp that a sheet's item is, or None."""
    found = _NAME.fullmatch(entry.name.strip()) if entry.kind == "item" else None
    return found[1].lower().replace("lamp", "lantern") if found else None


def lamps_on(sheet: Sheet) -> list[str]:
    """Returns the kinds of lamp in a sheet's gear."""
    return list(dict.fromkeys(filter(None, map(lamp_of, sheet.entries or ()))))
