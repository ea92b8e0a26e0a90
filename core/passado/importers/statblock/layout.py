"""Takes a stat block apart by its labels, wherever the lines happen to break."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from passado.armory.notation import TYPE_PATTERN
from passado.errors import BadFile
from passado.importers.imported import check_attack_count, one_line
from passado.importers.statblock.cleaning import plain, without_markup

ATTRIBUTES = ("st", "dx", "iq", "ht")

SCORE_LABELS = {
    "st": "ST|Strength",
    "dx": "DX|Dexterity",
    "iq": "IQ|Intelligence",
    "ht": "HT|Health",
    "hp": r"HP|Hit\sPoints",
    "fp": r"FP|Fatigue(?:\sPoints)?",
    "will": "Will",
    "per": "Per|Perception",
    "basic_speed": r"(?:Basic\s)?Speed",
    "basic_move": r"Basic\sMove",
    "move": "Move",
    "size": r"SM|Size(?:\sModifier)?",
    "dodge": "Dodge",
    "parry": "Parry",
    "block": "Block",
    "dr": r"DR|Damage\sResistance",
    "damage": "Damage|Dmg",
    "lift": r"BL|Basic\sLift",
}
LIST_LABELS = {
    "traits": "Traits|Advantages|Disadvantages|Perks|Quirks|Features",
    "skills": "Skills|Techniques|Spells",
    "equipment": "Equipment|Gear",
    "notes": "Notes?|Class|Languages|Description",
}
_DICE = r"\d+d(?:\s?[+-]\s?\d+)?"
_VALUE = (
    rf"(?P<value>{_DICE}\s?/\s?{_DICE}|N/A|None|No\b|-(?!\s?\d)"
    r"|[+-]?\d{1,9}(?:,\d{3}(?!\d)|[.,]\d{1,2}(?!\d)|\.\d+|(?:\s?\+\s?\d{1,6})+)?(?!\d)"
    r"(?:/\d{1,6})?(?:[FU]{1,2}\b|\*|\s?lbs?\b)?)"
    r"(?:\s?\((?P<remark>[^()]{0,200})\))?"
)


def _alternatives(labels: dict[str, str]) -> str:
    return "|".join(f"(?P<{key}>{words})" for key, words in labels.items())


_SCORE = re.compile(
    rf"(?<![\w-])(?:{_alternatives(SCORE_LABELS)})(?![a-z])\s?[:=]?\s?{_VALUE}", re.IGNORECASE
)
_LIST = re.compile(
    rf"\b(?:{_alternatives(LIST_LABELS)})(?:\s?:|(?=\n))"
    r"|(?<![a-z] )\b(?:(?P<arms>Weapons?|Armou?r)|Attacks|(?:Secondary\s)?Characteristics"
    r"|Attributes)\s?:",
    re.IGNORECASE,
)
_ATTACK = re.compile(r"\((?P<skill>\d{1,2})\*?\)\s?:")
# A fighter who is called Guard may have a colon after the name.
_GUARD = re.compile(
    r"(?:(?<=[\n;.])|(?<=[;.] ))(?:habitual\s)?guard\s?:\s?(?P<guard>[^\n;.]{1,40})[;.]?",
    re.IGNORECASE,
)
_TRAILING_WORDS = re.compile(r"(?:[^\W\d_]|[\s'/-])*")
_BUILD = re.compile(
    r"(?i)(?:\b(?:height|weight|ht|wt)\.?:?\s?)?"
    r"(?:\d[\d,.]{0,12}\s?(?:lbs?|kg|cm|tons?)\b|\d{1,2}'(?:\s?\d{1,2}(?:\"|'')?)?)"
)
"""Height and weight, which no rule reads."""
_END_OF_DAMAGE = re.compile(rf"(?i){TYPE_PATTERN}|D")
_MARKS = ("C", "U", "F", "N/A", "NO", "NONE")


@dataclass(frozen=True, slots=True)
class Score:
    value: str
    remark: str = ""

    def __str__(self) -> str:
        return f"{self.value} ({self.remark})" if self.remark else self.value


@dataclass(frozen=True, slots=True)
class AttackLine:
    name: str
    skill: int
    text: str


@dataclass
class Layout:
    name: str = ""
    scores: dict[str, Score] = field(default_factory=dict)
    traits: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    equipment: list[str] = field(default_factory=list)
    attacks: list[AttackLine] = field(default_factory=list)
    guard: str = ""
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Heading:
    start: int
    end: int
    kind: str
    skill: int = 0


def take_apart(text: str) -> Layout:
    layout = Layout()
    text = without_markup(text)
    first_line, _, rest = text.partition("\n")
    # A name on a line of its own keeps its typography.
    if not _starts_the_scores(plain(first_line)):
        layout.name, text = first_line, rest
    text = "\n" * bool(layout.name) + plain(text).strip()
    if guard := _GUARD.search(text):
        layout.guard, text = guard["guard"].strip(), text.replace(guard[0], "", 1)
    text = text.strip()
    _refuse_a_second_block(text)

    lowercase = not re.search(r"\b(?:ST|DX|Strength)\b", text)
    start = _first_label(text, lowercase=lowercase)
    if not layout.name:
        layout.name = text[:start].rstrip(" :;,.-")
    elif introduction := " ".join(text[:start].split()).strip(";"):
        layout.notes.append(introduction)
    name = re.sub(r"(?i)^name\s?:|\[\d+( points)?\]\s*$", "", layout.name)
    layout.name = one_line(name.strip(" \t|"))

    text = text[start:]
    headings = [_Heading(0, 0, "scores"), *_headings(text)]
    ends = [heading.start for heading in headings[1:]] + [len(text)]
    for heading, end in zip(headings, ends, strict=True):
        body = text[heading.end : end]
        resumed = 0
        if heading.kind != "scores":
            resumed = _scores_resume(body, layout, heading.kind, lowercase=lowercase)
        _file(layout, heading, text[heading.start : heading.end], body[:resumed])
        _read_scores(layout, body[resumed:], lowercase=lowercase)
    return layout


def _key(score: re.Match[str]) -> str:
    return next(key for key in SCORE_LABELS if score[key])


def _scores(text: str, *, lowercase: bool) -> list[re.Match[str]]:
    """Among capitalized labels, "per 2 turns" is only prose."""
    return [each for each in _SCORE.finditer(text) if lowercase or not each[0][0].islower()]


def _starts_the_scores(line: str) -> bool:
    scores = list(_SCORE.finditer(line))
    listed = _LIST.search(line)
    return bool(listed) or any(_key(each) in ATTRIBUTES or each.start() == 0 for each in scores)


def _first_label(text: str, *, lowercase: bool) -> int:
    starts = [
        score.start()
        for score in _scores(text, lowercase=lowercase)
        if _key(score) in ATTRIBUTES or text[: score.start()][-1:] in ("", "\n")
    ]
    starts += [label.start() for label in _LIST.finditer(text)]
    return min(starts, default=len(text))


def _refuse_a_second_block(text: str) -> None:
    keys = [_key(score) for score in _SCORE.finditer(text)]
    if all(keys.count(key) > 1 for key in ATTRIBUTES):
        raise BadFile("it holds more than one stat block; give each a file of its own")


def _headings(text: str) -> list[_Heading]:
    headings = [
        _Heading(*label.span(), _list_kind(label))
        for label in _LIST.finditer(text)
        # Without a colon, a label must have its line to itself.
        if label[0].endswith(":") or text[: label.start()][-1:] in ("", "\n")
    ]
    attacks = list(_ATTACK.finditer(text))
    check_attack_count(len(attacks))
    for attack in attacks:
        start = _attack_name_start(text, attack.start())
        headings.append(_Heading(start, attack.end(), "attack", int(attack["skill"])))
    return sorted(headings, key=lambda heading: heading.start)


def _list_kind(label: re.Match[str]) -> str:
    return (
        "equipment" if label["arms"] else next((key for key in LIST_LABELS if label[key]), "scores")
    )


def _attack_name_start(text: str, end: int) -> int:
    """Looks back over the words before `(14):` for those that are the attack's own."""
    backward = _TRAILING_WORDS.match(text[max(0, end - 80) : end][::-1])
    start = end - (backward.end() if backward else 0)
    for word in re.finditer(r"\S+", text[start:end]):
        # What ends the line before is lowercase, or such as the C of a reach and the U of a Parry.
        if word[0][0].isupper() and not _ends_a_line(word[0], text[: start + word.start()]):
            return start + word.start()
    return max(start, text.rfind("\n", start, end) + 1)


