"""How much of a trait Passado plays."""

import re
import tomllib
from functools import cache, lru_cache
from importlib import resources

from passado.traits.definition import Status, Trait
from passado.traits.modifier_text import is_harmless, is_plainly
from passado.traits.registry import parse_trait, split_trait

_IN_A_FIGHT = r"fright checks?|berserk|temporary disadvantage|to hit|dodge|parry|DR|stun(s|ned)?"
_MAKES_A_REMINDER = {
    Status.SCORES: r"\b(only|costs?|accessibility|limited|if|when|while|unless|requires?)\b",
    Status.NONE: rf"\b({_IN_A_FIGHT})\b",
}
"""For a trait that has no rule, the words in its brackets that give the GM something to apply."""


@cache
def _without_rules() -> dict[Status, re.Pattern[str]]:
    table = resources.files("passado_assets").joinpath("traits_without_rules.toml")
    lists = tomllib.loads(table.read_text("utf-8"))
    return {Status(key): re.compile("|".join(names), re.IGNORECASE) for key, names in lists.items()}


@lru_cache(maxsize=4096)
def trait_status(written: str, level: int = 1, edition: int = 4) -> Status:
    """Returns the status of a trait as a sheet stores it. An unknown one is a reminder."""
    if trait := parse_trait(written, level):
        return _status_of(trait, edition)
    name, details = split_trait(written.replace("’", "'"))
    name = re.sub(r"\s+[+-]?[\d.]+$", "", name)
    found = next((key for key, names in _without_rules().items() if names.fullmatch(name)), None)
    if found is None or re.search(_MAKES_A_REMINDER[found], details, re.IGNORECASE):
        return Status.REMINDER
    return found


def _status_of(trait: Trait, edition: int) -> Status:
    definition = trait.definition
    if edition not in definition.editions:
        return Status.REMINDER
    understood = definition.understands or "(?!)"
    if not all(is_plainly(understood, each) or is_harmless(each) for each in trait.modifiers):
        return Status.REMINDER
    return definition.status_of(trait) if definition.status_of else definition.status
