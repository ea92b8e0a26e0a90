"""Overrides from what the GM types. Each raises `Refused` with what to write instead."""

import re
from collections.abc import Sequence

from passado.armory.notation import parse_damage
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Hurt, SetPoints
from passado.combat.gm.squads import together
from passado.combat.gm.supplies import Heal
from passado.dice import Dice
from passado.engine.command import Command
from passado.errors import Refused
from passado.model.damage_kinds import ENERGIES, MATERIALS, mentioned
from passado.model.figure import Figure
from passado.model.sheet import Damage
from passado.model.spell import OwnEffect
from passado.typed_numbers import typed_number, typed_seconds


def modifier(words: str) -> int:
    if not (value := typed_number(words, "A modifier")):
        raise Refused("Type a modifier, such as −2.")
    return value


def total(words: str) -> int:
    if not words.strip():
        raise Refused("Type the total of each roll.")
    return typed_number(words, "A roll")


def hurt(figure_id: str, words: str, location: str, kind: str = "") -> Hurt:
    damage, _ = parse_damage(words)
    if damage:
        return Hurt(
            figure=figure_id,
            dice=damage.dice,
            type=damage.type,
            divisor=damage.divisor,
            location=location,
            kinds=(*filter(None, [kind]), *mentioned(ENERGIES | MATERIALS, words)),
        )
    try:
        return Hurt(figure=figure_id, dice=Dice.parse(words))
    except Refused:
        raise Refused(
            "Write damage like 2d+1 cut or 9 imp, or a number for plain injury."
        ) from None


def _rolled(figure: Figure, words: str, *, fatigue: bool) -> Command:
    """Reads dice as points to gain; or, after a minus, as plain injury."""
    words = words.strip()
    dice = Dice.parse(words.lstrip("+-−–"))
    if not words.startswith(("-", "−", "–")):
        return Heal(figure=figure.id, dice=dice, fatigue=fatigue)
    if fatigue:
        raise Refused(f"To take dice of fatigue, use Hurt with “{dice} fat”.")
    return Hurt(figure=figure.id, dice=dice)


def set_points(figure: Figure, hp: str, fp: str) -> Command:
    """Reads dice or a signed number as a change, and a bare one or one after "=" as the score."""
    rolls = []
    if re.search(r"(?i)\d ?d", hp):
        rolls, hp = [_rolled(figure, hp, fatigue=False)], ""
    if re.search(r"(?i)\d ?d", fp):
        rolls, fp = [*rolls, _rolled(figure, fp, fatigue=True)], ""

    def score(words: str, now: int, what: str) -> int:
        words = words.strip()
        change = not words or words.startswith(("+", "-", "−", "–"))
        return typed_number(words.removeprefix("="), what) + (now if change else 0)

    new_hp, new_fp = score(hp, figure.hp, "HP"), score(fp, figure.fp, "FP")
    outright = SetPoints(figure=figure.id, hp=new_hp, fp=new_fp)
    return together([outright, *rolls] if (hp + fp).strip() or not rolls else rolls)


CONDITION_FIELDS = {
    "attack": "To attack",
    "defense": "To defend",
    "move": "Move",
    "rolls": "Other rolls",
    "dr": "DR",
    "st": "ST",
    "damage": "Damage",
}
"""The modifiers of the GM's own condition, with their labels, in the order of its form."""


def afflict(figure_id: str, name: str, modifiers: Sequence[str], harm: str, lasts: str) -> Afflict:
    """Reads a condition's name, its `CONDITION_FIELDS`, its damage each second and its time."""
    labeled = zip(CONDITION_FIELDS.items(), modifiers, strict=True)
    numbers = {field: typed_number(words, f"“{label}”") for (field, label), words in labeled}
    dealt = hurt(figure_id, harm, "torso") if harm.strip() else None
    damage = dealt and (
        Damage(dice=dealt.dice, type=dealt.type, kinds=dealt.kinds) if dealt.type else dealt.dice
    )
    seconds = typed_seconds(lasts) or 0
    command = Afflict(figure=figure_id, condition=name, harm=damage, seconds=seconds)
    return command.but(**numbers)


def spell_effect(damage: str, modifiers: Sequence[str], *, per_point: bool) -> OwnEffect:
    """Reads the damage that a spell does at once, and its `CONDITION_FIELDS`."""
    labeled = zip(CONDITION_FIELDS.items(), modifiers, strict=True)
    numbers = {field: typed_number(words, f"“{label}”") for (field, label), words in labeled}
    effect = OwnEffect(
        modifiers={key: by for key, by in numbers.items() if by}, per_point=per_point
    )
    if damage.strip():
        dealt = hurt("", damage, "torso")
        return effect.but(dice=dealt.dice, damage_type=dealt.type, kinds=dealt.kinds)
    if not effect.modifiers:
        raise Refused("Type its damage, or a modifier.")
    return effect
