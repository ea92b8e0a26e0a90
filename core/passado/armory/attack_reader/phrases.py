"""The common wordings of damage text and usage notes."""

import re
from collections.abc import Callable, Collection
from functools import cache
from typing import Literal, cast

from passado.armory.attack_reader.facts import (
    COUNT,
    KIND,
    SIGNED,
    TIME,
    UNIT,
    YARDS,
    Facts,
    attribute_of,
    count_in,
    kind_of,
    merged,
    plain,
    seconds_in,
    signed_in,
)
from passado.armory.notation import TYPE_PATTERN, damage_type
from passado.dice import Dice
from passado.model.attack_effects import Agent, Symptom
from passado.model.damage_kinds import ENERGIES, MATERIALS, kinds_named

_DICE = r"(?<![\w.])\d{1,2}d6?(?:[+-]\d{1,3}(?![\dd]))?(?:x\d{1,3})?(?![a-z\d])"
_EVERYDAY_TYPES = {"fire": "burn", "acid": "cor", "poison": "tox", "venom": "tox", "fp": "fat"}
_TYPE = rf"(?:{TYPE_PATTERN}|{'|'.join(_EVERYDAY_TYPES)})(?![a-z])"
_AMOUNT = rf"{_DICE}|(?<![\w.+-])\d{{1,3}}(?= (?:points? (?:of )?)?(?:{_TYPE}|injury|damage))"
_HARM = rf"(?: (?:{_TYPE}|injury|damage))*"
_SCORE = r"\b(?:HT|DX|ST|IQ|(?-i:Will|Per)|will(?= ?[+-]\d| roll| to resist| or\b))\b"
_SUCCESS = r"(?:with|on|after|given|if) (?:an? )?(?:success(?:ful)?|resisted|made)\b"
_FOLLOW_UP = r"\b(?:follow[- ]?up|f/u)\b"
_MARKER = rf"{_FOLLOW_UP}|\blink(?:ed)?\b"
_ASKS_FOR_A_ROLL = re.compile(
    r"(?i)\b(?:roll\w*|resist\w*|or|vst?|aff\w*|negates?|half|halves|saves?|success\w*)\b"
)

Phrase = tuple[str, Callable[[re.Match[str]], Facts | None]]
"""A pattern, and what a match says. None means that it cannot be played."""


def _damage(found: re.Match[str]) -> Facts:
    facts = Facts(dice=Dice.parse(found["amount"]))
    word = (found["type"] or "").lower()
    if kind := _EVERYDAY_TYPES.get(word) or damage_type(word):
        facts["type"] = kind
    if found["divisor"]:
        facts["divisor"] = float(found["divisor"]) or 1
    return facts


