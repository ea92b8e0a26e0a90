"""Finds where a stat block's lists, attacks and remarks begin, wherever its lines break."""

import re
from collections.abc import Iterator

from passado.armory.notation import PRINTED_COLUMNS, PRINTED_REACH
from passado.importers.imported import check_attack_count
from passado.importers.statblock.blows import COLUMN_WORDS, ROLLED_DAMAGE, TYPED_DAMAGE, USAGES
from passado.importers.statblock.cleaning import outside_brackets
from passado.importers.statblock.labels import LIST_LABELS, SCORE, key_for
from passado.records import record

LISTS = ("traits", "skills", "spells", "equipment")

_KINDS = "Combat|Primary|Secondary|Background|Weapon|Racial|Other|Melee|Ranged|Natural|Special"
LIST = re.compile(
    rf"\b(?:(?:{_KINDS}) )?(?:{'|'.join(f'(?P<{k}>{words})' for k, words in LIST_LABELS.items())})"
    r"(?:(?: \([^()]{0,40}\))?\s?:| [-=](?= )|(?=;?\n)|(?<=[st])(?= (?-i:[A-Z])))"
    rf"|(?<![a-z] )\b(?:(?:{_KINDS})\s)?(?:(?P<arms>Weapons?|Armou?r)|Attacks?|Characteristics"
    r"|Attributes|Stats|(?:Active\s)?Defen[sc]es|Melee|Ranged)(?:\s?:|(?=;?\n))",
    re.IGNORECASE,
)
_DAMAGE_NEXT = rf"(?:(?:{USAGES}|damage|dmg):?\s)?{ROLLED_DAMAGE}"
_LEVEL = r"(?:skill[\s:-]*)?\d{1,2}(?![\dd])"
_RELATIVE = r"DX(?: ?[+-] ?\d)?"
_BRACKETED_LEVEL = re.compile(
    rf"(?i)\((?P<level>{_LEVEL}[^()]{{0,40}}|{_RELATIVE})\)"
    rf"(?:\s?:|\s?[-,=]?\s(?={_DAMAGE_NEXT}))"
)
_START = r"(?:^|(?<=\n)|(?<=[.;:] )|(?<=\), )(?=[^\d,;(\n]{1,40}\d\d? \(\d+d))"
_NAME = r"[^\W\d_][\w'/&-]{0,30}?(?: [^\W\d_][\w'/&-]{0,30}?){0,4}?"
_NAMED = re.compile(
    rf"(?i){_START}(?P<name>{_NAME})(?:"
    rf"\s?\((?P<level>[^()]{{1,60}})\)\s?:"
    rf"|(?P<damaging>\s?(?:[-:,]\s?|\s))"
    rf"(?=(?:{_LEVEL}|DX[+-]\d)\s?[-:,;]?\s\(?{_DAMAGE_NEXT}|{TYPED_DAMAGE})"
    rf"|\s?:(?!\s?(?:\d{{1,2}}|DX[+-]?\d?)\s?(?:[,;.\n]|$)))"
)
_STARTS_WITH_DAMAGE = re.compile(rf"(?i)\s?{_DAMAGE_NEXT}")
_PART_OF_AN_ATTACK = re.compile(rf"(?i)(?:{COLUMN_WORDS}|or|and|plus|then|parry)\b")
_FOLLOW_UP = re.compile(r"(?i)\b(?:follow|linked)|^(?:venom|poison)\W*(?:resist|HT|$)")
_DESCRIPTIVE = re.compile(r"(?i)height|weight|wt|age|TL|(?:total )?points?(?: total)?|race|player")
_ENDS_A_STATEMENT = (
    SCORE,
    re.compile(rf"(?i){TYPED_DAMAGE}(?:\sex\b)?|\w-\d{{1,2}}\b(?=\s[^\W\d])"),
    PRINTED_REACH,
    *PRINTED_COLUMNS.values(),
)


@record
class Heading:
    start: int
    end: int
    kind: str
    """One of `LISTS`, or "scores", "attack", "notes" or "unknown"."""
    name: str = ""
    level: str = ""
    """What an attack has in brackets: its skill, or how it is resisted."""


def headings_in(text: str) -> list[Heading]:
    attacks = list(_BRACKETED_LEVEL.finditer(text))
    check_attack_count(len(attacks))
    found = [
        *_lists(text),
        *(_with_its_name(text, attack) for attack in attacks),
        *_named(text),
    ]
    headings: list[Heading] = []
    for heading in sorted(found, key=lambda each: each.start):
        last = headings[-1] if headings else Heading(0, 0, "scores")
        if heading.start >= last.end and not _is_an_entry(text, heading, last):
            headings.append(heading)
    return headings


