"""The numbers among a stat block's scores: attributes, HP, Speed and the like."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from passado.editions.fourth import derived
from passado.importers.imported import check_bounds
from passado.importers.statblock.labels import ATTRIBUTES, SCORE, key_for, key_of, label_of
from passado.importers.statblock.layout import Layout
from passado.importers.statblock.pieces import Piece
from passado.importers.statblock.weights import WEIGHT, pounds
from passado.model.sheet import Sheet
from passado.traits.strength import striking_st
from passado.wording import counted, number

NOT_GIVEN = re.compile(r"(?i)^(?:N/?A\b|None\b|No\b|-+(?! ?\d))")

_HAS_NONE = re.compile(r"(?i)N/?A\b|None\b")
_WHOLE = ("hp", "fp", "will", "per", "basic_move", "move", "size")
_DIGITS = r"\d+(?:,\d{3}(?!\d))*"
_NUMBER = (
    rf"(?P<number>[+-]? ?{_DIGITS}(?:[.,]\d+)?)"
    rf"(?: (?P<fraction>[13]/[24])\b|(?P<added>(?: ?\+ ?\d+)+)|-(?P<most>{_DIGITS}))?"
)
_FIRST, _SECOND = re.compile(rf"^{_NUMBER}"), re.compile(rf"(?i)(?<=\0) ?(?:/|of) ?{_NUMBER}")
_LEFT = re.compile(
    r"(?i)\((?:(?:now|current(?:ly)?|at|down to)[ :]+)+(-?\d{1,6})\)"
    r"|\((-?\d{1,6}) (?:left|now|remaining|current(?:ly)?)\)"
)
_FULL = re.compile(r"(?i)\((?:(?:max|full|normally|out of|of)[ :.]+)(\d{1,6})\)")
_ENCUMBRANCE = re.compile(r"(?i)^(?:(no(?:ne)?|0)|(light|1)|(medium|2)|(heavy|3)|(\S+ ?heavy|4))")
_FEET = re.compile(r"(?i)(?:(?<=\0)|^[\d.]+) ?(?:ft|feet)\b")
_YARDS = re.compile(r"(?i)(?<=\0) ?(?:y(?:ar)?ds?|hex(?:es)?|m|met(?:er|re)s)\b")
HEXES = re.compile(r"(?i)\b(\d{1,3})[ -]hex(?:es)?|\bhexes:? (\d{1,3})")
_NAMES = {"basic_speed": "Speed", "basic_move": "Basic Move", "size": "SM"}
_NAMES |= {key: key.title() for key in ("will", "per", "move", "dodge")}
_NAMES |= {key: key.upper() for key in (*ATTRIBUTES, "hp", "fp")}


@dataclass
class Scores:
    """The scores that a block prints, by the names of the sheet's fields."""

    whole: dict[str, int] = field(default_factory=dict)
    speed: float | None = None
    left: dict[str, int] = field(default_factory=dict)
    """What is left of "hp" and "fp"."""
    hexes: int | None = None


def read_scores(layout: Layout, *, third: bool) -> Scores:
    _add_bracketed_scores(layout)
    pieces, warnings, scores = layout.scores, layout.report.warnings, Scores()
    for key in (*ATTRIBUTES, *_WHOLE):
        if (value := _take_whole(pieces.get(key), _FIRST, warnings)) is not None:
            scores.whole[key] = value
    _read_move_units(scores, layout)
    # A Speed in feet is another game's, and says nothing of Basic Speed.
    if "basic_speed" in pieces and not _FEET.search(pieces["basic_speed"].text):
        scores.speed = _take_number(pieces["basic_speed"], _FIRST, warnings)
    if (
        third
        and "hp" not in scores.whole
        and (hp := _take_whole(pieces.get("ht"), _SECOND, warnings))
    ):
        scores.whole["hp"] = hp
    for pool in ("hp", "fp"):
        _read_pool(scores, pool, layout)
    if "fp" in pieces and _HAS_NONE.match(pieces["fp"].text):
        scores.whole["fp"] = 0
    _read_size(scores, layout, third=third)
    warnings += [
        f"{key.upper()} is not given; 10 is used." for key in ATTRIBUTES if key not in scores.whole
    ]
    _apply_modifiers(scores, layout, third=third)
    check_bounds(scores.whole)
    return scores


def _read_move_units(scores: Scores, layout: Layout) -> None:
    for key in sorted(scores.whole.keys() & {"move", "basic_move"}):
        piece = layout.scores[key]
        piece.take(_YARDS)
        if piece.take(_FEET):
            scores.whole[key] = yards = round(scores.whole[key] / 3)
            layout.report.warnings.append(
                f"{_NAMES[key]} {piece.text} is read as {counted(yards, 'yard')} a second."
            )


def _apply_modifiers(scores: Scores, layout: Layout, *, third: bool) -> None:
    """Applies changes such as "HP +4" to derived scores. A printed score already includes them."""
    st, dx, iq, ht = (scores.whole.get(key, 10) for key in ATTRIBUTES)
    bases = {"hp": ht if third else st, "fp": st if third else ht, "will": iq, "per": iq}
    for key, piece in sorted(layout.modifiers, key=lambda each: each[0] != "basic_speed"):
        speed = derived.basic_speed(dx, ht) if scores.speed is None else scores.speed
        key = "basic_move" if key == "move" else key
        base = {**bases, "basic_move": int(speed)}.get(key)
        if key == "basic_speed" and scores.speed is None:
            scores.speed = speed + (_take_number(piece, _FIRST, layout.report.warnings) or 0)
        elif base is not None and key not in scores.whole:
            scores.whole[key] = base + (_take_whole(piece, _FIRST, layout.report.warnings) or 0)


