"""Weapons from the columns of an attack table, which both kinds of XML hold as text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from passado.armory.items import quality_in
from passado.armory.notation import exploding, parse_damage, parse_reach, slug, with_table_marks
from passado.editions.fourth import derived
from passado.importers.attacks import (
    FOLLOW_UP,
    copies,
    follow_up_note,
    gun_features,
    missile_modes,
    without_size_reach,
)
from passado.importers.gcs.weapons import complete_weapons
from passado.importers.imported import check_attack_count
from passado.importers.scores import six_sided
from passado.importers.terms import PUNCH_KICK_BITE, striking_part
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.records import record

_BARE_REACH = {"Punch": "C", "Bite": "C", "Kick": "C,1"}


@record
class XmlAttack:
    """One way of attacking."""

    usage: str
    skill_name: str
    skill: int
    damage: str
    swung: bool
    muscle_powered: bool
    strength: str
    reach: str = ""
    parry: int | None = None
    """The Parry score, without a shield's bonus."""
    parry_marks: str = ""
    columns: dict[str, str] | None = None
    """A missile's columns, by the keywords of `ranged`."""
    rated_st: int | None = None
    """The ST that a bow was built for, if the file tells."""
    follow_up: str = ""


@dataclass(slots=True)
class Source:
    """An item, trait, skill or spell that attacks or blocks."""

    name: str
    held: bool
    lines: list[XmlAttack] = field(default_factory=list)
    weight: float = 0
    count: float = 1
    remarks: str = ""
    notes: str = ""
    tech_level: str = ""
    shield_bonus: int = 0
    block: int | None = None
    """The Block score, without `shield_bonus`."""


def rated_in(words: str) -> int | None:
    """Returns the ST in a name such as `Longbow (ST 14)`, or None."""
    found = re.search(r"\bST:? ?(\d{1,3})\b", words)
    return int(found[1]) if found else None


def included_bonus(stored: float, bare: int, bonus: int) -> int:
    """Returns a shield's bonus if a stored defense is high enough to include it, or else 0."""
    return bonus if stored - bonus >= bare else 0


def bare_block(sheet: Sheet) -> int:
    shields = ("shield", "buckler", "cloak")
    levels = (level for name, level in sheet.skills.items() if name.casefold().startswith(shields))
    return derived.block(max(levels, default=sheet.dx - 4), sheet.traits)


def read_weapons(
    sheet: Sheet, sources: Sequence[Source], warnings: list[str]
) -> tuple[Weapon, ...]:
    check_attack_count(sum(len(source.lines) for source in sources))
    weapons = []
    limbs: dict[tuple[str, Part], list[Mode]] = defaultdict(list)
    for source in sources:
        source.lines = _carriers(source, warnings)
        plain = [PUNCH_KICK_BITE.get(line.usage.casefold()) for line in source.lines]
        # Boots and knuckles are worn, not held.
        if source.held and not (plain and all(plain)):
            held = without_size_reach(_held(sheet, source, warnings), sheet, warnings)
            weapons += copies(held, source.count, warnings)
            continue
        for line, blow in zip(source.lines, plain, strict=True):
            name = blow if blow and not source.held else source.name or "Attack"
            part = striking_part(line.usage) or striking_part(name) or Part.HAND
            limbs[name, part] += _modes(sheet, line, source, name, warnings)
    weapons += [
        Weapon(id=slug(name), name=name, natural=part, modes=tuple(modes))
        for (name, part), modes in limbs.items()
    ]
    return complete_weapons(weapons, sheet, (), warnings)


def _carriers(source: Source, warnings: list[str]) -> list[XmlAttack]:
    """Returns a source's attacks, each with the text of any line that is only a follow-up."""
    follow_ups = [line for line in source.lines if FOLLOW_UP.match(line.usage)]
    texts = [f"{FOLLOW_UP.findall(line.usage)[0].lower()} {line.damage}" for line in follow_ups]
    carriers = [line for line in source.lines if line not in follow_ups]
    if not carriers and FOLLOW_UP.search(source.remarks):
        # Its modifier says what carries it.
        return follow_ups
    if follow_ups and not carriers:
        warnings.append(follow_up_note(source.name, texts))
    return [replace(line, follow_up="; ".join(texts)) for line in carriers]


def _held(sheet: Sheet, source: Source, warnings: list[str]) -> Weapon:
    name = source.name or "Weapon"
    return Weapon(
        id=slug(name),
        name=name,
        modes=tuple(
            mode
            for line in source.lines
            for mode in _modes(sheet, line, source, name, warnings, held=True)
        ),
        weight=max(0, source.weight),
        quality=quality_in(f"{name} {source.remarks}"),
        shield_bonus=source.shield_bonus,
        block=source.block,
        large_shield=bool(source.shield_bonus and re.search(r"(?i)\blarge\b", name)),
    )


def _modes(
    sheet: Sheet,
    line: XmlAttack,
    source: Source,
    owner: str,
    warnings: list[str],
    *,
    held: bool = False,
) -> list[Mode]:
    """Returns one mode, or two for a weapon that has two rates of fire."""
    label = f"{owner} ({line.usage})" if line.usage not in ("", owner) else owner
    damage, damage_text = parse_damage(six_sided(line.damage.removeprefix("~"), label, warnings))
    mode = Mode(
        usage=line.usage,
        note=line.follow_up,
        sources=(source.name,),
        skill_name=line.skill_name,
        skill=max(0, line.skill),
        damage=damage,
        damage_text=damage_text,
        swung=line.swung,
        muscle_powered=line.muscle_powered,
        reach=(),
    )
    if line.columns is None:
        reach = parse_reach(line.reach.replace("~", "") or _BARE_REACH.get(owner, ""))
        if not reach:
            warnings.append(f"{label} has no reach in yards; 1 is used.")
        mode = mode.but(reach=reach or (1,), parry=line.parry)
    else:
        mode = exploding(mode, damage_text)
    if damage and not mode.damage_text and line.damage.startswith("~"):
        warnings.append(f"{label} grows with the energy spent; {mode.damage} is rolled.")
    mode = with_table_marks(mode, reach=line.reach, parry=line.parry_marks, strength=line.strength)
    if line.columns is None:
        return [mode]
    yards, st = line.columns["yards"], line.rated_st or sheet.st
    if re.search("[x×]", yards):
        whose = "its own" if line.rated_st else "the fighter’s"
        warnings.append(f"{label} has range {yards}, which was worked out from {whose} ST {st}.")
    by_hand = held and "throw" in f"{line.usage} {line.skill_name}".casefold()
    columns = line.columns | {"shots": line.columns["shots"] or ("T" if by_hand else "")}
    if held:
        words = f"{source.remarks}; {source.notes}"
        features = gun_features(mode, source.name, words, source.tech_level)
        columns = features | {
            key: text for key, text in columns.items() if text or key not in features
        }
    return missile_modes(mode, st, columns, label, warnings)
