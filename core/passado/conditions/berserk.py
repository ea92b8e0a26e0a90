"""Berserk: attacking all-out, with no shock or stun, until a self-control roll ends it."""

from collections.abc import Iterator
from typing import TypedDict

from passado.combat.base.attack_types import AttackResult
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    ATTACK_MADE,
    FIGHT_ENDS,
    MANEUVER_BARS,
    MOVE,
    PAIN,
    ROLL_TARGET,
    STUN_BARS,
)
from passado.combat.base.maneuver import ALL_OUT_ATTACK, ATTACK, DO_NOTHING, Maneuver, Pace
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.combat.base.success_rolls import against
from passado.combat.maneuvers.posture import CHANGE_POSTURE
from passado.combat.maneuvers.ready import READY
from passado.combat.status.put_out import put_out
from passado.conditions.aiming import AIMING
from passado.conditions.definition import ConditionDef, GmOption
from passado.conditions.faltered import roll_ht
from passado.conditions.shock import SHOCK
from passado.conditions.stunned import RECOVERING, STUNNED
from passado.conditions.waiting import WAITING
from passado.engine.game import Game, Procedure
from passado.engine.rolls import Checked
from passado.engine.ruleset import Phase
from passado.model.effect import Effect
from passado.model.figure import Figure, Out
from passado.model.target import Target
from passado.traits.self_control import USUAL_SELF_CONTROL, roll_self_control

_TENACITY = 4
_SHOOTS_BEYOND = 20


class Rage(TypedDict):
    self_control: int
    downed: list[str]
    """The ids of the figures that were already out of the fight, whose fall earns no roll."""


def _rage(game: Game, self_control: int) -> Effect:
    downed = [figure.id for figure in game.state.figures.values() if figure.out]
    return BERSERK.make(Rage(self_control=self_control, downed=downed))


def go_berserk(game: Game, figure_id: str, self_control: int = USUAL_SELF_CONTROL) -> None:
    """Makes a figure berserk. The caller logs it."""
    for ended in (SHOCK, STUNNED, RECOVERING, AIMING, WAITING):
        ended.end(game, figure_id)
    game.add_effect(figure_id, _rage(game, self_control))


def _must_attack(effect: Effect, game: Game, choice: tuple[Figure, Maneuver]) -> Iterator[str]:
    figure, maneuver = choice
    if maneuver.family == ALL_OUT_ATTACK or maneuver.pace is Pace.FULL:
        return
    yards = (figure.hex.distance(foe.hex) for foe in game.state.foes_of(figure))
    shoots = maneuver.id == ATTACK.id and min(yards, default=0) > _SHOOTS_BEYOND
    if not shoots and maneuver.id not in (READY.id, CHANGE_POSTURE.id, DO_NOTHING.id):
        yield f"{figure.name} is berserk"


def _feels_nothing(effect: Effect, game: Game, figure: Figure, times: int) -> int:
    return 0


def _is_never_stunned(effect: Effect, game: Game, figure: Figure) -> Iterator[str]:
    yield effect.label


def _is_not_slowed(effect: Effect, game: Game, figure: Figure, move: int) -> int:
    return EDITION.of(game).unhindered_move(figure.but(hp=figure.sheet.hp))


def _holds_on(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    at_stake = Purpose.CONSCIOUSNESS in roll.purposes or Purpose.DEATH in roll.purposes
    return target.plus(_TENACITY, effect.label) if at_stake else target


def _tries_to_stop(effect: Effect, game: Game, outcome: AttackResult) -> Procedure[None]:
    rage, figure_id, foe = (
        BERSERK.read(effect),
        outcome.strike.attacker,
        game[outcome.strike.defender],
    )
    if not foe.out or foe.id in rage["downed"] or game[figure_id].out:
        return
    game.add_effect(figure_id, _rage(game, rage["self_control"]))
    roll = yield from roll_self_control(game, figure_id, rage["self_control"], "to calm down")
    if roll.success:
        yield from _calm_down(game, figure_id, roll)
    else:
        game.note(f"{game[figure_id].name} rages on.", figure_id, roll, kind="condition")


def _fight_ends(effect: Effect, game: Game, figure_id: str) -> Procedure[None]:
    return _calm_down(game, figure_id)


def _calm_down(game: Game, figure_id: str, roll: Checked | None = None) -> Procedure[None]:
    """Ends the rage. The figure's wounds then tell, with no bonus."""
    BERSERK.end(game, figure_id)
    figure = game[figure_id]
    game.note(f"{figure.name} is no longer berserk.", figure_id, roll, kind="condition")
    if not figure.out:
        yield from EDITION.of(game).stay_conscious(game, figure_id)
    if figure.hp <= -figure.sheet.hp:
        health = against(game, "HT", Purpose.DEATH)
        lives = yield from roll_ht(game, figure_id, "death", "to survive the rage", health)
        fate = "survives the rage" if lives.success else "dies as the rage passes"
        game.note(f"{figure.name} {fate}.", figure_id, lives, kind="condition")
        if not lives.success:
            put_out(game, figure_id, Out.DEAD)


BERSERK = ConditionDef(
    "berserk",
    Rage,
    label="berserk",
    visible=True,
    hooks=(
        MANEUVER_BARS.own(_must_attack),
        PAIN.own(_feels_nothing, Phase.CAP),
        STUN_BARS.own(_is_never_stunned),
        MOVE.own(_is_not_slowed, Phase.BASE),
        ROLL_TARGET.own(_holds_on),
        ATTACK_MADE.own(_tries_to_stop),
        FIGHT_ENDS.own(_fight_ends),
    ),
    gm_options=(GmOption("berserk", "Berserk", go_berserk),),
)
