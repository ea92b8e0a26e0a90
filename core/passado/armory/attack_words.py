"""What an attack does beyond plain damage, in words for cards and sheets."""

from collections.abc import Iterator

from passado.conditions.afflictions import label_of
from passado.dice import Dice
from passado.model.attack_effects import MINUTE, STUN, Affliction, Dose, Limits
from passado.model.sheet import AttackEffect, Mode
from passado.wording import capitalized, counted, duration, listed, signed

_MALEDICTIONS = {1: "−1 a yard", 2: "the usual penalty for range", 3: "long-distance penalties"}
_SENSES = ("sight", "hearing", "smell")


def damage_words(mode: Mode) -> str:
    """Returns an attack's damage, or else a word for what it does."""
    if mode.damage or not mode.effects:
        return mode.damage_text or str(mode.damage or "no damage")
    first = mode.effects[0]
    return "binding" if first.binding else "drain" if first.drain else "affliction"


def sheet_words(mode: Mode) -> list[str]:
    """Returns what the sheet itself says of an attack, with nothing said twice."""
    said = [words for words in (mode.damage_text, mode.note) if words]
    others = (each for each in mode.reminder.split("; ") if all(each not in w for w in said))
    return [*said, *filter(None, others)]


def effect_lines(mode: Mode) -> list[str]:
    """Returns a line for each effect of an attack, and one for its shape and limits."""
    lines = [_effect_words(effect, armored=not mode.malediction) for effect in mode.effects]
    if mode.dose:
        lines.insert(0, ", ".join([str(mode.damage), *_dose_words(mode.dose)]))
    if others := [*_manner_words(mode), *(limits_words(mode.limits) if mode.limits else ())]:
        lines.append(", ".join(others))
    return [capitalized(line) for line in lines]


def limits_words(limits: Limits) -> Iterator[str]:
    if limits.fp:
        yield f"costs {limits.fp} FP"
    if limits.recharge:
        yield f"{duration(limits.recharge)} to recharge"
    if limits.uses:
        yield f"{counted(limits.uses, 'use')} a day"
    if limits.readies:
        yield f"{counted(limits.readies, 'Ready', 'Readies')} first"
    if limits.only:
        yield limits.only


def _manner_words(mode: Mode) -> Iterator[str]:
    if spread := mode.spread:
        yards = counted(spread.yards, "yard")
        if spread.shape == "cone":
            yield f"a cone {yards} wide at {counted(mode.missile.max_range or 0, 'yard')}"
        else:
            yield f"a radius of {yards}{' around it' if mode.emanates else ''}"
        yield from ["spares its own side"] if spread.selective else []
    yield from (f"{dice} after a run of {yards} yards" for yards, dice in mode.charges)
    if mode.malediction:
        yield f"a malediction at {_MALEDICTIONS[mode.malediction]}"
    flags = {
        "works each second": mode.aura and mode.spread,
        "an aura, which hits whoever touches it or is touched": mode.aura and not mode.spread,
        "goes off on death": mode.on_death,
        "a jet": mode.jet,
        "can be blocked": mode.blockable,
        "a hit grapples": mode.grapples,
        "worries each turn for free": mode.worries_freely,
        "counts as a weapon": mode.as_weapon,
    }
    yield from (words for words, has in flags.items() if has)


def _effect_words(effect: AttackEffect, *, armored: bool) -> str:
    parts = [str(effect.damage)] if effect.damage else []
    if effect.affliction:
        parts.append(_affliction_words(effect.affliction, effect.delivery == "side effect"))
    if binding := effect.binding:
        parts.append(f"binds with ST {binding.st}, DR {binding.dr}")
    if drain := effect.drain:
        whom = (
            " from a held or helpless victim"
            if drain.needs_hold and effect.delivery != "direct"
            else ""
        )
        parts.append(f"drains {drain.hp} HP{whom}, and heals 1 for each {drain.heals_per}")
    extra = ""
    if effect.delivery == "side effect":
        extra = " (−1 for each 2 penetrating)"
    elif effect.affliction and effect.affliction.divisor and effect.delivery != "follow-up":
        extra = " plus DR" if armored and not effect.dose.agent else ""
    parts += _dose_words(effect.dose, extra)
    parts += ["again each turn while it holds on"] if effect.while_held else []
    return ("" if effect.delivery == "direct" else f"{effect.delivery}: ") + ", ".join(parts)


def _affliction_words(affliction: Affliction, side_effect: bool) -> str:
    kinds = ("stunned" if kind == STUN else label_of(kind) for kind in affliction.kinds)
    what = listed([*kinds, *(f"{signed(by)} {name}" for name, by in affliction.penalties)])
    if affliction.seconds:
        return f"{what} for {duration(affliction.seconds)}"
    if not affliction.lasts_by_margin:
        return what
    times = "(20 − HT)" if side_effect else "the margin"
    minutes = "minutes" if side_effect else "in minutes"
    unit = minutes if affliction.unit == MINUTE else f"× {duration(affliction.unit)}"
    return f"{what} for {times} {unit}"


def _dose_words(dose: Dose, extra: str = "") -> Iterator[str]:
    if dose.agent:
        yield f"works by {dose.agent}" if dose.agent in _SENSES else f"a {dose.agent} agent"
    if dose.resisted_by:
        roll = f"{dose.resisted_by}{signed(dose.modifier) if dose.modifier else ''}{extra}"
        if isinstance(dose.on_success, Dice):
            yield f"or {dose.on_success} if {roll} is made"
        else:
            yield f"{'halved' if dose.on_success == 'half' else 'resisted'} by {roll}"
    if dose.onset:
        yield f"after {duration(dose.onset)}"
    if dose.cycles > 1:
        yield f"{dose.cycles} cycles {duration(dose.interval)} apart"
    if dose.seeps:
        yield "after a second for each point of DR"
    if symptom := dose.symptom:
        penalties = (f"{signed(by)} {name}" for name, by in symptom.penalties)
        what = listed([*map(label_of, symptom.kinds), *penalties])
        yield f"{what} while over {symptom.fraction} of HP is lost to it"
    if dose.victims:
        yield dose.victims.lower()
