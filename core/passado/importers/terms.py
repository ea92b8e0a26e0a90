"""Translates the names that sheets give traits, limbs and DR into the rules' own."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

from passado.model.sheet import Part
from passado.traits.registry import definitions, parse_trait

Body = Literal["living", "unliving", "homogenous", "diffuse"]

_BODIES: tuple[tuple[str, Body], ...] = (
    ("diffuse", "diffuse"),
    ("homogene?ous", "homogenous"),
    ("unliving", "unliving"),
    (r"machine(?! \w)", "unliving"),
)
_OF_THE_BODY = (
    *("Sharp Teeth", "Fangs", "Sharp Beak", "Sharp Claws", "Talons", "Hooves", "Extra Attack"),
    *("Quadruped", "Avian", "Vermiform", "Ichthyoid", "No Fine Manipulators", "Left-Handed"),
    *("Female",),
)
KNOWN_TRAITS = {name.casefold(): name for name in _OF_THE_BODY} | {
    name.casefold(): each.name
    for each in definitions().values()
    for name in (each.name, *each.also)
}
"""The proper name of each trait that has an effect, by its names in lower case."""
# German too, since GCS's own Natural Attacks are often translated.
PUNCH_KICK_BITE = {
    "punch": "Punch",
    "schlag": "Punch",
    "kick": "Kick",
    "tritt": "Kick",
    "bite": "Bite",
    "biss": "Bite",
}
_STRIKING_PARTS = {
    Part.FACE: "bite|biss|fang|teeth|beak|peck|mandible|tusk|snout|horn|gore|head ?butt"
    "|breath|spit|gaze",
    Part.FOOT: "kick|tritt|hoof|hooves|stomp|trample",
    Part.TORSO: "tail|sting|stinger|slam",
    Part.HAND: "punch|schlag|fist|claw|talon|paw|pincer|tentacle|touch|grapple",
}


def as_a_title(name: str) -> str:
    """Returns a name in title case if it is all upper or all lower case, or else unchanged."""
    if not (name.isupper() or name.islower()):
        return name
    return re.sub(r"[^\W\d_]+(?:'[^\W\d_]+)?", lambda word: word[0].capitalize(), name)


def is_known_trait(name: str) -> bool:
    return name.casefold() in KNOWN_TRAITS


def trait_levels(traits: Iterable[tuple[str, int | None]]) -> dict[str, int]:
    """Returns the level of each trait, by the rules' name for it. Repeated traits add up."""
    levels: dict[str, int] = {}
    for written, level in traits:
        name = stored_name(written)
        levels[name] = levels.get(name, 0) + level if level else levels.get(name, 1)
    return levels


def stored_name(written: str) -> str:
    """Returns a trait's key in `Sheet.traits`: for a known trait, the rules' own spelling."""
    if trait := parse_trait(written):
        every = re.match(r"(?i)all\b", trait.specialty) and trait.definition.in_scores
        return replace(trait, specialty="" if every else as_a_title(trait.specialty)).written
    head, _, rest = written.replace(", ", "(").partition("(")
    kind, detail = head.strip().casefold(), rest.strip(" )")
    if kind in ("teeth", "claws") and detail:
        return f"{detail} {kind}".title() if detail.casefold() == "sharp" else detail.title()
    return written


def body_of(traits: Mapping[str, int]) -> Body:
    for word, body in _BODIES:
        if any(
            re.match(rf"(?i)(injury tolerance.*)?(?<!not )(?<!no )\b{word}\b", name)
            for name in traits
        ):
            return body
    return "living"


def striking_part(name: str) -> Part | None:
    """Returns the body part that an attack's name implies, or None if it implies none."""
    for part, words in _STRIKING_PARTS.items():
        if re.search(rf"\b(?:{words})s?\b", name, re.IGNORECASE):
            return part
    return None


def summed(text: str) -> int:
    """Returns the sum of a DR that is printed with each source apart, such as `0 +8`."""
    return sum(int(term) for term in re.findall(r"[+-]?\d{1,6}", text.replace("+ ", "+")))