def _repeats(found: re.Match[str]) -> Facts | None:
    interval, lasting = seconds_in(found[1]), seconds_in(found[2])
    return None if lasting % interval else Facts(interval=interval, cycles=lasting // interval)


def _resistance(found: re.Match[str]) -> Facts:
    facts = Facts(resisted_by=attribute_of(found[1]))
    if found[2]:
        facts["modifier"] = signed_in(found[2])
    if found[3]:
        facts["divisor"] = float(found[3]) or 1
    return facts


_LIMITS: tuple[Phrase, ...] = (
    (
        rf"\bcosts?:? ({COUNT}) ?(?:FP|fatigue(?: points?)?)\b(?: (?:per|a|each) use| to use)?"
        rf"|\b({COUNT}) ?FP (?:per|a|each) use",
        lambda m: Facts(fp=count_in(m[1] or m[2])),
    ),
    (
        rf"\b({TIME}) (?:(?:to )?recharge|cooldown|between uses)"
        rf"|\brecharges?:? (?:time |in |of |after )?({TIME})",
        lambda m: Facts(recharge=seconds_in(m[1] or m[2])),
    ),
    (
        rf"\b(?:usable )?({COUNT}|[1-9]x)(?: times| uses?)? ?(?:/|per |a )day\b",
        lambda m: Facts(uses=count_in(m[1].removesuffix("x") if m[1][0].isdigit() else m[1])),
    ),
)

_HOLDS: tuple[Phrase, ...] = (
    (
        r"\b(?:successful (?:hit|bite) )?(?:counts as|is also|acts as) an? grapple\b|\bgrapples\b"
        r"(?! the)",
        lambda m: Facts(grapples=True),
    ),
    (
        r"\beven if (?:it |no damage )?(?:does(?:n't| not) |fails to )?penetrates? DR\b",
        lambda m: Facts(),
    ),
    (
        r"\b(?:roll )?damage (?:each|every) (?:turn|second) as a free action\b",
        lambda m: Facts(worries_freely=True),
    ),
    (r"\bworr(?:y|ies)\b|\buntil (?:the victim|he|it) \w+ free\b", lambda m: Facts(grapples=True)),
    (
        r"\b(?:each|every|per) (?:turn|second) (?:thereafter|while (?:held|grappled|it holds on))",
        lambda m: Facts(while_held=True),
    ),
    (r"\bbinding,? (?:ST )?([1-9]\d{0,2})\b", lambda m: Facts(binding=int(m[1]))),
    (r"\bdrains? 1 HP \+ 1/level per second", lambda m: Facts()),
    (
        r"\b(?:drains?|leech(?:es)?) ([1-9]\d?) HP(?: (?:per|a|each) (?:second|turn))?",
        lambda m: Facts(drain=int(m[1])),
    ),
    (
        r"\bfor every ([1-9]) HP (?:stolen|drained), (?:you|it) heals? 1 HP"
        r"( or 1 FP(?: \(your choice\))?)?",
        lambda m: Facts(heals_per=int(m[1]), heals_fp=bool(m[2])),
    ),
    (r"\bheals? (?:the \w+ |it(?:self)? )?([1-9]\d?) HP", lambda m: Facts(heals=int(m[1]))),
    (r"\bdrain can be maintained (?:if|while) [\w ,]{0,60}holds on$", lambda m: Facts()),
    # The rest of the standard description of a Vampiric Bite.
    (r"^also lets you bite in combat without feeding$|^add teeth .* for free$", lambda m: Facts()),
)

_CIRCUMSTANCES: tuple[Phrase, ...] = (
    (
        r"\b(?:(?:up)?on (?:its )?death|when (?:it dies|killed|slain))\b",
        lambda m: Facts(on_death=True),
    ),
    (r"\bexplo(?:sion|sive|des)\b", lambda m: Facts(explosive=True)),
    (
        rf"({_DICE}) (?:cut(?:ting)? )?frag(?:mentation|ments)?\b",
        lambda m: Facts(fragments=Dice.parse(m[1])),
    ),
    (
        rf"\bloses? more than (?:HP/([23])|(half)(?: (?:of )?(?:its|his|their))? HP)"
        rf"(?: to cumulative \w+ damage)? (?:is|becomes) ({KIND}) until (?:fully )?healed",
        lambda m: Facts(symptom=Symptom(share=1, parts=int(m[1] or 2), kinds=(kind_of(m[3]),))),
    ),
    (r"\bpenetrates (?:armou?r|DR) in DR seconds\b", lambda m: Facts(seeps=True)),
    (
        r"\b(?:initial )?slam with the \w+ (?:inflicts|does) the same damage at Move 1-\d+",
        lambda m: Facts(),
    ),
    (
        rf"({_DICE}) (?:{_TYPE} )?at Move ([1-9]\d?)(?:-\d+|\+)",
        lambda m: Facts(charges=((int(m[2]), Dice.parse(m[1])),)),
    ),
    (
        r"\bwhenever (?:it|the [\w ]{1,30}?) touches anyone or is touched\b",
        lambda m: Facts(aura=True),
    ),
    (
        r"^(?:it|the [\w ]{1,30}?) can switch (?:it|this(?: effect)?) off$",
        lambda m: Facts(aura=True),
    ),
    (
        r"\b(?:apply )?(?:distance|range) penalties from the Size (?:&|and) Speed/Range Table",
        lambda m: Facts(malediction=2),
    ),
    (r"^only (?:works )?for (\w+)$", lambda m: Facts(only=m[0].lower())),
)

_SHAPES: tuple[Phrase, ...] = (
    (
        rf"\b([1-9]\d?)[- ]{YARDS}[- ]wide(?: (?:by|x|and) ([1-9]\d?)[- ]{YARDS}[- ]long)? cone\b",
        lambda m: _cone(m[1], m[2]),
    ),
    (
        rf"\bcone,?:? \(?([1-9]\d?)[- ]{YARDS} wide(?:,? (?:by |x |and )?([1-9]\d?) {YARDS} long)?",
        lambda m: _cone(m[1], m[2]),
    ),
    (rf"\b([1-9]\d?)[- ]{YARDS} cone\b", lambda m: Facts(cone_of=int(m[1]))),
    (
        rf"\b({COUNT})[- ]{YARDS}[- ]radius\b|\b(?:radius|area(?: effect)?),?:? \(?(?:of )?"
        rf"([1-9]\d?)(?:[- ]{YARDS})?",
        lambda m: Facts(shape="area", yards=count_in(m[1] or m[2])),
    ),
    (r"\bemanat(?:ion|ed|es|ing)\b", lambda m: Facts(emanation=True)),
    (r"\bjet\b", lambda m: Facts(jet=True)),
    (r"\baura\b", lambda m: Facts(aura=True)),
    (
        r"\bmalediction(?: ([123])\b)?",
        lambda m: Facts(malediction=cast(Literal[1, 2, 3], int(m[1] or 1))),
    ),
)

_MARKS: tuple[Phrase, ...] = (
    (
        r"\bdkb\b|\bdouble knockback\b|\bdetermine knockback,? doubling the distance\b",
        lambda m: Facts(knockback=2),
    ),
    (r"\bnkb\b|\bno knockback\b", lambda m: Facts(knockback=0)),
    (
        r"\bnw\b|\bno wounding\b|\bknockback only\b|\bno actual damage\b(?: from the effect)?"
        r"(?:[ ,-]+(?:just|only) the (?:consequences|effects) of being \w+(?: around| back)?)?",
        lambda m: Facts(wounds=False),
    ),
    (r"\bnbt\b|\bno blunt trauma\b", lambda m: Facts(blunt_trauma=False)),
    (
        r"\b(?:ignor|bypass)(?:es|ing) (?:all )?(?:DR|armou?r)\b|\(∞\)"
        r"|\bDR (?:has no effect|does(?:n't| not) (?:protect|help))\b",
        lambda m: Facts(ignores_dr=True),
    ),
    (r"\bblockable\b|\b(?:can|may) be blocked(?: or dodged)?", lambda m: Facts(blockable=True)),
    (
        r"\btreat(?:ed)? as (?:a )?weapon\b(?:,? not (?:as )?(?:a )?body part)?",
        lambda m: Facts(as_weapon=True),
    ),
    (
        r"\b(blood|contact|respiratory) (?:agent|poison)\b",
        lambda m: Facts(agent=cast(Agent, m[1].lower())),
    ),
    (r"\bbut is stopped by Sealed\b", lambda m: Facts(agent="contact")),
)

_EFFECTS: tuple[Phrase, ...] = (
    (
        r"\bside effect\b|- ?1 (?:per|for every|/) ?(?:2|two) (?:points? )?(?:of )?"
        r"(?:penetrating(?: damage)?|damage that penetrates|injury(?: taken)?)\b",
        lambda m: Facts(side_effect=True),
    ),
    (
        r"\bfor \(?20 ?- ?HT\)? min(?:ute)?s(?:,? \(?(?:minimum|at least) (?:of )?(?:1|one)"
        r"(?: min(?:ute)?)?)?",
        lambda m: Facts(side_effect=True),
    ),
    (
        r"\bif (?:this|it|(?:any |the )?damage|the \w+) (?:penetrates|gets through)(?: DR)?\b"
        r"|\b(?:anyone|those|if) (?:injured|wounded)\b",
        lambda m: Facts(needs_wound=True),
    ),
    (_FOLLOW_UP, lambda m: Facts(delivery="follow-up")),
    (r"\blink(?:ed)?\b", lambda m: Facts(delivery="linked")),
    (
        rf"\b(?:or|reduced to) (?:only )?({_AMOUNT}){_HARM} (?:{_SUCCESS}|with an?(?= {_SCORE}))"
        rf"|\bmeans only ({_AMOUNT}){_HARM}|(?<=[(,] )({_DICE}) {_SUCCESS}",
        lambda m: Facts(on_success=Dice.parse(m[1] or m[2] or m[3])),
    ),
    (r"\bsuc+ess(?= vs)", lambda m: Facts()),
    (
        rf"\b(?:or )?hal(?:f|ved){_HARM} {_SUCCESS}|\bfor half{_HARM}|\b(?:to )?halves?\b{_HARM}",
        lambda m: Facts(on_success="half"),
    ),
    (
        rf"\b(?:every|each|per) ({TIME}|{UNIT})(?: after(?:ward)?)?,?"
        rf"(?:(?: roll {_SCORE} ?(?:{SIGNED})? or)? takes? (?:additional|more) damage)?"
        rf" for ({TIME})(?: total)?",
        _repeats,
    ),
    (
        rf"\broll {_SCORE} ?({SIGNED})? (?:per|each|every) (?:turn|second) to recover",
        lambda m: Facts(recovery=signed_in(m[1])),
    ),
    (
        rf"\b({COUNT}) ({TIME}|hourly|daily) cycles\b",
        lambda m: Facts(cycles=count_in(m[1]), interval=seconds_in(m[2])),
    ),
    (
        rf"\b(?:every|each) ({TIME}|{UNIT}),? (?:for )?({COUNT}) (?:cycles|times)\b",
        lambda m: Facts(cycles=count_in(m[2]), interval=seconds_in(m[1])),
    ),
    (
        rf"\b({COUNT}) cycles,? (?:of |at |every )?({TIME})(?: apart| intervals| each)?",
        lambda m: Facts(cycles=count_in(m[1]), interval=seconds_in(m[2])),
    ),
    (
        rf"\b({TIME}) (?:onset|delay)|\b(?:onset|delay|after):? (?:of )?({TIME})",
        lambda m: Facts(onset=seconds_in(m[1] or m[2])),
    ),
    (
        rf"\bfor (?:a number of )?({UNIT}),? equal to (?:the |his |its )?margin(?: of failure)?"
        rf"|\bfor (?:MoF|(?:the )?margin of failure(?: in)?) ({UNIT})"
        rf"|\bfor ({TIME}) (?:per|times the) (?:point of )?(?:margin of )?failure",
        lambda m: Facts(unit=seconds_in(m[1] or m[2] or m[3])),
    ),
    (rf"\bfor ({TIME})", lambda m: Facts(seconds=seconds_in(m[1]))),
    (
        rf"(?P<amount>{_AMOUNT}) ?(?:\((?P<divisor>\d{{1,3}}(?:\.\d+)?)\))?[ \0]*"
        rf"(?:points? (?:of )?|as )?(?P<type>{_TYPE})?",
        _damage,
    ),
    (rf"\b({TYPE_PATTERN}) damage\b", lambda m: Facts(type=damage_type(m[1].lower()) or "")),
    (r"\b(?:poison(?:ed)?|venom)\b", lambda m: Facts(poison=True)),
    (
        r"(?<!\w)(-[1-9]) (?:to )?(ST|DX|IQ|HT)\b",
        lambda m: Facts(penalties=((m[2].upper(), int(m[1])),)),
    ),
    # Numb has no bearing on a fight.
    (r"\band numb\b", lambda m: Facts()),
    (
        rf"(?:\bR-)?({_SCORE})(?: roll)?(?: at)? ?({SIGNED})?(?: ?\((\d{{1,3}}(?:\.\d+)?)\))?",
        _resistance,
    ),
    (r"\baff(?:liction)?\b", lambda m: Facts(afflicts=True)),
    (rf"\b{KIND}", lambda m: Facts(kinds=(kind_of(m[0]),))),
    (
        rf"\b(?:{'|'.join((ENERGIES | MATERIALS).values())})\b",
        lambda m: Facts(made_of=kinds_named(m[0])),
    ),
)

_JOINING = """a an the and or of to at in on by with vs vst against it its this that he his they
their is are be been being become becomes fall falls suffer suffers take takes do does deal deals
inflict inflicts cause causes plus also then must make makes roll rolls resist resists resisted
resistible avoid negate negates save else victim victims target targets foe anyone any hit hits
who delivers however as struck damage injury allows requires effect cyclic"""
_LABELS = """sharp blunt end edge point tip butt pommel one two handed hand hands grip natural
weapon innate attack polearm sword staff swing swung thrust thrown melee ranged bite claw claws
punch kick"""
_NO_MEANING = frozenset(f"{_JOINING} {_LABELS}".split())
_HANDS = re.compile(r"(?i)\b[12][- ]?h(?:and(?:ed|s)?)?\b")
_SENTENCE = re.compile(r"(?i)(?:\([^()]*\)|\b(?:vst?|pp?)\.|\.(?=\S)|[^.;!])+")


def _cone(width: str, length: str | None) -> Facts:
    facts = Facts(shape="cone", yards=int(width))
    return facts | Facts(length=int(length)) if length else facts


@cache
def _phrases() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], Facts | None]]]:
    every = (*_LIMITS, *_HOLDS, *_CIRCUMSTANCES, *_SHAPES, *_MARKS, *_EFFECTS)
    return [(re.compile(pattern, re.IGNORECASE), meaning) for pattern, meaning in every]


