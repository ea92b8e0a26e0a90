"""The labels of a stat block, and the values that follow those of its scores."""

import re

from passado.importers.statblock.blows import TYPED_DAMAGE

ATTRIBUTES = ("st", "dx", "iq", "ht")

_HIT_POINTS, _FATIGUE = r"(?:HP|Hit\sPoints|Hits)", r"(?:FP|Fatigue(?:\sPoints)?)"
SCORE_LABELS = {
    "st": "ST|Strength|Str",
    "dx": "DX|Dexterity|Dex",
    "iq": "IQ|Intelligence|Int",
    "ht": "HT|Health",
    "hp_left": rf"Cur(?:rent|r)?\.?\s{_HIT_POINTS}|HP\s(?:Left|Now|Current|Remaining)",
    "fp_left": rf"Cur(?:rent|r)?\.?\s{_FATIGUE}|FP\s(?:Left|Now|Current|Remaining)",
    "hp": rf"(?:(?:Max(?:imum)?|Full|Total)\.?\s)?{_HIT_POINTS}(?:\sMax)?",
    "fp": rf"(?:(?:Max(?:imum)?|Full|Total)\.?\s)?{_FATIGUE}(?:\sMax)?",
    "will": "Will",
    "per": "Per|Perception",
    "basic_speed": r"(?:Basic\s)?(?:Speed|Spd)",
    "basic_move": r"Basic\sMove",
    "move": r"(?:Ground\s)?Move",
    "size": r"SM|Size\sMod(?:ifier)?",
    "hexes": "Size",
    "dodge": "Dodge",
    "parry": "Parry",
    "block": "Block",
    "dr": r"DR|Damage\sResistance",
    "pd": r"PD|Passive\sDefense",
    "damage": r"(?:Basic\s)?(?:Damage|Dmg)",
    "thrust": r"(?:(?:Basic\s)?Damage:?\s)?(?:Thrust|Thr)",
    "swing": "Swing|Sw",
    "lift": r"BL|Basic\sLift",
    "load": r"Load|Carrying|Total\sWeight",
    "encumbrance": "Encumbrance|Enc",
    "reach": "Reach",
    "skill": "Skill",
}
OF_AN_ATTACK = ("damage", "thrust", "swing", "reach", "skill")
"""Labels that an attack's own text has as well."""
LIST_LABELS = {
    "traits": r"Advantages\s?(?:/|and|&)\s?Disadvantages|Traits|Advantages|Disadvantages|Perks"
    "|Quirks|Features|Ads|Disads",
    "skills": "Skills|Techniques",
    "spells": "Spells",
    "equipment": "Equipment|Gear|Inventory|Possessions|Loadout",
    "notes": "Notes?|Class|Languages|Description",
}
BODY_PARTS = (
    "skull|face|eye|neck|torso|vital|groin|arm|hand|leg|foot|feet|chest|body|head|limb|extremitie"
)

_DICE = r"\d{1,3}d6?(?:\s?[+-]\s?\d{1,3}(?![\dd]))?"
_NUMBER = (
    r"(?:\d{1,9}(?:(?:,\d{3}(?!\d))+|[.,]\d{1,2}(?!\d)|\.\d+|\s[13]/[24](?!\d)"
    r"|(?:\s?\+\s?\d{1,6})+|-\d{1,6})?(?!\d|d(?![a-z])))"
)
_REMARK = r"\s?\([^()]{0,200}\)"
_PLACES = (
    rf"(?:(?:on|to|the|all|except)\s)*(?:(?:{BODY_PARTS})s?|elsewhere|everywhere)\b(?:\sonly)?"
)
_LAYER = rf"\d{{1,6}}(?:/\d{{1,6}})?\*?(?:{_REMARK}|\s{_PLACES}(?:(?:,|\sand|/)\s?{_PLACES})*)"
_PLACE_FIRST = rf"{_PLACES}:?\s?\d{{1,6}}\*?"
_VALUES = {
    "damage": rf"(?:thr?(?:ust)?\s?)?{_DICE}\s?/\s?(?:sw(?:ing)?\s?)?{_DICE}|{TYPED_DAMAGE}",
    "thrust": rf"{_DICE}(?!\s?[a-z]{{2,3}}\b(?<!sw)(?<!bl)(?<!hp)(?!\s?:?\s?\d))",
    "encumbrance": r"(?:no(?:ne)?|light|medium|(?:extra[- ]|x-)?heavy|[0-4])\b",
    "reach": r"(?:C|\d{1,2})\b(?:\s?[,-]\s?\d{1,2}\b)*\*?",
    "dr": rf"{_PLACE_FIRST}(?:[,;/]\s?{_PLACE_FIRST})*"
    r"|\d{1,6}\*?(?:,\s?\+?\d{1,6})?\s(?:vs\.?|versus|against)\s[a-z]+(?:/[a-z]+)*"
    rf"|(?:{_LAYER}|\d{{1,6}}(?=[,;]\s?{_LAYER}))(?:\s?[,;/+]\s?{_LAYER})*",
}
_VALUES["swing"] = _VALUES["thrust"]
_ANY_VALUE = (
    r"N/?A\b|None\b|No\b|-+(?!\s?\d)"
    rf"|[+-]?\s?{_NUMBER}(?:(?:\s?/\s?|\sof\s){_NUMBER})*(?:[FU]{{1,2}}\b|[*#]|\s?(?:lbs?|pounds|kgs?|kilos|oz|tons?|hex(?:es)?|yards|yds?|met(?:er|re)s|m|ft|feet)"
    r"\b)?"
)
_NO_GENERAL_VALUE = ("damage", "thrust", "swing", "reach", "encumbrance")


