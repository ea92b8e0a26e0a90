"""Helpers that the GCS and XML readers share for making attacks from a table's columns."""

import re
from collections.abc import Sequence

from passado.armory import find_equipment
from passado.armory.attack_reader.sheets import with_attack_effects
from passado.armory.attack_words import damage_words
from passado.armory.notation import beside_features, features_in, ranged
from passado.armory.parts import attack_name
from passado.combat.body.held_items import added_reach
from passado.magic.spellbook import spells_of
from passado.model.sheet import Mode, Sheet, Weapon
from passado.wording import counted

MOST_THROWN = 12
"""The most copies of one thrown weapon, since each is listed separately."""

FOLLOW_UP = re.compile(r"(?i)\b(?:follow[- ]?up|f/u|linked)\b")

_BLANK = re.compile(r"(?i)[-–—0]?|n/?a|no|none")
_RATE = r"(?:\d{1,4}(?: ?[x×] ?\d{1,4})?[!#]{0,2})"
_UNDERSTOOD = {
    "accuracy": ("Acc", re.compile(r"\+?\d{1,3}(?: ?\+ ?\d)?")),
    "rate": ("RoF", re.compile(rf"{_RATE}(?: ?/ ?{_RATE})?")),
    "shots": ("Shots", re.compile(r"(?i)(?:T|\d{1,4}(?:\+\d)?) ?(?:\(\d{1,3}i?\))?")),
    "bulk": ("Bulk", re.compile(r"-?\d{1,2}(?:/-\d{1,2})?\*?")),
    # The second figure is for slugs, which have a line of their own.
    "recoil": ("Rcl", re.compile(r"\d{1,2}(?:/\d{1,2})?")),
}
_MALF = {3: 12, 4: 14, 5: 16}
"""The Malf. of early guns, by tech level."""
_USES_NOT_SHOTS = re.compile(r"(?i)fp|hrs|day|spec")


def gun_features(mode: Mode, name: str, remarks: str, tech_level: str) -> dict[str, str]:
    """Returns what an item's words say of it as a gun or a grenade, as keywords of `ranged`.

    A gun's Malf. otherwise follows from its tech level, and a grenade's fuse from its name.
    """
    usual = {}
    if mode.skill_name.startswith(("Guns", "Gunner")):
        level = re.match(r"\d+", tech_level)
        usual["malfunction"] = str(_MALF.get(max(3, int(level[0])), 17) if level else 17)
    elif mode.covers_ground and re.search(r"(?i)grenade", name) and "hrow" in mode.skill_name:
        quick = re.search(r"(?i)stun|flash|smoke|gas|chemical", name)
        usual["fuse"] = "" if "impact" in f"{name} {remarks}".casefold() else "2" if quick else "4"
    return usual | features_in(f"{mode.note}; {name}; {remarks}")


def missile_modes(
    mode: Mode, st: int, columns: dict[str, str], label: str, warnings: list[str]
) -> list[Mode]:
    """Returns a mode for each rate of fire. The keys of `columns` are the keywords of `ranged`."""
    written = {key: re.sub(r"(?<=\d),(?=\d{3})", "", text) for key, text in columns.items()}
    columns = written | {"yards": _distances(written["yards"])}
    if jets := [key for key in ("accuracy", "rate") if written[key].casefold() == "jet"]:
        mode, written = mode.but(jet=True), written | dict.fromkeys(jets, "")
    if mode.note and not beside_features(mode.note):
        mode = mode.but(note="")
    if _USES_NOT_SHOTS.search(columns["shots"]):
        columns["shots"] = ""
    rates = [rate.strip() for rate in columns["rate"].split("/") if re.match(r" ?[1-9]", rate)]
    modes = [ranged(mode, st, **columns | {"rate": rate}) for rate in rates[:2] or [""]]
    missile = modes[0].missile
    if missile.max_range is None:
        warnings.append(_no_range(label))
    shots = f"{missile.shots}({missile.reload})" if missile.shots else "no limit"
    taken = {
        "accuracy": missile.accuracy,
        "rate": missile.rate,
        "shots": "T" if missile.thrown else shots,
        "bulk": missile.bulk,
        "recoil": missile.recoil,
    }
    for key, (heading, pattern) in _UNDERSTOOD.items():
        if not (_BLANK.fullmatch(written[key]) or pattern.fullmatch(written[key])):
            used = f"{taken[key]} is used, and the rest is left to the GM"
            warnings.append(f"{label} has {heading} “{written[key]}”; {used}.")
    if modes[1:]:
        usages = (f"{mode.usage} RoF {rate}".strip() for rate in rates)
        return [each.but(usage=usage) for each, usage in zip(modes, usages, strict=False)]
    return modes


