"""Overrides from what the GM types. Each raises `Refused` with what to write instead."""

import re

from passado.armory.notation import parse_damage
from passado.combat.gm.overrides import Afflict, Hurt, SetPoints
from passado.dice import Dice
from passado.errors import Refused
from passado.model.figure import Figure


def _whole(words: str, what: str) -> int:
    text = "".join(words.replace("−", "-").replace("–", "-").split())
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", text or "0"):
        raise Refused(f"{what} must be a whole number, of up to four digits.")
    return int(text or 0)


def modifier(words: str) -> int:
    if not (value := _whole(words, "A modifier")):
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
        return _whole(words.removeprefix("="), what) + (now if change else 0)

    return SetPoints(figure=figure.id, hp=score(hp, figure.hp, "HP"), fp=score(fp, figure.fp, "FP"))


def afflict(
    figure_id: str, name: str, attack: str, defense: str, move: str, rolls: str, turns: str
) -> Afflict:
    return Afflict(
        figure=figure_id,
        condition=name,
        attack=_whole(attack, "The attack modifier"),
        defense=_whole(defense, "The defense modifier"),
        move=_whole(move, "The change to Move"),
        rolls=_whole(rolls, "The modifier to other rolls"),
        seconds=abs(_whole(turns, "The turns")),
    )
