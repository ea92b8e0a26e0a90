"""The entries under Traits and Skills."""

import re
from collections.abc import Mapping

from passado.importers.imported import one_line
from passado.importers.terms import as_a_title, trait_levels

_TRAIT = re.compile(r"(?P<name>[^(]*?)(?: \+?(?P<level>\d{1,3}))?\*? ?(?P<detail>\(.*\))?")
_SKILL = re.compile(
    r"(?i)(?P<name>\D.*?)(?: \((?:E|A|H|VH)\))?"
    r"(?: (?P<attribute>ST|DX|IQ|HT|Will|Per)(?P<relative>[+-]\d)?(?!\d))?"
    r"(?: ?[-:= ] ?(?P<level>\d{1,2}))?[*†‡]*"
)
_BETWEEN_SKILLS = re.compile(r"(?<=\d\d|[- ]\d),? (?=[^\W\d])(?![^()]*\))")


def read_traits(items: list[str]) -> dict[str, int]:
    traits = []
    for item in (one_line(each, 200) for each in items):
        if match := _TRAIT.fullmatch(item):
            name = f"{match['name']} {match['detail'] or ''}".strip()
            traits.append((name, int(match["level"] or 0) or None))
        elif trailing := re.fullmatch(r"(.*) (\d{1,3})", item):
            traits.append((trailing[1], int(trailing[2])))
        else:
            traits.append((item, None))
    return trait_levels(traits)


def read_skills(
    items: list[str], attributes: Mapping[str, int], warnings: list[str]
) -> dict[str, int]:
    skills = {}
    for item in (each for run in items for each in _BETWEEN_SKILLS.split(run)):
        match = _SKILL.fullmatch(re.sub(r"(?i)/TL ?\d*\^?", "", one_line(item, 200)))
        if match and match["level"]:
            skills[as_a_title(match["name"].strip())] = int(match["level"])
        elif match and (match["attribute"] or "").lower() in attributes:
            base = attributes[match["attribute"].lower()]
            skills[as_a_title(match["name"])] = base + int(match["relative"] or 0)
        else:
            warnings.append(f"The skill “{one_line(item)}” has no level, and was left out.")
    return skills