def _ends_a_line(word: str, before: str) -> bool:
    """A type of damage may also begin a name, as in Crushing Blow, but not right after dice."""
    after_dice = bool(re.search(r"(?i)\d(?:d|\))? ?$", before[-4:]))
    return word.upper() in _MARKS or (after_dice and bool(_END_OF_DAMAGE.fullmatch(word)))


def _scores_resume(body: str, layout: Layout, kind: str, *, lowercase: bool) -> int:
    """Where a list or a remark gives way to scores that have not been seen yet."""
    for score in _scores(body, lowercase=lowercase):
        before, key = body[: score.start()], _key(score)
        new_sentence = before.rstrip().endswith(".")
        new_line = before.endswith("\n") and before.rstrip()[-1:] not in ("", ";", ",")
        # Remarks and notes speak of DR and Move in passing.
        prose = kind in ("attack", "notes") and key not in ATTRIBUTES
        if key not in layout.scores and (new_sentence or new_line) and not prose:
            return score.start()
    return len(body)


def _file(layout: Layout, heading: _Heading, label: str, body: str) -> None:
    label, flat = " ".join(label.split()), " ".join(body.split()).strip(" ;")
    if heading.kind == "attack":
        name = one_line(label.rpartition("(")[0]) or "Attack"
        layout.attacks.append(AttackLine(name, heading.skill, flat))
    elif heading.kind == "notes":
        layout.notes.append(flat if label.casefold().startswith("note") else f"{label} {flat}")
    elif heading.kind != "scores":
        getattr(layout, heading.kind).extend(list_items(body))


