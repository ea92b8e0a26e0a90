"""Cuts a list into its entries."""

import re
from collections.abc import Callable
from itertools import pairwise

from passado.armory.items import exact_equipment
from passado.importers.statblock.blows import COLUMN_WORDS, ROLLED_DAMAGE
from passado.importers.statblock.cleaning import outside_brackets
from passado.importers.statblock.weights import PRICE, WEIGHT
from passado.importers.terms import KNOWN_TRAITS, is_known_trait

_FULL_STOP = r"(?<!\bvs)(?<!\blb)(?<!\blbs)(?<!\boz)(?<!\bea)(?<!\b[a-z])\. |(?<!\bvs)\.\n"
_COMMA = r"(?<!\d),|,(?!\d)"
_AFTER_A_LEVEL = r"(?<=\d)(?<!/TL\d)(?<!\d\d\d)(?:,|\sand|\sor|\s&|\s?/)?\s(?=[^\W\d_])"
_DETAIL = re.compile(
    rf"(?i)(?:{ROLLED_DAMAGE}|(?:{COLUMN_WORDS}|DR|PD|DB|ST|parry)\b[:\s]*(?:[-+x\d]|C\b|T\b|sw|thr)"
    rf"|(?:or|\+) ?{ROLLED_DAMAGE}|\+? ?(?:follow|linked)|\d{{1,2}}\*?$|{PRICE.pattern}(?:,|$)"
    rf"|(?:{WEIGHT.pattern})\.?$|(?:very fine|fine|cheap|good)(?:[ -]quality)?$)"
)
"""The start of a fragment that adds details to the equipment before it."""
_AFTER_BRACKETS = r"(?<=_)\s(?:and|&)\s"
_CALIBER = re.compile(r"(?i)(?:\.\d\d\d?|[\d.]+ ?mm|\d\dG) ?(?:[(,:]|$)")
_NEGATION = (
    r"(?:(?:but|and|has|with|carries|wears) )?(?:no(?! parry)|not|neither|never|without|w/o|minus"
    r"|lacks|lacking|lost|dropped|missing|broken|(?:does|do)(?:n't| not)) (?=[^\W\d])"
)
_NEGATED = re.compile(
    rf"(?i)^{_NEGATION}|(?:[(,:]| -|\bis|\bwas) ?(?:no|none|lost|dropped|missing|broken|stolen"
    r"|not (?:worn|carried|with \w+)|left (?:behind|at \w+)|at home)\)?$"
)
# In "no shield, helm or cloak", the negation covers all three.
_NEGATED_RUN = re.compile(
    rf"(?i)(?<![\w-])(?<!parry )(?<!parry: ){_NEGATION}"
    r"(?:(?:[a-z ]{1,30}, ){1,5}(?=(?:[a-z ]{1,30} )?n?or ))?"
    r"(?:(?!\b(?:but|just|only|and an?)\b)[^,;.\n])*"
)
_TRAIT_NAME = re.compile(
    rf"(?i)(?<![\w-])(?:{'|'.join(map(re.escape, sorted(KNOWN_TRAITS, key=len, reverse=True)))}"
    r"|DR(?= \d)|Damage Resistance)(?![\w-])(?: (?:level )?\+?\d{1,3}\b)?(?: ?_+)?(?: \d{1,3}\b)?"
)
_BINDS_A_TRAIT = re.compile(
    r"(?i)(?:no|not|non|without|lost|lacks|to|from|vs\.?|against|only|when|while|if|with|for|of"
    r"|in|on|as|like|or|ignores)\W*"
)


def is_negated(entry: str) -> bool:
    """Returns whether an entry says that something is absent, as "no shield" does."""
    return bool(_NEGATED.search(entry))


def split_entries(kind: str, body: str) -> list[str]:
    """Returns the entries of a list of "traits", "skills", "spells" or "equipment"."""
    split = {"traits": _traits, "equipment": _equipment}.get(kind, _skills)
    flat = (" ".join(entry.split()).strip(" ;,") for entry in split(body))
    stripped = (re.sub(r"(?i)^(?:and|&) |\.$", "", entry) for entry in flat)
    return [entry for entry in stripped if entry.casefold() not in ("", "none", "n/a", "-")]


def _cut(text: str, separator: str) -> list[str]:
    """Splits text at each separator that is outside brackets."""
    spans = [match.span() for match in re.finditer(separator, outside_brackets(text), re.I)]
    bounds = pairwise([(0, 0), *spans, (len(text), len(text))])
    return [part for (_, start), (end, _) in bounds if (part := text[start:end].strip(" \n"))]


def _main_cuts(body: str) -> list[str]:
    """Splits a list at semicolons, or else at commas, or else at line ends."""
    outside = outside_brackets(body).rstrip(" \n;")
    if ";" in outside.lstrip("; \n"):
        return _cut(body, rf";|{_FULL_STOP}")
    if re.search(_COMMA, outside) or outside.endswith("."):
        return _cut(body, rf";|{_COMMA}|{_FULL_STOP}")
    by_line = outside.lstrip(" ;").startswith("\n")
    return _cut(body, rf";|\n|{_FULL_STOP}" if by_line else rf";|{_FULL_STOP}")


