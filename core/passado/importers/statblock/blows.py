"""Parses an attack's text, such as `sw+1 cut or thr+2 imp. Reach 1, 2*.`"""

import re
from bisect import bisect
from dataclasses import dataclass, field

from passado.armory.notation import (
    PRINTED_COLUMNS,
    PRINTED_REACH,
    TYPE_PATTERN,
    damage_type,
    parse_damage,
)
from passado.dice import MOST_DICE, Dice
from passado.editions.fourth import derived
from passado.importers.statblock.cleaning import outside_brackets
from passado.importers.statblock.pieces import Piece

_EVERYDAY_TYPES = {
    "slashing": "cut",
    "bludgeoning": "cr",
    "blunt": "cr",
    "pierce": "pi",
    "fire": "burn",
    "acid": "cor",
    "poison": "tox",
}
_TYPE = f"(?:{TYPE_PATTERN}|{'|'.join(_EVERYDAY_TYPES)})(?![a-z])".replace("\\ ", r"\s")
_ADD = r"\s?[+-]\s?\d{1,4}(?![\d.]?\d|d)"
_DIVISOR = r"\(\d{1,3}(?:\.\d+)?\)"
_ROLLED = rf"\d{{1,3}}d6?(?!\d)(?:{_ADD})*(?:\s?[x*]\s?\d{{1,4}})?"
_MUSCLE = (
    rf"(?:sw(?:ing)?|thr(?:ust)?)(?:(?:\s?\+\s?\dd6?)?(?:{_ADD})+|\s?\+\s?\dd6?"
    rf"|(?=\s?(?:{_DIVISOR})?[\s/]?{_TYPE}))"
)
_FLAT = rf"\d{{1,4}}(?=(?:\s?{_DIVISOR})?\s(?:(?:points?|pts?)\s(?:of\s)?)?{_TYPE})"

ROLLED_DAMAGE = rf"(?<![\w\[])(?:{_MUSCLE}|{_ROLLED})"
TYPED_DAMAGE = rf"{ROLLED_DAMAGE}\s?(?:{_DIVISOR})?\s?(?:\[[^\]]{{0,20}}\])?[\s/]?{_TYPE}"
USAGES = (
    r"swing(?:ing)?|swung|sw|thrust(?:ing)?|thr|thrown?|ranged|melee"
    r"|(?:one|two|[12])[- ]hand(?:ed|s)?"
)
COLUMN_WORDS = (
    r"reach|range|ranged|acc(?:uracy)?|rof|shots|bulk|rcl|recoil|1/2D|max|SS|malf|fuse|min\.? ?ST"
    rf"|follow[- ]?up|linked|side effect|recharge|damage|dmg|skill|{USAGES}"
)

_DAMAGE = re.compile(
    rf"(?i)(?:\b(?P<before>{_TYPE}):? )?(?<![\w\[+.$-])(?P<amount>{_MUSCLE}|{_ROLLED}|{_FLAT})"
    rf"(?: ?(?P<divisor>{_DIVISOR}))?(?: ?\[(?P<fragments>{_ROLLED})(?: cut)?\])?"
    rf"(?P<worked> ?\({_ROLLED}\))?(?: (?:points?|pts?)(?: of)?)?"
    rf"(?:[ /]?\(?(?P<type>{_TYPE})(?P<explodes> ex(?:p|plosion|plosive)?\b)?"
    rf"(?: ?\[(?P<later>{_ROLLED})(?: cut)?\])?)?"
)
_DAMAGE_WORD = re.compile(r"(?i)\b(?:damage|dmg)\b")
_DAMAGE_LABEL = re.compile(r"(?i)(?<=\0 )(?:damage|dmg)\b|\b(?:damage|dmg)(?=:? ?\0)")
_USAGE = re.compile(rf"(?i)\b(?:{USAGES})\b")
_LONE_USAGE = re.compile(rf"(?i)(?:^|(?<=[.;,(\0])) ?({USAGES})(?= ?(?:[.;,)\0]|$))")
_FOLLOW_UP = re.compile(r"(?i)\+|&|\b(?:follow|f/u|link|plus\b|then\b|and\b|with\b|if\b)")
_FOLLOW_UP_TYPES = ("tox", "burn", "cor", "fat")
_HALF_RANGE = re.compile(r"(?i)(?<!\w)1/2D:? ?(\d{1,3}(?:,?\d{3})?)\b")
_PARRY = re.compile(r"(?i)\bparry:? ?(?:([+-]?\d{1,2}) ?([FU]{0,2})\b|no(?:ne)?\b)|\bno parry\b")
_STRENGTH = re.compile(
    r"(?i)(?:\bmin(?:imum|\.)? ?|\brated |(?<![\w-])(?<!binding )(?<!binding, ))"
    r"ST:? ?(\d{1,3}(?-i:[BM])?)\b([†‡]?)"
)
_LEVEL = r"(\d{1,2}|DX(?: ?[+-] ?\d)?)"
_SKILL = re.compile(
    rf"(?i)(?:\b(?:at|with) )?\b(?:skill|level|to hit)[ :=-]*{_LEVEL}\b"
    rf"|^[\0 :,(@-]*{_LEVEL}(?:[,;):]|\.?$| (?=\(?(?:\d+d|sw|thr)))"
)
_BRACKETED = re.compile(rf"(?i)^(?:skill[ :-]*)?{_LEVEL}(?![\dd])")
_BRACKETED_NUMBER = re.compile(r"(?i)^(?:skill[ :-]*)?(\d{1,2})(?![\dd])")
_SNAP = re.compile(r"\bSS:? ?(\d{1,2})\b")


