"""Overrides from what the GM types. Each raises `Refused` with what to write instead."""

from passado.armory.notation import parse_damage
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Hurt, SetPoints
from passado.dice import Dice
from passado.errors import Refused
from passado.model.figure import Figure
from passado.typed_numbers import typed_number


def modifier(words: str) -> int:
    if not (value := typed_number(words, "A modifier")):
        raise Refused("Type a modifier, such as −2.")
    return value


def hurt(figure_id: str, words: str, location: str) -> Hurt:
    damage, _ = parse_damage(words)
    if damage:
        return Hurt(
            figure=figure_id,
            dice=damage.dice,
            type=damage.type,
            divisor=damage.divisor,
            location=location,
        )
    try:
        return Hurt(figure=figure_id, dice=Dice.parse(words))
    except Refused:
        raise Refused(
            "Write damage like 2d+1 cut or 9 imp, or a number for plain injury."
        ) from None


def set_points(figure: Figure, hp: str, fp: str) -> SetPoints:
    """Reads a signed number as a change, and a bare one or one after "=" as the new score."""

    def score(words: str, now: int, what: str) -> int:
        words = words.strip()
        change = not words or words.startswith(("+", "-", "−", "–"))
        return typed_number(words.removeprefix("="), what) + (now if change else 0)

    return SetPoints(figure=figure.id, hp=score(hp, figure.hp, "HP"), fp=score(fp, figure.fp, "FP"))


def afflict(
    figure_id: str, name: str, attack: str, defense: str, move: str, rolls: str, turns: str
) -> Afflict:
    return Afflict(
        figure=figure_id,
        condition=name,
        attack=typed_number(attack, "The attack modifier"),
        defense=typed_number(defense, "The defense modifier"),
        move=typed_number(move, "The change to Move"),
        rolls=typed_number(rolls, "The modifier to other rolls"),
        seconds=abs(typed_number(turns, "The turns")),
    )
