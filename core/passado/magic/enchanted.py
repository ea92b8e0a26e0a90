"""A spell that lasts on its subject, and all that it changes while it does."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NotRequired, TypedDict

from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    ACTIONS,
    ALLOWANCE,
    ATTACK_TARGET,
    CONDITION_ENDS,
    DAMAGE_RESISTANCE,
    DEFENSE_TARGET,
    EACH_SECOND,
    HIT_EFFECTS,
    IMMUNITY,
    INVISIBILITY,
    MANEUVERS_A_TURN,
    MISSILE_WARDS,
    MOVE,
    READY_TASKS,
    RESTING_DEFENSE,
    RETREAT_BARS,
    ROLL_TARGET,
    TURN_BEGINS,
    WEAPON_DAMAGE,
    Allowance,
    Ended,
    ReadyTask,
    Wielding,
)
from passado.combat.base.injury_types import DR, Armored
from passado.combat.base.maneuver import DefenseKind
from passado.combat.base.roll_types import Hazard, SuccessRoll
from passado.combat.base.success_rolls import roll_for
from passado.combat.maneuvers.move import flight_actions
from passado.combat.movement.flying import FLIGHT, Flight
from passado.combat.planning.reach import arc
from passado.combat.status.resisting import resistance_target
from passado.conditions.definition import Badge, ConditionDef, end_effect, end_effects
from passado.conditions.modifiers import with_changed_st
from passado.dice import Dice
from passado.engine.command import Action
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option, whole_margin
from passado.engine.ruleset import Phase
from passado.geometry import Arc
from passado.magic.table import Grant, Row, Score, rows
from passado.model.effect import Effect
from passado.model.events import Tagged
from passado.model.figure import Figure
from passado.model.sheet import AttackEffect, Damage
from passado.model.target import Target

_NO_ROW = Row()
_AIR_MOVE = 10
_GREAT_HASTE_FP = 5
_FLAMES = AttackEffect(
    delivery="side effect", damage=Damage(dice=Dice(0, 2), type="burn", kinds=("fire", "magic"))
)


class Enchantment(TypedDict):
    casting: str
    """The id that it shares with the caster's record of the spell, and with its other subjects."""
    caster: str
    key: str
    """Its key in the table of spells."""
    level: int
    """For Lend Vitality, the HP lent. A reversed spell's is negative."""
    skill: int
    """The caster's effective skill, with which it resists being dispelled."""
    margin: int
    linked: NotRequired[list[str]]
    """The kind and the label of a condition that begins and ends with it."""
    tag: NotRequired[dict[str, str | bool]]
    """What a charm has changed of its subject's tag."""


class Toll(TypedDict):
    hp: int
    fp: int


def _row(effect: Effect) -> Row:
    return rows().get(ENCHANTED.read(effect)["key"], _NO_ROW)


def _adds(effect: Effect, score: Score) -> int:
    return _row(effect).each_level.get(score, 0) * ENCHANTED.read(effect)["level"]


def _grants(effect: Effect, grant: Grant) -> bool:
    return _row(effect).grants == grant


def is_linked(enchantment: Enchantment, effect: Effect) -> bool:
    return enchantment.get("linked") == [effect.kind, effect.label]


