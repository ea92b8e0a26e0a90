"""Every trait that the rules know, and finding those of a sheet."""

import pkgutil
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from importlib import import_module, resources
from typing import Any

import passado.traits
from passado.combat.base.roll_types import Purpose
from passado.engine.ruleset import Handler, HandlerTable, Role
from passado.model.memo import memoized
from passado.model.sheet import Sheet
from passado.traits.definition import RollBonus, Score, Status, Trait, TraitDef
from passado.traits.injury_tolerance import BODY_TYPE

_Written = tuple[tuple[str, int], ...]
_NAME_AND_DETAILS = re.compile(r"([^(,]*)[(,]?(.*)", re.DOTALL)


def _from_row(trait_id: str, row: dict[str, Any]) -> TraitDef:
    def fields(table: dict[str, Any]) -> dict[str, Any]:
        read = {key: tuple(v) if isinstance(v, list) else v for key, v in table.items()}
        if "status" in read:
            read["status"] = Status(table["status"])
        if "purpose" in read:
            read["purpose"] = Purpose(table["purpose"])
        if "rolls" in read:
            read["rolls"] = tuple(RollBonus(**fields(bonus)) for bonus in read["rolls"])
        return read

    return TraitDef(id=trait_id, **fields(row))


@cache
def definitions() -> dict[str, TraitDef]:
    """Returns the rows of `traits.toml` and the `TRAITS` of each module here, by id."""
    table = resources.files("passado_assets").joinpath("traits.toml").read_text("utf-8")
    found = [_from_row(*each) for each in tomllib.loads(table).items()]
    for module in pkgutil.iter_modules(passado.traits.__path__, "passado.traits."):
        found += getattr(import_module(module.name), "TRAITS", ())
    by_id = {each.id: each for each in found}
    if len(by_id) < len(found):
        raise ValueError("Two traits have the same id.")
    return by_id


@cache
def _by_spelling() -> dict[str, TraitDef]:
    every = definitions().values()
    return {name.casefold(): each for each in every for name in (each.name, *each.also)}


def split_trait(written: str) -> tuple[str, str]:
    """Returns a trait's name, and whatever follows it in brackets or after a comma."""
    found = _NAME_AND_DETAILS.fullmatch(written)
    assert found
    details = found[2].strip()
    if details.count(")") > details.count("("):
        details = details.removesuffix(")")
    return found[1].strip(), details


def _modifiers(details: str) -> Iterator[str]:
    """Splits at semicolons, and at commas that are not in a list such as "Bane: Acid, Fire"."""
    for piece in details.split(";"):
        head, colon, rest = piece.partition(":")
        *earlier, last = head.split(",")
        yield from filter(None, map(str.strip, (*earlier, last + colon + rest)))


def parse_trait(written: str, level: int = 1) -> Trait | None:
    """Reads "Name (specialty; modifier; modifier)". Returns None if the rules do not know it."""
    name, details = split_trait(written.replace("’", "'"))
    definition = _by_spelling().get(name.casefold())
    grade = _by_spelling().get(details.casefold())
    if definition and grade and definition.id in grade.replaces:
        # A higher grade may be written as a modifier: "Flexibility (Double-Jointed)".
        return Trait(grade, level)
    if definition is None:
        return _of_a_family(name, details, level) or _with_its_object(name, details, level)
    specialty = ""
    if definition.specialized:
        specialty, _, details = details.partition(";")
    return Trait(definition, level, specialty.strip(), tuple(_modifiers(details)))


def _of_a_family(name: str, details: str, level: int) -> Trait | None:
    """Reads a name such as "Acrophobia". Its brackets may name the kind more plainly."""
    for definition in definitions().values():
        if definition.family and re.fullmatch(definition.family, name, re.IGNORECASE):
            named = details[:1].isalpha() and not re.match(definition.understands, details, re.I)
            kind = details if named else "; ".join(filter(None, (name, details)))
            return parse_trait(f"{definition.name} ({kind})", level)
    return None


def _with_its_object(name: str, details: str, level: int) -> Trait | None:
    """Reads a name such as "Resistant to Poison" or "Fragile: Brittle", which ends in a detail."""
    head, colon, form = name.partition(": ")
    if colon and head.casefold() in _by_spelling():
        return parse_trait(f"{head} ({'; '.join(filter(None, (form, details)))})", level)
    head, specialty = [*re.split("(?i) to ", name, maxsplit=1), ""][:2]
    definition = _by_spelling().get(head.casefold())
    if definition is None or not (definition.specialized and specialty):
        return None
    return Trait(definition, level, specialty, tuple(_modifiers(details)))


@lru_cache(maxsize=1024)
def _parsed(written: _Written) -> tuple[Trait, ...]:
    traits = [trait for name, level in written if (trait := parse_trait(name, level))]
    traits += filter(None, [parse_trait(name) for t in traits for name in t.definition.includes])
    lesser = {trait_id for trait in traits for trait_id in trait.definition.replaces}
    kept: dict[tuple[str, str], Trait] = {}
    for trait in traits:
        key = (
            trait.definition.id,
            (trait.written if trait.definition.repeats else trait.specialty).casefold(),
        )
        if earlier := kept.get(key):
            # Listed twice with different modifiers: the levels add up, and it acts once.
            trait = replace(earlier, level=earlier.level + trait.level)
        kept[key] = trait
    return tuple(trait for trait in kept.values() if trait.definition.id not in lesser)


def known_traits(levels: Mapping[str, int]) -> tuple[Trait, ...]:
    """Returns the traits that the rules know, out of a sheet's names and levels."""
    return _parsed(tuple(levels.items()))


def has_trait(levels: Mapping[str, int], definition: TraitDef) -> bool:
    return bool(levels) and any(trait.definition is definition for trait in known_traits(levels))


def score_bonus(levels: Mapping[str, int], score: Score, skill_name: str = "") -> int:
    """Returns what traits add to a Dodge, to a Block, or to a Parry with some skill."""
    return sum(
        trait.scaled(trait.definition.in_scores.get(score, 0))
        for trait in known_traits(levels)
        if re.match(r"(?i)all\b|$", trait.specialty)
        or trait.specialty.casefold() == skill_name.casefold()
    )


@lru_cache(maxsize=1024)
def _handlers(
    written: _Written, body: str, edition: int
) -> dict[tuple[object, Role], list[Handler]]:
    traits = tuple(each for each in _parsed(written) if edition in each.definition.editions)
    if body != "living":
        # A sheet stores this one as a field of its own, which the editor can change.
        traits = (*traits, Trait(BODY_TYPE, specialty=body))
    found = defaultdict(list)
    for trait in traits:
        status_of = trait.definition.status_of
        if status_of and status_of(trait) is Status.NONE:
            continue
        for handler in trait.definition.handlers:
            found[handler.hook, handler.role].append(handler.bound_to(trait))
    return dict(found)


@memoized
def trait_handlers(sheet: Sheet) -> HandlerTable:
    return _handlers(tuple(sheet.traits.items()), sheet.body, sheet.edition)