def _read_scores(layout: Layout, text: str, *, lowercase: bool) -> None:
    position, between = 0, []
    for match in _scores(text, lowercase=lowercase):
        between.append(text[position : match.start()])
        position = match.end()
        score = Score("".join(match["value"].split()), " ".join((match["remark"] or "").split()))
        if layout.scores.setdefault(_key(match), score) != score:
            between.append(match[0])
    for piece in (*between, text[position:]):
        if re.search(r"\w", _BUILD.sub("", piece)):
            layout.unread.append(" ".join(piece.split()).strip(" ;,."))


def list_items(body: str) -> list[str]:
    """Splits at semicolons, or else at commas, but never inside brackets."""
    outside = re.sub(r"\([^()]*\)", lambda group: "_" * len(group[0]), body.rstrip(" \n;"))
    if ";" in outside.lstrip("; \n"):
        separator = r";|\.\n"
    elif "," in outside or outside.endswith("."):
        separator = r",|\.\n"
    else:
        separator = r"\n" if outside.lstrip(" ").startswith("\n") else r"\.\n"
    cuts = [0, *(match.end() for match in re.finditer(separator, outside)), len(body)]
    items = (" ".join(body[start:end].split()) for start, end in pairwise(cuts))
    stripped = (re.sub(r"(?i)^and ", "", item.strip(" ;,.")) for item in items)
    return [item for item in stripped if item.casefold() not in ("", "none", "-")]
