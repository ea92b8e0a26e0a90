"""Splits a stat block into scores, lists and attacks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from passado.armory import find_equipment
from passado.armory.items import exact_equipment
from passado.importers.imported import one_line
from passado.importers.statblock.blows import COLUMN_WORDS, TYPED_DAMAGE
from passado.importers.statblock.cleaning import outside_brackets, plain, without_markup
from passado.importers.statblock.entries import is_negated, split_entries
from passado.importers.statblock.headings import LIST, LISTS, Heading, headings_in
from passado.importers.statblock.labels import (
    ATTRIBUTES,
    OF_AN_ATTACK,
    SCORE,
    key_of,
    label_of,
    with_labels_apart,
)
from passado.importers.statblock.pieces import ImportNotes, Piece
from passado.importers.statblock.skills import combat_skill, is_combat_skill
from passado.importers.statblock.variants import without_asides
from passado.importers.terms import is_known_trait
from passado.records import record
from passado.traits.registry import parse_trait

# A fighter who is called Guard may have a colon after the name.
_GUARD = re.compile(
    r"(?:(?<=[\n;.])|(?<=[;.] ))(?:habitual\s)?guard\s?:\s?(?P<guard>[^\n;.]{1,40})[;.]?",
    re.IGNORECASE,
)
_HIDDEN = re.compile(r"(?im)(?:^|(?<=[;.] ))hidden(?: ?: ?([^\n;.]{1,60})|(?=[;.]|$))[;.]?")
_BURDEN_FIRST = re.compile(r"(?i)\b(no|light|medium|(?:extra[- ])?heavy)\sencumbrance\b")
_SIZE_OF_SHIELD = re.compile(r"(?i)\bshield\s?:\s?(light|small|medium|large)\b(?:\sshield)?")
_BUILD = re.compile(
    r"(?i)(?:\b(?:height|weight|ht|wt)\.?:?\s?)?"
    r"(?:\d[\d,.-]{0,12}\s?(?:lbs?|kg|cm|tons?)\b|\d{1,2}'(?:\s?\d{1,2}(?:\"|'')?)?)"
    r"|\b\d{1,4}[ -](?:points?|pts)\b"
)
"""Height, weight and point total, which no rule reads."""
_SKILL = re.compile(r"(.+?)[ :-]+(\d{1,2}|DX[+-]\d)(?: \([^()]*\))?")
_ENDS_A_SCORE = re.compile(r"\s?(?:[;,.]|$)|\n(?![a-z])")


@record
class AttackLine:
    name: str
    text: Piece
    level: Piece | None = None
    """The skill, or whatever stands in its place."""
    weight: float | None = None
    copies: range = range(0)
    """For the details of equipment, which of the carried weapons of its name it is about."""


@dataclass
class Layout:
    name: str = ""
    scores: dict[str, Piece] = field(default_factory=dict)
    modifiers: list[tuple[str, Piece]] = field(default_factory=list)
    """Scores that are given as changes, such as "HP +4"."""
    lists: dict[str, list[Piece]] = field(default_factory=lambda: {kind: [] for kind in LISTS})
    attacks: list[AttackLine] = field(default_factory=list)
    guard: str = ""
    hidden: str = ""
    """What is typed after "Hidden", such as "yes"."""
    notes: list[str] = field(default_factory=list)
    unrecognized: list[Piece] = field(default_factory=list)
    """Text that has no label, and that no reader knows."""
    report: ImportNotes = field(default_factory=ImportNotes)

    def add_score(self, key: str, label: str, value: str, *, modifier: bool = False) -> None:
        value, earlier = " ".join(value.split()), self.scores.get(key)
        if modifier or (value.startswith("+") and key not in ("size", "hexes", "dr")):
            self.modifiers.append((key, self.report.piece(value, label)))
        elif earlier is None:
            self.scores[key] = self.report.piece(value, label)
        elif key in ("hp", "fp") and _is_full(label) != _is_full(earlier.label):
            # Beside "Max HP", a plain "HP" is what is left.
            both = sorted(
                (earlier, self.report.piece(value, label)), key=lambda p: _is_full(p.label)
            )
            self.scores[f"{key}_left"], self.scores[key] = both
        elif key == "dr" and re.search("[a-zA-Z]", value + earlier.text):
            self.report.pieces.remove(earlier)
            self.scores[key] = self.report.piece(f"{earlier.text}, {value}", earlier.label)
        elif earlier.text != value:
            self.add_unrecognized(f"{label} {value}")

    def add_list(self, kind: str, body: str) -> None:
        for entry in split_entries(kind, body):
            score = SCORE.fullmatch(entry)
            signed = kind == "traits" and re.search(r"[+-] ?[\d.]+$", entry)
            if score and signed and key_of(score) not in ("size", "dr"):
                self.add_score(key_of(score), label_of(score), signed[0], modifier=True)
            elif score and not (kind == "traits" and key_of(score) == "dr"):
                self.add_score(key_of(score), label_of(score), score[key_of(score)])
            else:
                self.lists[kind].append(self.report.piece(entry))

    def add_attack(self, name: str, level: str, text: str) -> None:
        name = one_line(name)
        bracket = self.report.piece(level, name) if level else None
        self.attacks.append(AttackLine(name, self.report.piece(text.strip(" \n;"), name), bracket))

    def add_unlabeled(self, text: str) -> None:
        """Adds each recognized entry to its list, and keeps the rest for the notes."""
        unknown, entries = [], split_entries("equipment", text)
        for entry in entries:
            if kind := _list_for(entry):
                self.add_list(kind, entry)
            elif re.search(r"\w", _BUILD.sub("", entry)):
                unknown.append(entry)
            elif re.search(r"\w", entry):
                self.notes.append(entry)
        if unknown:
            rest = text.strip(" \n;,") if unknown == entries else ", ".join(unknown)
            self.add_unrecognized(rest)

    def add_unrecognized(self, text: str) -> None:
        self.unrecognized.append(self.report.piece(text))

    def inherit(self, base: "Layout") -> None:
        """Takes from the block that this one is a variant of all that it does not give itself."""
        scores = {key: piece for key, piece in base.scores.items() if key not in self.scores}
        for pool in self.scores.keys() & {"hp", "fp"}:
            scores.pop(f"{pool}_left", None)
        self.scores |= scores
        self.modifiers[:0] = base.modifiers
        pieces = [*scores.values(), *(piece for _, piece in base.modifiers)]
        own = [piece.text for piece in (*chain(*self.lists.values()), *self.unrecognized)]
        absent = " ".join(filter(is_negated, own)).casefold()
        skills = filter(None, (_SKILL.fullmatch(piece.text) for piece in self.lists["skills"]))
        levels = {combat_skill(skill[1]) or skill[1]: skill[2] for skill in skills}
        for kind, entries in base.lists.items():
            replaced = {_entry_name(piece.text) for piece in self.lists[kind]}
            kept = [each for each in entries if _is_kept(each.text, replaced, absent)]
            self.lists[kind] += kept
            pieces += kept
        replaced = {_entry_name(line.name) for line in self.attacks}
        for line in base.attacks:
            if _is_kept(line.name, replaced, absent):
                raised = levels.get(combat_skill(line.name) or line.name)
                level = Piece(raised, line.name) if raised else line.level
                self.attacks.append(replace(line, level=level))
                pieces += filter(None, (line.text, level))
        self.guard, self.hidden = self.guard or base.guard, self.hidden or base.hidden
        self.report.pieces += pieces


def _entry_name(entry: str) -> str:
    """Returns an entry in lower case, without its count, level and details."""
    name = re.search(r"[^\W\d][^\d(,:]*", entry)
    return name[0].strip(" -+").casefold() if name else ""


def _is_kept(entry: str, replaced: set[str], absent: str) -> bool:
    name = _entry_name(entry)
    # "No shield" takes away a Medium Shield.
    noun = name.rpartition(" ")[2]
    return name not in replaced and noun not in re.findall(r"[\w/-]+", absent)


def _is_full(label: str) -> bool:
    return bool(re.search(r"(?i)max|full|total", label))


def _list_for(entry: str) -> str | None:
    if re.search(rf"(?i){TYPED_DAMAGE}|\([^()]{{0,200}}\bDR:? ?\d", entry):
        return "equipment"
    skill = _SKILL.fullmatch(entry)
    name = re.sub(r" ?(?:\([^()]*\)|\+?\d+$)", "", entry)
    # "Luck 9" is more likely a score of some house rule, since Luck has no levels.
    is_a_score = (
        entry[-1:].isdigit() and (trait := parse_trait(name)) and not trait.definition.leveled
    )
    if is_known_trait(name) and not is_a_score:
        return "traits"
    if skill and (is_combat_skill(skill[1]) or re.fullmatch(r"[^\d,]{4,40}-\d\d", entry)):
        return "skills"
    return "equipment" if find_equipment(entry) else None


def parse_layout(text: str) -> Layout:
    layout = Layout()
    text = without_markup(text)
    first_line, _, rest = text.partition("\n")
    # A name on a line of its own keeps its typography.
    if not starts_the_scores(first_line, rest.partition("\n")[0]):
        layout.name, text = first_line, rest
    text = with_labels_apart(plain(text).strip())
    if layout.name:
        text = f"\n{text}"
    if guard := _GUARD.search(text):
        layout.guard, text = guard["guard"].strip(), text.replace(guard[0], "", 1)
    if hidden := _HIDDEN.search(text):
        layout.hidden, text = hidden[1] or "yes", text[: hidden.start()] + text[hidden.end() :]
    text = _SIZE_OF_SHIELD.sub(r"Equipment: \1 shield", text.strip())
    text = _BURDEN_FIRST.sub(r"Encumbrance \1", text)

    lowercase = not re.search(r"\b(?:ST|DX|Strength|Str)(?![a-z])", text)
    if not layout.name:
        start = _first_label(text, lowercase=lowercase)
        layout.name, text = text[:start].rstrip(" :;,.-("), text[start:]
    name = re.sub(r"(?i)^name\s?:|\[\d+( points)?\]\s*$", "", layout.name)
    layout.name = one_line(name.strip(" \t|")).removesuffix(":")
    text, asides = without_asides(text, layout.name)
    read_sections(layout, text, lowercase=lowercase)
    for aside in asides:
        layout.add_unrecognized(aside)
    return layout


def read_sections(layout: Layout, text: str, *, lowercase: bool = False) -> None:
    """Adds everything in a text to the layout. `lowercase` allows labels in lower case."""
    headings = [Heading(0, 0, "scores"), *headings_in(text)]
    ends = [heading.start for heading in headings[1:]] + [len(text)]
    for heading, end in zip(headings, ends, strict=True):
        body, resumed = text[heading.end : end], 0
        if heading.kind != "scores":
            resumed = _scores_resume(body, layout, heading.kind, lowercase=lowercase)
            _add_section(layout, heading, body[:resumed])
        _read_scores(layout, body[resumed:], lowercase=lowercase)


def starts_the_scores(line: str, next_line: str = "") -> bool:
    line = with_labels_apart(plain(f"{line}\n{next_line}").strip()).partition("\n")[0]
    scores = list(SCORE.finditer(line))
    listed = (label for label in LIST.finditer(line) if label[0].endswith(":"))
    return any(listed) or any(key_of(each) in ATTRIBUTES or each.start() == 0 for each in scores)


def _scores(text: str, *, lowercase: bool) -> Iterator[re.Match[str]]:
    """Yields the scores in a text, skipping prose ("per 2 turns") and details ("Mail (DR 4)")."""
    in_brackets = {
        position
        for each in re.finditer(r"\([^()]*\)", text)
        if sum(key_of(score) in ATTRIBUTES for score in SCORE.finditer(each[0])) < 2
        for position in range(*each.span())
    }
    for score in SCORE.finditer(text):
        bracketed = score.start() in in_brackets
        prose = (
            not lowercase and score[0][0].islower() and not _ENDS_A_SCORE.match(text, score.end())
        )
        if not (bracketed or prose or _is_a_skill_level(score)):
            yield score


def _is_a_skill_level(score: re.Match[str]) -> bool:
    """Returns whether a match is the "DX+2" of "Sword DX+2"."""
    before = score.string[max(0, score.start() - 30) : score.start()]
    word = re.search(r"(\w+) $", before) if score[0].startswith("DX+") else None
    return word is not None and is_combat_skill(word[1])


def _first_label(text: str, *, lowercase: bool) -> int:
    starts = [
        score.start()
        for score in _scores(text, lowercase=lowercase)
        if key_of(score) in ATTRIBUTES or text[: score.start()][-1:] in ("", "\n")
    ]
    starts += [label.start() for label in LIST.finditer(text)]
    return min(starts, default=len(text))


def _scores_resume(body: str, layout: Layout, kind: str, *, lowercase: bool) -> int:
    """Returns where new scores begin after a list, an attack or a remark, or else its length."""
    outside = outside_brackets(body)
    for score in _scores(body, lowercase=lowercase):
        before, key = outside[: score.start()], key_of(score)
        new_line = before.endswith("\n") and before.rstrip()[-1:] not in ("", ",")
        new_sentence = before.rstrip().endswith(".")
        if key in layout.scores or key in OF_AN_ATTACK or not (new_line or new_sentence):
            continue
        if kind in LISTS:
            # "Mail Shirt. DR 4. $150, 16 lbs." is one entry.
            line = body[score.end() :].partition("\n")[0]
            bulleted = before.rpartition("\n")[0].endswith(";")
            detail = kind == "equipment" and not new_line and (bulleted or "$" in line)
            resumes = not (detail or before.rstrip().endswith(";"))
        else:
            # Attacks and notes speak of DR and Move in passing, and an attack has its own Parry.
            after = body[score.end() :]
            complete = _ENDS_A_SCORE.match(after) or SCORE.match(after.lstrip())
            resumes = bool(complete) and (new_line or kind != "attack" or key != "parry")
        if resumes:
            return score.start()
    return len(body)


def _end_of_attack(body: str) -> int:
    """Returns where an unlabeled list begins after an attack's text, or else the text's length."""
    for stop in re.finditer(
        r"(?:\.\s|(?<![,+])\n)(?=([^;,.\n]{1,60})(?:[;,.\n]|$))", outside_brackets(body)
    ):
        entry = body[stop.start(1) : stop.end(1)]
        listed = _list_for(entry) in ("skills", "traits") and not re.match(
            rf"(?i)(?:{COLUMN_WORDS})\b", entry
        )
        starts_anew = stop[0].startswith(".") or entry[0].isupper()
        if listed or (starts_anew and exact_equipment(entry)):
            return stop.end()
    return len(body)


def _add_section(layout: Layout, heading: Heading, body: str) -> None:
    flat = " ".join(body.split()).strip(" ;")
    if heading.kind == "attack":
        end = _end_of_attack(body)
        layout.add_attack(heading.name, heading.level, body[:end])
        _read_scores(layout, body[end:], lowercase=False)
    elif heading.kind == "unknown":
        # What follows on its own line stays with it, as in "Mounted: Move 8. Lance-14."
        line = body.partition("\n")[0]
        is_complete = line.strip(" ;") and not line.endswith((",", ";"))
        end = len(line) + _end_of_attack(body[len(line) :]) if is_complete else len(body)
        layout.add_unrecognized(f"{heading.name} {body[:end]}".strip(" \n;"))
        layout.add_unlabeled(body[end:])
    elif heading.kind == "notes":
        is_note = heading.name.casefold().startswith("note")
        layout.notes.append(flat if is_note else f"{heading.name} {flat}")
    else:
        if remark := re.search(r"\((.*)\)", heading.name):
            layout.unrecognized.append(
                layout.report.piece(remark[1], heading.name.partition(" (")[0])
            )
        layout.add_list(heading.kind, body)


def _read_scores(layout: Layout, text: str, *, lowercase: bool) -> None:
    position = 0
    for score in _scores(text, lowercase=lowercase):
        layout.add_unlabeled(text[position : score.start()])
        layout.add_score(key_of(score), label_of(score), score[key_of(score)])
        position = score.end()
    layout.add_unlabeled(text[position:])
