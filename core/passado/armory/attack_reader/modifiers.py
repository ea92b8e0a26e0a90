"""The enhancements and limitations of a trait that attacks, as GCS, GCA and the books name them."""

import re
from collections.abc import Callable
from functools import cache
from typing import Literal, cast

from passado.armory.attack_reader.facts import (
    COUNT,
    KIND,
    SIGNED,
    TIME,
    YARDS,
    Facts,
    attribute_of,
    count_in,
    kind_of,
    picked,
    plain,
    seconds_in,
    signed_in,
)
from passado.armory.attack_reader.phrases import Phrase, read_sentence
from passado.armory.notation import parse_reach
from passado.dice import Dice
from passado.model.attack_effects import MINUTE, STUN, Agent, Symptom
from passado.model.damage_kinds import COLD
from passado.traits.modifier_text import is_harmless, is_limited_after

FOLLOWS_OR_LINKS = re.compile(r"(?i)(follow[- ]?up|link(?:ed)?)\b[ :(\d]*(.*)")
"""Matches a Follow-Up or a Link, with whatever it says of the other attack."""

_SCORE = r"\b(HT|Will|ST|DX|IQ|Per)\b"
_TIMES = r"(?:x ?([1-9][\d,]{0,6})|([1-9][\d,]{0,6}) ?x)"
_WIDEST = 6
"""The most levels of Area Effect, which give a radius of 64 yards."""
_LEVEL_OF_NO_MODIFIER = 6
"""The level of GCS's Resistible at which the roll is against plain HT."""
_SENSES: dict[str, Agent] = {"vis": "sight", "sig": "sight", "hea": "hearing", "sme": "smell"}


def _times(text: str) -> int | None:
    found = re.search(_TIMES, text, re.IGNORECASE)
    return int((found[1] or found[2]).replace(",", "")) if found else None


def _area(found: re.Match[str]) -> Facts:
    stated = re.search(rf"(?i)\b([1-9]\d?)[- ]?{YARDS}", found.string)
    level = min(int(found[1] or 1), _WIDEST)
    return Facts(shape="area", yards=int(stated[1]) if stated else 2**level)


def _resistible(found: re.Match[str]) -> Facts | None:
    stated = re.search(rf"(?i){_SCORE} ?({SIGNED})?", found.string)
    if stated and "level" not in found.string:
        return Facts(resisted_by=attribute_of(stated[1]), modifier=signed_in(stated[2]))
    if not found[1]:
        return None
    return Facts(resisted_by="HT", modifier=int(found[1]) - _LEVEL_OF_NO_MODIFIER)


def _cyclic(found: re.Match[str]) -> Facts | None:
    """Returns the cycles. A level counts those after the first, since each of them is paid for."""
    interval = re.search(rf"(?i)\b{TIME}", found.string)
    stated = re.search(rf"(?i)\b({COUNT}) cycles", found.string)
    if not interval or not (stated or found[1]):
        return None
    cycles = count_in(stated[1]) if stated else int(found[1]) + 1
    return Facts(interval=seconds_in(interval[0]), cycles=cycles)


def _malediction(found: re.Match[str]) -> Facts:
    words = found.string.lower()
    level = int(found[1] or (3 if "long" in words else 2 if "table" in words else 1))
    return Facts(malediction=cast(Literal[1, 2, 3], level))


def _range(found: re.Match[str]) -> Facts | None:
    words = found.string.lower()
    half = re.search(r"1/2 ?d", words)
    words = re.sub(r"1/2 ?d", "", words)
    divisor = re.search(r"/ ?([1-9]\d?)\b|([1-9]\d?) range divisor", words)
    times: float | None = _times(words)
    if divisor:
        times = 1 / int(divisor[1] or divisor[2])
    if times is None:
        return None
    if half:
        return Facts(times_half_range=times)
    if "max" in words:
        return Facts(times_max_range=times)
    return Facts(times_half_range=times, times_max_range=times)


def _melee(found: re.Match[str]) -> Facts:
    stated = re.search(r"(?i)reach:? ?([C\d](?: ?[,-] ?\d)*)", found.string)
    no_parry = "cannot parry" in found.string.lower()
    return Facts(reach=parse_reach(stated[1] if stated else "C") or (0,), no_parry=no_parry)


