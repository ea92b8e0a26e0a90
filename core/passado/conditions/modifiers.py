"""Conditions that are only a name and some modifiers, such as those that the GM makes up."""

import sys
from typing import TypedDict

from passado.combat.base.hooks import (
    DAMAGE_RESISTANCE,
    EACH_SECOND,
    MOVE,
    ROLL_TARGET,
    WEAPON_DAMAGE,
    Wielding,
)
from passado.combat.base.injury_types import DR, Armored
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.combat.body.damage_by_st import swing, thrust
from passado.conditions.definition import ConditionDef
from passado.conditions.lasting_damage import take_damage
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.sheet import Damage
from passado.model.target import Target
from passado.wording import is_secret


class Modifiers(TypedDict, total=False):
    attack: int
    defense: int
    move: int
    rolls: int
    """The modifier to other rolls of DX or IQ, and to any that the GM calls for."""
    dr: int
    st: int
    """To ST rolls, and through them to damage by muscle."""
    damage: int
    harm: str
    """The dice of damage that it does at each interval."""
    harm_type: str
    """Their type of damage. Without one they are injury that no DR stops."""
    interval: int
    """The seconds between those rolls, counted from the second `since`."""
    since: int


def modify_roll(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    """Adds a condition's `Modifiers` to a roll. It is a `ROLL_TARGET` handler."""
    modifiers = NAMED.read(effect)
    if Purpose.ATTACK in roll.purposes:
        return target.plus(modifiers.get("attack", 0), effect.label)
    if Purpose.DEFENSE in roll.purposes:
        return target.plus(modifiers.get("defense", 0), effect.label)
    if roll.attribute == "ST":
        target = target.plus(modifiers.get("st", 0), effect.label)
    if roll.uses_dx_or_iq or Purpose.CALLED in roll.purposes:
        return target.plus(modifiers.get("rolls", 0), effect.label)
    return target


def move_modifiers(figure: Figure) -> list[tuple[str, int]]:
    """Returns the name and the amount of each named condition that changes a figure's Move."""
    return [(e.label, by) for e in figure.all(NAMED) if (by := NAMED.read(e).get("move"))]


def has_named(figure: Figure, name: str) -> bool:
    """Returns whether a figure has a named condition. Its name is all that identifies it."""
    return any(effect.label == name for effect in figure.all(NAMED))


def _modify_move(effect: Effect, game: Game, figure: Figure, move: int) -> int:
    return move + NAMED.read(effect).get("move", 0)


def _modify_dr(effect: Effect, game: Game, armored: Armored, dr: DR) -> DR:
    rigid = dr.rigid + NAMED.read(effect).get("dr", 0)
    return DR(max(0, rigid), max(0, dr.flexible + min(0, rigid)))


def with_changed_st(wielding: Wielding, damage: Damage, change: int) -> Damage:
    """Returns a weapon's damage for a wielder whose ST has changed."""
    mode, st = wielding.mode, wielding.figure.sheet.st
    if not change or not mode.muscle_powered or mode.stocked:
        return damage
    table = swing if mode.swung else thrust
    return damage.but(dice=damage.dice.shifted(table(st), table(st + change)))


def _modify_damage(effect: Effect, game: Game, wielding: Wielding, damage: Damage) -> Damage:
    modifiers = NAMED.read(effect)
    damage = with_changed_st(wielding, damage, modifiers.get("st", 0))
    return damage.but(dice=damage.dice.plus(modifiers.get("damage", 0)))


def _harm(effect: Effect, game: Game, figure: Figure) -> Procedure[None]:
    modifiers = NAMED.read(effect)
    lasted = game.state.round - modifiers.get("since", 0)
    if "harm" in modifiers and lasted % modifiers.get("interval", 1) == 0:
        dice, kind = Dice.parse(modifiers["harm"]), modifiers.get("harm_type")
        harm = Damage(dice=dice, type=kind) if kind else dice
        known = not (figure.npc or effect.secret or is_secret(effect.label))
        deed = f"The condition {effect.label} works on" if known else "A condition works on"
        yield from take_damage(game, figure.id, harm, deed)


NAMED = ConditionDef(
    "penalty",
    Modifiers,
    carried=True,
    hooks=(
        ROLL_TARGET.own(modify_roll),
        MOVE.own(_modify_move, Phase.DEPENDENT),
        DAMAGE_RESISTANCE.own(_modify_dr),
        WEAPON_DAMAGE.own(_modify_damage),
        EACH_SECOND.own(_harm),
    ),
    # Most do no damage, and need no second of a long skip.
    idle_until=lambda modifiers: 0 if "harm" in modifiers else sys.maxsize,
)
"""A condition that is only modifiers. Each effect's label is its name."""