def _split_known(
    entry: str, separators: tuple[str, ...], known: Callable[[str], object]
) -> list[str]:
    """Splits an entry at further separators, wherever that yields a known name."""
    flat = " ".join(entry.split())
    for index, separator in enumerate(separators):
        parts = _cut(entry, separator)
        if parts[1:] and not known(flat) and any(known(" ".join(p.split())) for p in parts):
            return [each for p in parts for each in _split_known(p, separators[index + 1 :], known)]
    return [entry]


def _traits(body: str) -> list[str]:
    def known(text: str) -> bool:
        bare = re.sub(r"\([^()]*\)|[\d+]|\.$", "", text).strip()
        return is_known_trait(bare) or bare.casefold() in ("dr", "damage resistance")

    separators = (_COMMA, r"\s(?:and|&)\s", r"\n(?=[^\W\d])")
    parts = (part for entry in _main_cuts(body) for part in _split_known(entry, separators, known))
    return [trait for part in parts for trait in _unseparated_traits(" ".join(part.split()))]


def _unseparated_traits(entry: str) -> list[str]:
    """Splits an entry such as "Combat Reflexes Hard to Kill 2" round the known traits in it."""
    outside = outside_brackets(entry)
    found = list(_TRAIT_NAME.finditer(outside))
    # One word, such as "Fit", may well be part of an unknown trait's name.
    is_clear = len(found) > 1 or any(re.match(r"\S+ [^\W\d_]", each[0]) for each in found)
    if not is_clear or re.search(r"[:,]", outside):
        return [entry]
    cuts = [0, *(edge for each in found for edge in each.span()), len(entry)]
    parts = [entry[start:end].strip() for start, end in pairwise(cuts)]
    others = [part.split() for part in parts[::2] if part]
    for words in others:
        is_bound = _BINDS_A_TRAIT.fullmatch(words[0]) or _BINDS_A_TRAIT.fullmatch(words[-1])
        if is_bound or not words[0][0].isalpha():
            return [entry]
    return parts


def _skills(body: str) -> list[str]:
    """Splits a list of skills. Names that share a level, as in "Bow or Sling-14", stay together."""
    between = rf";|{_FULL_STOP}|{_AFTER_A_LEVEL}|(?<=[\d_*]),"
    return [part for run in _cut(body, between) for part in _apart_from_levelless(run, body)]


def _apart_from_levelless(run: str, body: str) -> list[str]:
    if re.search(r"(?i)\s(?:or|and)\s", outside_brackets(run)):
        return [run]
    by_line = body.lstrip(" ;").startswith("\n") and not re.search(r"[;,]", body)
    return _cut(run, rf"{_COMMA}|\n" if by_line else _COMMA)


def _equipment(body: str) -> list[str]:
    """Splits a list of equipment. Each negation is one entry, so that no part of it is carried."""
    absent = []
    for run in reversed(list(_NEGATED_RUN.finditer(outside_brackets(body)))):
        if is_negated(f"({run[0].strip()})"):
            # In "Mail, not worn", the words belong to the entry before them.
            before = body[: run.start()].rstrip(" ,-")
            body = f"{before} ({run[0].strip()}){body[run.end() :]}"
        else:
            absent.append(body[run.start() : run.end()])
            after = re.sub(r"(?i)^(?:but|just|only|and)\b", "", body[run.end() :])
            body = f"{body[: run.start()]}{after}"
    return [*_carried(body), *reversed(absent)]


def _carried(body: str) -> list[str]:
    def known(text: str) -> object:
        return exact_equipment(re.sub(r" ?\([^()]*\)|\.$", "", text))

    merged: list[str] = []
    for run in (part for cut in _main_cuts(body) for part in _cut(cut, _AFTER_BRACKETS)):
        fragments = _cut(run, _COMMA)
        # Between semicolons, a comma is part of a name such as "Backpack, Small".
        for fragment in fragments if any(known(" ".join(f.split())) for f in fragments) else [run]:
            flat = " ".join(fragment.split())
            completes = merged and not known(flat) and known(f"{flat} {merged[-1]}")
            rated = re.match(r"(?i)(?:DR|DB|ST) ?\d+ (.*)", flat)
            says_more = _DETAIL.match(flat) and not (rated and known(rated[1]))
            if merged and (completes or says_more or _CALIBER.match(flat)):
                merged[-1] += f", {fragment}"
            else:
                merged.append(fragment)
    separators = (r"\n(?=[^\W\d]|\d+ [^\W\d]{4})", r"\s(?:and|&|or|with|plus)\s", "/")
    return [
        part for entry in merged for part in _with_details(_split_known(entry, separators, known))
    ]


def _with_details(parts: list[str]) -> list[str]:
    joined = parts[:1]
    for part in parts[1:]:
        if _DETAIL.match(part):
            joined[-1] += f", {part}"
        else:
            joined.append(part)
    return joined
