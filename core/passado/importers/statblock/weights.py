"""Weights and prices, as they are written beside equipment."""

import re
from fractions import Fraction

# A kilogram counts as two pounds, as in the books' own metric tables.
_POUNDS_IN = {
    r"lbs?|pounds?": 1,
    r"kgs?|kilo(?:gram)?s?": 2,
    r"oz|ounces?": 1 / 16,
    r"tons?": 2000,
    r"g|grams?": 0.002,
}
WEIGHT_UNIT = "|".join(_POUNDS_IN)
_AMOUNT = r"(?:\d{1,3} )?\d/\d{1,2}|\d{1,3}(?:[, ]\d{3})+(?:\.\d+)?|\d{0,6}[.,]?\d{1,6}"
WEIGHT = re.compile(
    rf"(?:(?:weighs|weighing|weight|wt)\.?:? )?(?<!holds )(?<!up to )(?<!capacity )"
    rf"(?<![\w$/.])(?<!\d,)(?P<amount>{_AMOUNT})[ -]?"
    rf"(?P<unit>{WEIGHT_UNIT})\b(?:\.? (?P<each>each|ea|apiece|per \w+)\b|\.? total\b)?",
    re.IGNORECASE,
)
PRICE = re.compile(r"(?:(?:cost|worth|value):? )?\$ ?\d(?:,?\d){0,9}(?:\.\d\d)?", re.IGNORECASE)


def pounds(weight: re.Match[str]) -> float:
    """Returns the pounds in a match of `WEIGHT`."""
    amount = re.sub(r"(?<=\d)[, ](?=\d{3}(?!\d))", "", weight["amount"]).replace(",", ".")
    number = sum(Fraction(term) for term in amount.split() if not re.search(r"/0+$", term))
    unit = weight["unit"].lower()
    return float(number) * next(lb for units, lb in _POUNDS_IN.items() if re.fullmatch(units, unit))