def _score_pattern(key: str, label: str) -> str:
    forms = [_VALUES[key]] if key in _VALUES else []
    forms += [] if key in _NO_GENERAL_VALUE else [_ANY_VALUE]
    # A hyphen after a label is no minus sign, but for SM.
    between = r"\s?[:=]?" if key in ("size", "hexes") else r"(?:\s?[:=]|-(?=\d)|\s-(?=\s))?"
    return rf"(?:{label})(?![a-z]){between}\s?(?P<{key}>(?:{'|'.join(forms)})(?:{_REMARK})?)"


# "Air Move 12" is no Move.
SCORE = re.compile(
    r"(?<![\w-])(?<!air\s)(?<!water\s)(?<!swim\s)(?<!flying\s)(?<!enhanced\s)(?<!extra\s)"
    r"(?<!lifting\s)(?<!striking\s)(?<!arm\s)(?<!min\s)(?<!top\s)(?<!strong\s)(?<!weak\s)"
    rf"(?=[a-z])(?:{'|'.join(map(_score_pattern, SCORE_LABELS, SCORE_LABELS.values()))})",
    re.IGNORECASE,
)
"""The one group that matches is named for the score, and holds its value with any remark."""

_LABEL = rf"(?:{'|'.join(SCORE_LABELS.values())})"
_JOINED = re.compile(
    rf"(?i)(?<![\w/])({_LABEL}(?: ?/ ?{_LABEL})+)\s?:?\s?"
    r"((?:[-+\d.*#FU]*[\d*#FU]|-|N/A)(?: ?/ ?(?:[-+\d.*#FU]*[\d*#FU]|-|N/A))*)"
)
_ROW_OF_LABELS = re.compile(rf"(?im)^ ?({_LABEL}(?: {_LABEL}){{2,}}) ?\n([-+\d][-+\d.,/*FU ]*)$")


def key_of(score: re.Match[str]) -> str:
    return score.lastgroup or ""


def key_for(label: str) -> str | None:
    """Returns the key of the score that a label names, or None."""
    return next((k for k, words in SCORE_LABELS.items() if re.fullmatch(words, label, re.I)), None)


def label_of(score: re.Match[str]) -> str:
    return " ".join(score.string[score.start() : score.start(key_of(score))].split()).strip(" :=-")


def with_labels_apart(text: str) -> str:
    """Rewrites `PD/DR 1/2`, or labels over a line of values, as pairs of label and value."""

    def paired(labels: list[str], values: list[str], typed: str) -> str:
        if len(values) != len(labels):
            return typed
        return "; ".join(f"{label} {value}" for label, value in zip(labels, values, strict=True))

    def joined(match: re.Match[str]) -> str:
        labels, values = re.split(" ?/ ?", match[1]), re.split(" ?(?<!N)/ ?", match[2])
        # Third edition's bestiaries give a beast's Move as its Speed.
        if re.fullmatch(r"(?i)speed ?/ ?dodge", match[1]) and "." not in match[2]:
            labels[0] = "Move"
        return paired(labels, values if values[1:] else values * len(labels), match[0])

    def stacked(match: re.Match[str]) -> str:
        return paired(re.findall(rf"(?i){_LABEL}\b", match[1]), match[2].split(), match[0])

    return _JOINED.sub(joined, _ROW_OF_LABELS.sub(stacked, text))