@dataclass
class ListedDamage:
    """One of an attack's damages, with the columns that go with it."""

    amount: str = ""
    """Such as "2d+1" or "sw+1". Empty if the text gives no damage."""
    type: str | None = None
    divisor: float = 1
    explosive: bool = False
    fragments: Dice | None = None
    usage: str = ""
    skill: int | None = None
    """Its own skill, if that is not the whole attack's."""
    reach: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    """A missile's columns, by the keywords of `ranged`."""

    @property
    def muscle(self) -> str:
        """The base of damage that depends on ST, "sw" or "thr". Empty for any other."""
        return next((base for base in ("sw", "thr") if self.amount.startswith(base)), "")

    def dice(self, st: int) -> Dice:
        return _dice(self.amount, st)


@dataclass
class Printed:
    blows: list[ListedDamage]
    """The damages that the attack offers. There is always at least one."""
    skill: int | None = None
    parry: str | None = None
    """A score or a modifier, with any F or U. Empty if it cannot parry."""
    strength: str = ""
    snap: int = 0
    effects: str = ""
    """The words about its damage, if they say more than is rolled."""
    unread: str = ""
    """The line's text, with all that was used for the fields above blanked out."""


def read_attack(piece: Piece, bracket: Piece | None, dx: int) -> Printed:
    """Returns all that the rules can play of an attack's text and of the bracket before it."""
    skills = piece.take_all(_SKILL)
    parry, strength, snap = map(piece.take, (_PARRY, _STRENGTH, _SNAP))
    half = piece.take(_HALF_RANGE)
    columns = [
        (key, match)
        for key, pattern in {"reach": PRINTED_REACH, **PRINTED_COLUMNS}.items()
        for match in piece.take_all(pattern)
    ]
    damages = _damages(piece)
    blows = [blow for _, blow in damages] or [ListedDamage()]
    starts = [start for start, _ in damages]
    _share_columns(piece, blows, starts, columns)
    # Before an effect with no dice, a bracket such as "(DX-2)" says how it is resisted.
    is_an_effect = not damages and piece.unused()
    level = bracket.take(_BRACKETED_NUMBER if is_an_effect else _BRACKETED) if bracket else None
    skill = _level(level[1], dx) if level else None
    for match in skills:
        value, index = _level(match[1] or match[2], dx), bisect(starts, match.start()) - 1
        if skill is None:
            skill = value
        elif index > 0 and blows[index].skill is None:
            blows[index].skill = value
        elif value != skill:
            piece.restore(*match.span())
    for blow in blows:
        if half and "/" not in blow.columns.get("yards", "/"):
            blow.columns["yards"] = f"{half[1]}/{blow.columns['yards']}"
    if half and not any("yards" in blow.columns for blow in blows):
        piece.restore(*half.span())
    if not blows[0].usage and (usage := piece.take(_LONE_USAGE)):
        blows[0].usage = usage[1]
    return Printed(
        blows,
        skill=skill,
        parry=f"{parry[1] or ''}{parry[2] or ''}".upper() if parry else None,
        strength=strength[1] + strength[2] if strength else "",
        snap=int(snap[1]) if snap else 0,
        effects=_effects(piece, damages[0][0]) if damages else "",
        unread=piece.rest,
    )


def _level(text: str, dx: int) -> int:
    """Returns the skill that "14" or "DX+2" stands for."""
    return int(text) if text.isdecimal() else dx + int(text[2:].replace(" ", "") or 0)


def _dice(amount: str, st: int) -> Dice:
    terms, _, times = amount.replace("*", "x").partition("x")
    base = {"s": derived.swing(st), "t": derived.thrust(st)}.get(terms[:1], Dice(0))
    count, adds = base.count, base.adds
    for number, die in re.findall(r"([+-]?\d+)(d6?)?", terms):
        count, adds = (count + int(number), adds) if die else (count, adds + int(number))
    return Dice(count, adds, int(times or 1) or 1)