def with_printed_load(carried: float, st: int, layout: Layout) -> float:
    """Returns the pounds carried: the printed load, or enough for the printed encumbrance."""
    load = layout.scores.get("load")
    if load and (weight := load.take(WEIGHT)):
        return pounds(weight)
    if load and (bare := load.take(re.compile(r"^\d{1,6}$"))):
        return int(bare[0])
    piece, lift = layout.scores.get("encumbrance"), derived.basic_lift(st)
    if piece and (word := piece.take(_ENCUMBRANCE)):
        level = (word.lastindex or 1) - 1
        piece.take(re.compile(rf"\(-?{level}\)"))
        if derived.encumbrance(carried, lift) != level:
            return lift * derived.LOAD_LIMITS[level]
    return carried


def _add_bracketed_scores(layout: Layout) -> None:
    """Adds the scores that stand in another's brackets, as in "HT 12 (HP 15)"."""
    for piece in list(layout.scores.values()):
        remark = re.search(r"\((.*)\)$", piece.text)
        score = remark and SCORE.fullmatch(remark[1])
        if remark and score and key_of(score) not in layout.scores:
            layout.add_score(key_of(score), label_of(score), score[key_of(score)])
            piece.use(*remark.span())


def _read_pool(scores: Scores, pool: str, layout: Layout) -> None:
    """Reads current and full HP or FP from `8/12`, `8 of 12`, `12 (8 left)` or two labels."""
    warnings = layout.report.warnings
    for piece in filter(None, map(layout.scores.get, (pool, f"{pool}_left"))):
        is_full = piece is layout.scores.get(pool)
        first = scores.whole.get(pool) if is_full else _take_whole(piece, _FIRST, warnings)
        if first is None:
            continue
        second = _take_whole(piece, _SECOND, warnings)
        if second is None and (remark := piece.take(_LEFT) or piece.take(_FULL)):
            second = int(remark[remark.lastindex or 1])
        if second is not None:
            scores.left[pool], scores.whole[pool] = sorted((first, second))
        elif not is_full:
            scores.left[pool] = first


def _read_size(scores: Scores, layout: Layout, *, third: bool) -> None:
    """Reads SM and hexes. A bare "Size" is hexes in third edition, and SM in fourth."""
    for piece in filter(None, map(layout.scores.get, ("size", "hexes"))):
        if hexes := piece.take(HEXES):
            scores.hexes = int(hexes[1] or hexes[2])
    key = "hexes" if third else "size"
    if key not in scores.whole:
        size = _take_whole(layout.scores.get("hexes"), _FIRST, layout.report.warnings)
        if size is not None and third:
            scores.hexes = size
        elif size is not None:
            scores.whole["size"] = size
    for piece in (*layout.lists["traits"], *layout.unrecognized):
        if scores.hexes is None and (hexes := HEXES.search(piece.text)):
            scores.hexes = int(hexes[1] or hexes[2])
            if piece in layout.unrecognized:
                piece.use(*hexes.span())


def _take_number(piece: Piece, pattern: re.Pattern[str], warnings: list[str]) -> float | None:
    if piece.take(NOT_GIVEN) or not (match := piece.take(pattern)):
        return None
    value = _value(match["number"]) + float(Fraction(match["fraction"] or 0))
    value += sum(map(int, re.findall(r"\d+", match["added"] or "")))
    if match["most"]:
        value = (value + _value(match["most"])) // 2
        warnings.append(f"{piece.label} {piece.text} gives a span; {number(value)} is used.")
    return value


def _take_whole(piece: Piece | None, pattern: re.Pattern[str], warnings: list[str]) -> int | None:
    value = _take_number(piece, pattern, warnings) if piece else None
    if piece and value is not None and value % 1:
        warnings.append(f"{piece.label} {piece.text} is not whole; {int(value)} is used.")
    return None if value is None else int(value)


def _value(text: str) -> float:
    """Parses a number. A comma or a point before exactly three digits separates thousands."""
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))|(?<=^\d)\.(?=\d00$)(?<!^[4-9]\.)| ", "", text)
    return float(text.replace(",", "."))


def check_strength(sheet: Sheet, layout: Layout) -> None:
    """Marks printed Damage and Basic Lift as used if they are what the sheet's ST gives."""
    thrust, swing = str(sheet.thrust), str(derived.swing(striking_st(sheet)))
    expected = {"damage": f"{thrust}/{swing}", "thrust": thrust, "swing": swing}
    for key, dice in expected.items():
        if piece := layout.scores.get(key):
            piece.outcome = f"ST {sheet.st} gives {dice}"
            typed = re.sub(r"(?<=d)6| |thr?(?:ust)?|sw(?:ing)?", "", piece.text.lower())
            if typed == dice:
                piece.use()
    if piece := layout.scores.get("lift"):
        piece.outcome = f"ST {sheet.st} gives {number(sheet.basic_lift)} lb"
        weight = WEIGHT.fullmatch(piece.text) or WEIGHT.fullmatch(f"{piece.text} lb")
        if weight and abs(pounds(weight) - sheet.basic_lift) < 1:
            piece.use()


def record_outcomes(sheet: Sheet, layout: Layout) -> None:
    """Records each score's final value, for the note about any of its text that was unused."""
    labeled = [*layout.scores.items(), *layout.modifiers]
    for piece in layout.unrecognized:
        piece.outcome = "it is kept in the notes"
        labeled.append((key_for(re.split(r" ?[:=(\d]", piece.text)[0]) or "", piece))
    for key, piece in labeled:
        if key in _NAMES:
            if NOT_GIVEN.match(piece.text) and not (key == "fp" and _HAS_NONE.match(piece.text)):
                piece.restore(0, len(piece.text))
            piece.outcome = f"{_NAMES[key]} is {number(getattr(sheet, key))}"