def sentences(text: str) -> list[re.Match[str]]:
    """Returns each sentence of a text. A semicolon outside brackets ends one too."""
    return [found for found in _SENTENCE.finditer(text) if re.search(r"\w", found[0])]


def words_of(*names: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", " ".join(names).lower()))


def read_sentence(sentence: str, names: Collection[str]) -> list[Facts] | None:
    """Returns the facts of each clause, or None unless every word is understood.

    `names` are words that only name the attack or its owner.
    """
    # Some files run two notes together.
    sentence = re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z])", " ", plain(sentence))
    clauses = re.split(rf"(?i)(?=(?:{_MARKER}):? \(?\d)", _HANDS.sub("", sentence))
    read = [_read_clause(clause, names) for clause in clauses]
    return None if None in read else [facts for facts in read if facts]


def _read_clause(clause: str, names: Collection[str]) -> Facts | None:
    facts, rest = Facts(), clause
    for pattern, meaning in _phrases():
        for found in pattern.finditer(rest):
            said = meaning(found)
            both = None if said is None else merged(facts, said)
            if both is None:
                return None
            facts = both
            rest = rest[: found.start()] + "\0" * len(found[0]) + rest[found.end() :]
    if "resisted_by" in facts and not _ASKS_FOR_A_ROLL.search(clause):
        return None
    left = re.findall(r"[^\W_]+", rest.lower())
    return facts if all(word in _NO_MEANING or word in names for word in left) else None
