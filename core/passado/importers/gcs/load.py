"""Adds up the weight that a GCS character carries, which the file does not store."""

import re

from passado.importers.gcs.document import Row

# GURPS counts two pounds to the kilogram.
_POUNDS = {"": 1, "lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "kg": 2, "g": 0.002}
_POUNDS |= {"tn": 2000, "t": 2000}
_WEIGHT = re.compile(r"(-?\d{1,12}(?:\.\d+)?) ?([a-z#]*)")


def pounds(text: str, warnings: list[str]) -> float:
    match = _WEIGHT.fullmatch(re.sub(r",(?=\d{3})", "", text.lower()).replace(",", "."))
    if match and match[2] in _POUNDS:
        return float(match[1]) * _POUNDS[match[2]]
    if text:
        warnings.append(f"The weight “{text}” was not understood, and counts as nothing.")
    return 0


def carried(rows: tuple[Row, ...], warnings: list[str]) -> float:
    return sum(_with_contents(row, warnings) for row in rows)


def _with_contents(row: Row, warnings: list[str]) -> float:
    if row.extended_weight:
        return pounds(row.extended_weight, warnings)
    return row.count * (pounds(row.weight, warnings) + carried(row.children, warnings))