def _roll(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    attribute = "IQ" if roll.attribute in ("Will", "Per") else roll.attribute
    if attribute is None or attribute == "HT":
        return target
    return target.plus(_adds(effect, attribute), effect.label)


def _damage(effect: Effect, game: Game, wielding: Wielding, damage: Damage) -> Damage:
    return with_changed_st(wielding, damage, _adds(effect, "ST"))


def _move(effect: Effect, game: Game, figure: Figure, move: int) -> int:
    return 0 if _grants(effect, "roots") else move + _adds(effect, "move")


def _dr(effect: Effect, game: Game, armored: Armored, dr: DR) -> DR:
    return DR(max(0, dr.rigid + _adds(effect, "dr")), dr.flexible)


def _with_defenses(effect: Effect, kind: DefenseKind, target: Target, *, in_front: bool) -> Target:
    target = target.plus(_adds(effect, "db") if in_front else 0, effect.label)
    if kind is not DefenseKind.DODGE:
        return target
    halved = -(target.base // 2) if _grants(effect, "roots") else 0
    return target.plus(_adds(effect, "dodge") + halved, effect.label)


def _defense(effect: Effect, game: Game, defense: Defense, target: Target) -> Target:
    in_front = arc(game.state, defense.strike) is not Arc.BACK
    return _with_defenses(effect, defense.kind, target, in_front=in_front)


def _resting(effect: Effect, game: Game, of: tuple[Figure, DefenseKind], target: Target) -> Target:
    return _with_defenses(effect, of[1], target, in_front=True)


def _to_be_hit(effect: Effect, game: Game, strike: Strike, target: Target) -> Target:
    return target.plus(_adds(effect, "to_be_hit"), "blurred foe")


def _to_hit(effect: Effect, game: Game, strike: Strike, target: Target) -> Target:
    return target.plus(-2 if strike.mode.melee and _grants(effect, "roots") else 0, effect.label)


def _allowance(effect: Effect, game: Game, figure: Figure, allowance: Allowance) -> Allowance:
    if not _grants(effect, "roots"):
        return allowance
    return replace(allowance, points=0, hexes=0, sprint=0, extra_hexes=0, free_turn="none")


def _no_retreat(effect: Effect, game: Game, figure: Figure) -> Iterator[str]:
    if _grants(effect, "roots"):
        yield "no retreat while rooted"


def _pull_free(effect: Effect, game: Game, figure_id: str) -> Procedure[None]:
    if not _grants(effect, "roots"):
        return

    def strength(figure: Figure) -> Target:
        return resistance_target(game, figure, "ST", (Hazard.MAGIC,)).plus(-5, "rooted")

    roll = yield from roll_for(game, figure_id, "resist", "to pull free", strength, whole_margin)
    free = roll.margin >= ENCHANTED.read(effect)["margin"]
    text = f"{game[figure_id].name} {'pulls free' if free else 'is still rooted'}."
    game.note(text, figure_id, roll, kind="condition")
    if free:
        end_effect(game, figure_id, effect)


def _scratching(effect: Effect, game: Game, figure: Figure) -> Iterator[ReadyTask]:
    def scratch(game: Game, figure_id: str) -> None:
        game.note(f"{game[figure_id].name} scratches, and the itch is gone.", figure_id)
        end_effect(game, figure_id, effect)

    if _grants(effect, "itch"):
        yield ReadyTask(Option(id="scratch", label="Scratch the itch"), scratch)


def _maneuvers(effect: Effect, game: Game, figure: Figure, count: int) -> int:
    # A caster who hastens itself gains nothing in the turn of the casting.
    left = effect.ends.turn - figure.turns if effect.ends else 0
    just_cast = ENCHANTED.read(effect)["caster"] == figure.id and left >= 10
    return count + (_grants(effect, "haste") and not just_cast)


def _unseen(effect: Effect, game: Game, figure: Figure) -> Iterator[str]:
    if _grants(effect, "invisibility"):
        yield "invisible"


def _flight(effect: Effect, game: Game, figure: Figure, flight: Flight | None) -> Flight | None:
    if _grants(effect, "flight") and (flight is None or flight.move < _AIR_MOVE):
        return Flight(move=_AIR_MOVE, top_speed=_AIR_MOVE)
    return flight


def _flight_actions(effect: Effect, game: Game, figure: Figure) -> Iterator[Action]:
    if _grants(effect, "flight"):
        yield from flight_actions(game, figure)


def _immune(effect: Effect, game: Game, subject: tuple[Figure, Hazard]) -> Iterator[str]:
    if subject[1] is Hazard.POISON and _grants(effect, "poison immunity"):
        yield effect.label


def _turn_missile(effect: Effect, game: Game, strike: Strike) -> Iterator[str]:
    if _grants(effect, "missile shield") and not strike.mode.jet:
        yield effect.label


def _flames(effect: Effect, game: Game, strike: Strike) -> Iterator[AttackEffect]:
    if _grants(effect, "flaming weapon") and strike.mode.melee and not strike.weapon.natural:
        yield _FLAMES


def _ends(effect: Effect, game: Game, ended: Ended) -> None:
    data, figure = ENCHANTED.read(effect), game[ended.figure.id]
    end_effects(game, figure.id, lambda other: is_linked(data, other), logged=True)
    if was := data.get("tag"):
        game.emit(Tagged(figure=figure.id, tag=figure.tag.but(**was)))
    tiring = _grants(effect, "haste") and data["caster"] != figure.id
    lent = data["level"] if _grants(effect, "vitality") else 0
    if tiring or lent:
        toll = Toll(hp=lent, fp=_GREAT_HASTE_FP if tiring else 0)
        game.add_effect(figure.id, _TOLL.make(toll), stack=True)


def _take_toll(effect: Effect, game: Game, figure: Figure) -> Procedure[None]:
    toll, edition = _TOLL.read(effect), EDITION.of(game)
    game.replace_effect(figure.id, effect, None)
    lost = f"{toll['hp']} {edition.words.hp}" if toll["hp"] else f"{toll['fp']} {edition.words.fp}"
    text = f"{figure.name} loses {lost} as the spell ends."
    game.note(text, figure.id, kind="condition", for_npc="")
    yield from edition.tire(game, figure.id, toll["fp"])
    if toll["hp"]:
        yield from edition.injure(game, figure.id, toll["hp"])


ENCHANTED = ConditionDef(
    "enchanted",
    Enchantment,
    badge=Badge("spell", rank=45),
    hooks=(
        ROLL_TARGET.own(_roll),
        WEAPON_DAMAGE.own(_damage),
        MOVE.own(_move, Phase.DEPENDENT),
        DAMAGE_RESISTANCE.own(_dr),
        DEFENSE_TARGET.own(_defense),
        RESTING_DEFENSE.own(_resting),
        ATTACK_TARGET.against(_to_be_hit),
        ATTACK_TARGET.own(_to_hit),
        ALLOWANCE.own(_allowance, Phase.CAP),
        RETREAT_BARS.own(_no_retreat),
        TURN_BEGINS.own(_pull_free),
        READY_TASKS.own(_scratching),
        MANEUVERS_A_TURN.own(_maneuvers),
        INVISIBILITY.own(_unseen),
        FLIGHT.own(_flight),
        ACTIONS.own(_flight_actions),
        IMMUNITY.own(_immune),
        MISSILE_WARDS.own(_turn_missile),
        HIT_EFFECTS.own(_flames),
        CONDITION_ENDS.own(_ends),
    ),
)
_TOLL = ConditionDef("spell-toll", Toll, badge=None, hooks=(EACH_SECOND.own(_take_toll),))
"""What a spell's end costs its subject. It waits for the next second, as it may take a roll."""
