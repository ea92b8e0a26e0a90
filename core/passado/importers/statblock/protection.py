"""The DR that a stat block prints, such as `3 (torso only)` or `4/2*`."""

import re

from passado.armory.natural import has_hands
from passado.armory.notation import TYPE_PATTERN, damage_type
from passado.importers.statblock.layout import Layout, Score
from passado.importers.terms import summed
from passado.model.sheet import Armor, Part, Sheet

_TORSO = (Part.TORSO, Part.VITALS)
_PLACES: dict[str, tuple[Part, ...]] = {part.value: (part,) for part in Part} | {
    "torso": _TORSO,
    "chest": _TORSO,
    "body": (*_TORSO, Part.GROIN),
    "head": (Part.SKULL, Part.FACE),
    "limb": (Part.ARM, Part.LEG),
    "feet": (Part.FOOT,),
}
_PLACE = re.compile(rf"\b({'|'.join(_PLACES)})s?\b")
_FILLER = re.compile(r"\b(?:only|on|the|and|all|except|but|not|no|tough skin|flexible|front)\b|\W")
_AS_A_TRAIT = re.compile(r"(?i)(?:DR|Damage Resistance) ?(\d[\d/*+ ]{0,20})(?:\((.*)\))?")


def with_printed_dr(sheet: Sheet, layout: Layout, warnings: list[str]) -> tuple[Armor, ...]:
    """A DR among the scores is the total, armor included. One among the traits is the hide's."""
    worn, traits = sheet.armor, list(filter(None, map(_AS_A_TRAIT.fullmatch, layout.traits)))
    if "dr" in layout.scores:
        score = layout.scores["dr"]
        hide = bool(traits) or not has_hands(sheet) or "tough skin" in score.remark.casefold()
        printed = _armor(score, warnings).but(natural=hide)
        under = sum(armor.dr for armor in worn if Part.TORSO in armor.covers)
        if under and Part.TORSO in printed.covers:
            if printed.dr < under:
                warnings.append(f"DR {printed.dr} is printed, but the armor listed gives {under}.")
            printed = printed.but(
                dr=printed.dr - under, dr_against={}, flexible=False, natural=True
            )
        layers = [printed]
    else:
        scores = (Score(match[1].strip(), match[2] or "") for match in traits)
        layers = [_armor(score, warnings).but(natural=True) for score in scores]
    return (*worn, *(layer for layer in layers if layer.dr > 0 or layer.dr_against))


def _armor(score: Score, warnings: list[str]) -> Armor:
    first, _, second = score.value.partition("/")
    dr, remark = summed(first.replace(",", "").partition(".")[0]), score.remark.casefold()
    against = {}
    if second:
        against["cr"] = summed(second)
        warnings.append(f"DR {score.value} was read as {against['cr']} against crushing.")
    if versus := re.search(rf"(\d{{1,6}}) (?:vs\.?|against) ({TYPE_PATTERN})(?![a-z])", remark):
        against[damage_type(versus[2]) or ""] = int(versus[1])
        remark = remark.replace(versus[0], "")

    named = {part for place in _PLACE.findall(remark) for part in _PLACES[place]}
    covers = set(Part) - {Part.EYE}
    if _FILLER.sub("", _PLACE.sub("", remark)):
        warnings.append(f"DR {score} was read as {dr} everywhere.")
    elif re.search(r"\b(?:except|but|not|no)\b", remark):
        covers -= named
    elif named:
        covers = named
    return Armor(
        name="Armor",
        covers=tuple(part for part in Part if part in covers),
        dr=dr,
        dr_against=against,
        flexible="*" in score.value or "tough skin" in remark or "flexible" in remark,
        front_only="front" in remark,
    )