def _damages(piece: Piece) -> list[tuple[int, ListedDamage]]:
    """Takes the first damage and its alternatives, and returns each with where its text begins."""
    damages: list[tuple[int, ListedDamage]] = []
    end = 0
    for match in _DAMAGE.finditer(piece.rest):
        blow = _blow(match)
        gap = _DAMAGE_WORD.sub("", piece.rest[end : match.start()]).replace("\0", "")
        after = _DAMAGE_WORD.sub("", piece.rest[match.end() :]).lstrip(" ")
        ends_cleanly = not re.match(r"(?i)(?!or\b)[a-z]", after) or bool(_USAGE.match(after))
        if not (blow.type or ends_cleanly) or blow.dice(10).count > MOST_DICE:
            continue
        if damages and not _is_alternative(piece, match, gap, blow):
            break
        if not damages and not _is_attack_damage(gap, blow):
            continue
        blow.usage = _usage(piece, end, match, first=not damages)
        piece.use(*match.span())
        if match["worked"]:
            piece.restore(*match.span("worked"))
        opening = re.search(r"(?i)\bor\b[^\0]*$", piece.rest[end : match.start()])
        damages.append((end + opening.start() if opening else match.start(), blow))
        end = match.end()
    if damages:
        piece.take(_DAMAGE_LABEL)
    return damages


def _blow(match: re.Match[str]) -> ListedDamage:
    word = " ".join((match["type"] or match["before"] or "").lower().split())
    fragments = parse_damage(f"{match['fragments'] or match['later']} cut")[0]
    return ListedDamage(
        amount="".join(match["amount"].lower().split()),
        type=_EVERYDAY_TYPES.get(word) or damage_type(word),
        divisor=float((match["divisor"] or "1").strip("()")) or 1,
        explosive=bool(match["explodes"] or fragments),
        fragments=fragments.dice if fragments else None,
    )


def _is_attack_damage(gap: str, blow: ListedDamage) -> bool:
    """Returns whether the first dice in a text are the damage, and not a cost or a duration."""
    lead = re.split(r"\.(?!\d)", gap)
    if not re.search(r"\w", _USAGE.sub("", lead[-1])):
        return True
    in_first_sentence = not any(re.search(r"\w", sentence) for sentence in lead[:-1])
    rolled = not blow.amount.isdecimal()
    return bool(blow.type) and rolled and in_first_sentence and not _FOLLOW_UP.search(gap)


def _is_alternative(piece: Piece, match: re.Match[str], gap: str, blow: ListedDamage) -> bool:
    called_a_follow_up = re.match(r"(?i)[ (]*(?:follow|link)", piece.rest[match.end() :])
    if called_a_follow_up or _FOLLOW_UP.search(gap):
        return False
    offered = re.search(r"(?i)\bor\b", outside_brackets(piece.text)[: match.start()][-len(gap) :])
    words = re.findall(r"[^\W_]+", _USAGE.sub("", re.sub(r"(?i)\bor\b", "", gap)))
    if re.search(r"(?i)\bor\b", gap) and (offered or not words) and "(or" not in gap.lower():
        return len(words) <= 3
    return not words and "(" not in gap and blow.type not in (None, *_FOLLOW_UP_TYPES)


def _usage(piece: Piece, start: int, damage: re.Match[str], *, first: bool) -> str:
    """Takes the words that name a damage, as in "swing 2d cut" or "or Spear (1d imp)"."""
    named = r"\b[^\W\d_][\w' -]{0,30}?(?= ?\($)" if first else r"(?<=\bor )[^\W\d_][\w' -]{0,30}"
    before = re.compile(rf"(?i)(?:\b(?:{USAGES})|{named})(?=[ :(]*(?:for |damage:? )?$)")
    after = re.compile(rf"(?i) \(?(?:when |if )?({USAGES})\b(?![ :]*(?:\d|[+-]|sw|thr))")
    if found := before.search(piece.rest, start, damage.start()):
        piece.use(found.start(), damage.start())
        return found[0].strip()
    if found := after.match(piece.rest, damage.end()):
        piece.use(*found.span())
        return found[1]
    return ""


def _share_columns(
    piece: Piece,
    blows: list[ListedDamage],
    starts: list[int],
    columns: list[tuple[str, re.Match[str]]],
) -> None:
    """Gives each column to the damage that it follows, and to any damage that has none."""
    own: list[dict[str, str]] = [{} for _ in blows]
    for key, match in columns:
        index = max((n for n, start in enumerate(starts) if start <= match.start()), default=0)
        if key in own[index]:
            piece.restore(*match.span())
        own[index].setdefault(key, match[1])
    for index, blow in enumerate(blows):
        shared = dict(next(filter(None, (*own[index:], *reversed(own[:index]))), {}))
        thrown = blow.usage.lower().startswith(("throw", "ranged"))
        others_thrown = any(each.usage.lower().startswith(("throw", "ranged")) for each in blows)
        reach = shared.pop("reach", "") or next((c["reach"] for c in own if "reach" in c), "")
        blow.columns = {} if others_thrown and not thrown else shared
        own_range_only = bool(own[index]) and "reach" not in own[index] and bool(blow.columns)
        blow.reach = "" if thrown or own_range_only else reach


def _effects(piece: Piece, start: int) -> str:
    """Returns the sentence of the damage and its follow-up if any of it is unused, or else ""."""
    ends = [stop.start() for stop in re.finditer(r"\.(?!\d)|$", piece.text) if stop.start() > start]
    follow_up = re.search(r"(?i)\b(?:follow|linked|venom|poison)", piece.rest)
    end = next((end for end in ends if not follow_up or end > follow_up.start()), None)
    return piece.text[start:end].strip(" ;,") if piece.unused(start, end) else ""