def _is_an_entry(text: str, heading: Heading, section: Heading) -> bool:
    """Returns whether an apparent heading only continues a list or a sentence."""
    before = text[: heading.start].rstrip()
    goes_on = before.endswith((";", ",", ":"))
    if heading.kind in ("attack", "unknown") and section.kind == "attack":
        unrolled = not re.match(_LEVEL, heading.level, re.IGNORECASE)
        if unrolled and _FOLLOW_UP.search(f"{heading.name} {heading.level}"):
            return True
    if heading.kind == "attack":
        prose = section.kind in ("notes", "unknown", "attack") and not heading.level
        mid_line = not text[: heading.start].endswith("\n") and not heading.name[:1].isupper()
        return (goes_on and section.kind == "equipment") or (prose and mid_line)
    if heading.kind == "unknown":
        mid_line = goes_on and not text[: heading.start].endswith("\n")
        return section.kind == "notes" or mid_line or (goes_on and section.kind in LISTS)
    return False


def _lists(text: str) -> Iterator[Heading]:
    for label in LIST.finditer(text):
        # Without a colon, a label must begin its line.
        if label[0].endswith(":") or text[: label.start()][-1:] in ("", "\n"):
            kind = next((key for key in LIST_LABELS if label[key]), "scores")
            kind = "equipment" if label["arms"] else kind
            yield Heading(*label.span(), kind, " ".join(label[0].split()))


def _named(text: str) -> Iterator[Heading]:
    """Yields the headings of attacks with no bracketed skill, and headings that are unknown."""
    outside = outside_brackets(text)
    for match in _NAMED.finditer(text):
        name, start = match["name"], match.start()
        if outside[start] == "_" or SCORE.match(text, start) or LIST.match(text, start):
            continue
        if _PART_OF_AN_ATTACK.match(name) and not re.match(r"(?i)(?:thrown|ranged) \w", name):
            continue
        if match["level"]:
            if not re.match(_LEVEL, match["level"], re.IGNORECASE):
                yield Heading(*match.span(), "attack", name, match["level"])
        elif match["damaging"] or _STARTS_WITH_DAMAGE.match(text, match.end()):
            # A few words in front of damage may be the end of a wrapped sentence.
            is_name = ":" in match[0] or (len(name.split()) <= 3 and not _goes_on(text, start))
            if is_name and not key_for(name):
                yield Heading(*match.span(), "attack", name)
        else:
            kind = "notes" if _DESCRIPTIVE.fullmatch(name) else "unknown"
            yield Heading(*match.span(), kind, f"{name}:")


def _goes_on(text: str, start: int) -> bool:
    before = text[max(0, start - 12) : start].rstrip()
    unfinished = re.search(
        r"(?i)(?:\+|(?<!\)),|\):|\b(?:or|and|plus|up|linked|for|takes|does))$", before
    )
    cased = not text.islower() and text[start].islower()
    return bool(unfinished) or (cased and not before.endswith((".", ":")) and bool(before))


def _with_its_name(text: str, bracket: re.Match[str]) -> Heading:
    """Returns the heading of an attack, taking its name from the words before `(14):`."""
    start = _statement_start(text, bracket.start())
    if text[start - 1 : start] == "\n":
        above = _statement_start(text, start - 1)
        words = text[above : start - 1].split()
        titled = len(words) <= 3 and all(word.istitle() or word == "or" for word in words)
        stands_alone = text[:above].rstrip()[-1:] not in (";", ",", ":") and not LIST.match(
            text, above
        )
        in_a_list = re.search(r"[^\W\d]\n$", text[:above][-2:]) is not None
        if not text[start : bracket.start()].strip() or (titled and stands_alone and not in_a_list):
            start = above if words else start
    name = " ".join(text[start : bracket.start()].split())
    return Heading(start, bracket.end(), "attack", name or "Attack", bracket["level"])


def _statement_start(text: str, end: int) -> int:
    """Returns where the statement that runs up to `end` begins on its line."""
    first = max(0, end - 100)
    line = outside_brackets(text[first:end])
    stops = re.finditer(rf"(?i)[\n;:]|\.(?: |$)|, (?!{USAGES}|[\d.])", line)
    start = first + max((stop.end() for stop in stops), default=0)
    # A score may have begun on the line above, and end on this one.
    flat = text[first:end].replace("\n", " ")
    ends = (first + match.end() for each in _ENDS_A_STATEMENT for match in each.finditer(flat))
    start = max([start, *ends])
    words = text[start:end]
    lowercase = re.match(r"(?:[a-z]+ )+(?=[A-Z])", words.lstrip(" ,.)*"))
    return (
        end - len(words.lstrip(" ,)*").removeprefix(". ")) + (lowercase.end() if lowercase else 0)
    )