def _no_range(label: str) -> str:
    return f"{label} has no range in yards, so none is enforced."


def _distances(yards: str) -> str:
    """Returns a range without labels and zeros, or "" if it is a page reference or the like."""
    if re.search(r"(?i)^b\d|\bp\.|sight|spec|skill|point", yards):
        return ""
    distances = re.sub(r"(?i)1/2 ?d\b|max", "", yards).split("/")
    return "/".join(each for each in distances if each.strip() != "0")


def with_effects_read(sheet: Sheet, warnings: list[str]) -> Sheet:
    """Returns a file's sheet with its attacks' effects, and adds a note of what is left of each."""
    sheet = with_attack_effects(sheet, warnings)
    played = {spell.entry.name for spell in spells_of(sheet) if spell.played}
    for weapon in sheet.weapons:
        for mode in weapon.modes:
            label, text = attack_name(weapon, mode), mode.damage_text
            if mode.spell in played:
                warnings[:] = (note for note in warnings if not note.startswith(f"{label} has no"))
                continue
            if (mode.malediction or mode.emanates) and _no_range(label) in warnings:
                warnings.remove(_no_range(label))
            if not mode.playable:
                warnings.append(f"{label} does “{text or '-'}”, which is left to the GM.")
            elif text:
                rolled = damage_words(mode.but(damage_text=""))
                warnings.append(f"{label} does “{text}”; only {rolled} is rolled.")
            note = mode.reminder
            if note and note not in text:
                warnings.append(f"{label} has a note that is left to the GM: {note}")
    return sheet


def follow_up_note(owner: str, follow_ups: Sequence[str]) -> str:
    """Returns the note for follow-ups that are stored without an attack to carry them."""
    return f"{owner} is no attack of its own, and is left to the GM: “{'; '.join(follow_ups)}”."


def without_size_reach(weapon: Weapon, sheet: Sheet, warnings: list[str]) -> Weapon:
    """Returns a held weapon without the reach that its wielder's size gives, which play adds.

    A reach that equals the armory's, or is too short to include the size, is left as it is.
    """
    added = added_reach(sheet.size)
    if not added:
        return weapon
    known = find_equipment(weapon.name)
    listed = (re.findall(r"\d+", each.reach) for each in (known.item.attacks if known else ()))
    usual = max((int(yards) for reach in listed for yards in reach), default=0)
    longest = max((yards for mode in weapon.modes for yards in mode.reach), default=None)
    if longest is None:
        return weapon
    shortest = 0 if any(0 in mode.reach for mode in weapon.modes) else 1
    if longest <= usual or longest - added < shortest:
        more = counted(added, "yard")
        warnings.append(f"{weapon.name} reaches {more} farther than stored, for SM +{sheet.size}.")
        return weapon

    def shortened(mode: Mode) -> Mode:
        own = max(min(1, *mode.reach), max(mode.reach) - added)
        return mode.but(reach=tuple(sorted({min(yards, own) for yards in mode.reach})))

    return weapon.but(modes=tuple(shortened(m) if m.melee else m for m in weapon.modes))


def copies(weapon: Weapon, count: float, warnings: list[str]) -> list[Weapon]:
    """Returns the copies of a weapon to list: up to 12 if it can be thrown, or else up to 2."""
    thrown = any(not mode.melee and mode.missile.thrown for mode in weapon.modes)
    if thrown and count > MOST_THROWN:
        warnings.append(f"Of {count:g} × {weapon.name}, {MOST_THROWN} are at hand.")
    return [weapon] * max(1, int(min(count, MOST_THROWN if thrown else 2)))