def _extended(found: re.Match[str]) -> Facts | None:
    times = _times(found.string)
    return Facts(unit=times * MINUTE) if times else None


def _side_effect(found: re.Match[str]) -> Facts | None:
    # Here "DX-2" is the penalty, since a side effect is always resisted by HT.
    clauses = read_sentence(re.sub(r"\b(ST|DX|IQ)(-\d)", r"\2 \1", f"side effect {found[1]}"), ())
    return clauses[0] if clauses and not clauses[1:] else None


def _symptom(found: re.Match[str]) -> Facts | None:
    clauses = read_sentence(found[3], ())
    if not clauses or clauses[1:] or clauses[0].keys() - {"kinds", "penalties"}:
        return None
    if STUN in clauses[0].get("kinds", ()):
        return None
    suffers = picked(clauses[0], "kinds", "penalties")
    return Facts(symptom=Symptom(share=int(found[1]), parts=int(found[2]), **suffers))


_PLAYED: tuple[Phrase, ...] = (
    (r"symptoms?\W+([12])/([23]) HP[,:;] ?(.*)", _symptom),
    (r"takes extra time(?:\W+([1-5]))?$", lambda m: Facts(readies=2 ** (int(m[1] or 1) - 1))),
    (r"(?:dangerous )?trigger\W+(?:on )?death\W*$", lambda m: Facts(on_death=True)),
    (
        r"uncontrollable|unconscious only|reduced range: point blank",
        lambda m: Facts(involuntary=True),
    ),
    (
        r"accessibility\W+((?:only|not) (?:on|against|vs\.?) (?!.*material).{1,60})",
        lambda m: Facts(victims=m[1]),
    ),
    (
        r"environmental\W+(.{1,60})"
        r"|accessibility\W+((?:only|not) (?:in|at|by|under|when|while)\b.{1,60})",
        lambda m: Facts(only=(m[1] or m[2]).lower()),
    ),
    (r"cone\D{0,12}([1-9]\d?)\b", lambda m: Facts(shape="cone", yards=int(m[1]))),
    (r"(?:HT[:,] )?area effect(?: (\d)\b)?", _area),
    (r"emanation", lambda m: Facts(emanation=True)),
    (r"selective area", lambda m: Facts(selective=True)),
    (r"persistent\W*$", lambda m: Facts(persistent=True)),
    (r"jet\b", lambda m: Facts(jet=True)),
    (r"aura\b", lambda m: Facts(aura=True)),
    (r"malediction(?:\W+([123])\b(?! ?/))?", _malediction),
    (r"blockable", lambda m: Facts(blockable=True)),
    (r"double knockback", lambda m: Facts(knockback=2)),
    (r"no knockback", lambda m: Facts(knockback=0)),
    (r"no wounding", lambda m: Facts(wounds=False)),
    (r"no blunt trauma", lambda m: Facts(blunt_trauma=False)),
    (
        r"(?:cosmic|armou?r divisor)\W+(?:ignores? (?:all )?DR|irresistible)|ignores? DR",
        lambda m: Facts(ignores_dr=True),
    ),
    (
        r"armou?r divisor(?: \d+:)?\W+(\d{1,3}(?:\.\d+)?)",
        lambda m: Facts(divisor=float(m[1]) or 1),
    ),
    (r"explosi(?:on|ve)(?: 1)?(?::|$)", lambda m: Facts(explosive=True)),
    (r"fragmentation\W+([1-9])d?\b", lambda m: Facts(fragments=Dice(int(m[1])))),
    (r"(blood|contact|respiratory) agent", lambda m: Facts(agent=cast(Agent, m[1].lower()))),
    (
        r"(?:sense.based\W+)?(vision|sight|hearing|smell)(?:.based|\)?$)",
        lambda m: Facts(agent=_SENSES[m[1][:3].lower()]),
    ),
    (r"resist[ia]ble(?: (\d{1,2})\b)?", _resistible),
    (rf"based on {_SCORE}(?!.*own roll)", lambda m: Facts(resisted_by=attribute_of(m[1]))),
    (r"cyclic(?: (\d{1,3})(?=:))?", _cyclic),
    (rf"onset\W+({TIME})(?!.*exposure)", lambda m: Facts(onset=seconds_in(m[1]))),
    (rf"takes recharge(?: \d:)?\W+({TIME})", lambda m: Facts(recharge=seconds_in(m[1]))),
    (
        rf"limit(?:ed uses?)?(?: \d+:)?\W+({COUNT})(?: times| uses?)? ?(?:/|per |a )day\W*$",
        lambda m: Facts(uses=count_in(m[1])),
    ),
    (
        r"costs fatigue(?:\W+([1-9]\d?))?(?!.*(?:second|minute))",
        lambda m: Facts(fp=int(m[1] or 1)),
    ),
    (r"side effect\b\W*(.*)", _side_effect),
    (
        rf"(?:(?:incapacitating|irritating|mortal)(?: condition)?\W+|irritant\W+|incapacitation\W+"
        rf"|disadvantage\W+(?=blind))?({KIND})(?::|\)?$)",
        lambda m: Facts(kinds=(kind_of(m[1]),)),
    ),
    (
        r"(?:attribute penalty\W+)?(ST|DX|IQ|HT)(?: penalty\W+| ?-)([1-9]\d?)\b",
        lambda m: Facts(penalties=((m[1].upper(), -int(m[2])),)),
    ),
    (
        r"attribute penalty\W+([1-9]\d?) (?:to )?(ST|DX|IQ|HT)\b",
        lambda m: Facts(penalties=((m[2].upper(), -int(m[1])),)),
    ),
    (rf"extended duration|{_TIMES} duration", _extended),
    (r"reduced duration\W+(?:x ?)?1/([1-9]\d?)", lambda m: Facts(unit=max(1, MINUTE // int(m[1])))),
    (r"fixed duration", lambda m: Facts(fixed_duration=True)),
    (r"hazard\W+freezing", lambda m: Facts(made_of=(COLD,))),
    (r"nuisance effect\W+dangerous to be parried", lambda m: Facts(as_weapon=False)),
    (r"one.shot", lambda m: Facts(layers=False)),
    (r"unbreakable", lambda m: Facts(breakable=False)),
    (r"no DR$", lambda m: Facts(bare=True)),
    (r"accelerated healing", lambda m: Facts(heals_per=1)),
    (r"heals FP", lambda m: Facts(heals_fp=True)),
    (r"melee attack", _melee),
    (r"cannot parry", lambda m: Facts(no_parry=True)),
    (
        r"(?:(in)?accurate)\W+(\d{1,2})",
        lambda m: Facts(accuracy=-int(m[2]) if m[1] else int(m[2])),
    ),
    (r"rapid fire\W+(?:RoF )?([1-9]\d{0,2})\b", lambda m: Facts(rate=int(m[1]))),
    (rf"(?:{_TIMES} )?(?:increased|reduced) (?:max(?:imum)? |1/2 ?D ?)?(?:range|(?<=D))", _range),
    (
        r"always on|(?:no|low) signature|variable(?!: area)|underwater$|selective effect|surge$"
        r"|alternat(?:iv)?e (?:attack|ability)",
        lambda m: Facts(),
    ),
)
_IN_THE_LINE = re.compile(
    r"(?i)(?:long|clumsy|weak|single|impaling|cutting|crushing|piercing|muscle.powered|ST.based)\b"
    r"|.*\breach bonus|(?:(?:reduced|decreased|increased) )?damage\W*\d"
    r"|.{0,6}(?:increased|reduced) .*range(?!: point blank)|rapid fire|extra recoil"
)
"""Modifiers that only change the columns of an attack that the file lists."""


@cache
def _rules() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], Facts | None]]]:
    return [(re.compile(pattern, re.IGNORECASE), meaning) for pattern, meaning in _PLAYED]


def read_modifier(modifier: str, *, listed: bool) -> Facts | None:
    """Returns what a modifier says, or None if it cannot be played.

    `listed` is whether the file gives the attack a line, whose columns include some modifiers.
    """
    modifier = re.sub(r"[ ,:(]*[+-]\d{1,4}%\)?", "", plain(modifier))
    modifier = re.sub(r"(?i)^damage modifier\W+", "", modifier)
    if listed and _IN_THE_LINE.match(modifier):
        return Facts()
    for pattern, meaning in _rules():
        if found := pattern.match(modifier):
            return None if is_limited_after(found) else meaning(found)
    return Facts() if not modifier or is_harmless(modifier) else None
