"""A shield's Defense Bonus, for which GCS has no field.

Some files add it to every stored defense. Others only mention it, as a conditional modifier.
"""

import re

from passado.importers.gcs.document import Document, Row

_SHIELD = re.compile(r"\b(?:shield|buckler|cloak|cape|umhang)\b|schild", re.IGNORECASE)
_DODGE = re.compile("dodge|ausweichen", re.IGNORECASE)


def defense_bonus(item: Row) -> int:
    """Returns a shield's Defense Bonus, or 0 for any other item, such as a protective charm."""
    blocks = any(re.match(r"[+-]?\d", usage.block) for usage in item.weapons)
    if not blocks and not _SHIELD.search(" ".join((item.name, *item.tags))):
        return 0
    mentioned = sum(
        amount
        for feature, amount in item.bonuses("conditional_modifier")
        if _DODGE.search(feature.situation)
    )
    return max(0, item.bonus_to("dodge"), int(mentioned))


def bonus_is_switched_off(item: Row) -> bool:
    return any(_DODGE.search(f"{each.attribute} {each.situation}") for each in item.switched_off)


def included_bonus(document: Document, defense: str) -> int:
    """Returns how much of the stored "dodge", "parry" or "block" comes from shields."""
    return sum(min(defense_bonus(item), max(0, item.bonus_to(defense))) for item in document.gear)
