"""Catching fire: one hit of 3 or more burning damage lights clothes, and 10 or more all of them.

The flames do damage each second until they are beaten out with Ready maneuvers and a DX roll, the
figure gets into water, or the fight ends.
"""

from collections.abc import Iterator
from functools import partial
from typing import TypedDict

from passado.combat.base.attack_types import Hit
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    EACH_SECOND,
    FIGHT_ENDS,
    READY_TASKS,
    ROLL_TARGET,
    TURN_ENDS,
    ReadyTask,
    Wounded,
)
from passado.combat.base.roll_types import SuccessRoll
from passado.combat.base.success_rolls import against, roll_for
from passado.combat.body.body_types import has_hands
from passado.conditions.definition import Badge, ConditionDef, GmOption, end_effect
from passado.conditions.lasting_damage import take_damage
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.model.battlefield import Terrain
from passado.model.damage_kinds import BEAM, FIRE, is_any_of
from passado.model.effect import Effect
from passado.model.figure import Figure, Out
from passado.model.sheet import Damage
from passado.model.target import Target
from passado.wording import counted

_LIGHTS_PART, _LIGHTS_ALL = 3, 10
_WATER = (Terrain.SHALLOWS, Terrain.DEEP_WATER)


class Flames(TypedDict):
    all_over: bool
    readies: int
    """The Ready maneuvers still needed to put them out."""


def ignite(game: Game, figure_id: str, *, all_over: bool) -> None:
    """Sets a figure on fire, and logs it, unless it already burns as badly."""
    figure, burning = game[figure_id], BURNING.of(game[figure_id])
    if figure.has(Out.DEAD) or (burning and burning["all_over"] >= all_over):
        return
    label = "ablaze" if all_over else "on fire"
    flames = Flames(all_over=all_over, readies=3 if all_over else 1)
    game.add_effect(figure_id, BURNING.make(flames, label=label))
    game.note(f"{figure.name} is {label}.", figure_id, kind="condition")


def catch_fire(game: Game, wounded: Wounded) -> None:
    """Lights the clothes of a burned figure. A body without hands is taken to wear none."""
    hit, figure = wounded.hit, game[wounded.hit.victim]
    if is_flame(hit) and has_hands(figure.sheet) and not _in_water(game, figure):
        basic = hit.past_cover // 10 if hit.tight_beam else hit.past_cover
        if basic >= _LIGHTS_PART:
            ignite(game, figure.id, all_over=basic >= _LIGHTS_ALL)


def is_flame(hit: Hit) -> bool:
    """Returns whether a hit can set things alight."""
    return hit.damage.type == "burn" and is_any_of(hit.damage, (FIRE, BEAM))


def _in_water(game: Game, figure: Figure) -> bool:
    return game.state.battlefield.at(figure.hex) in _WATER


def _douse(effect: Effect, game: Game, figure_id: str) -> None:
    if _in_water(game, game[figure_id]):
        end_effect(game, figure_id, effect, logged=True)


def _burn(effect: Effect, game: Game, figure: Figure) -> Procedure[None]:
    _douse(effect, game, figure.id)
    if effect in game[figure.id].effects:
        dice = Dice(1, -1 if BURNING.read(effect)["all_over"] else -4)
        yield from take_damage(game, figure.id, Damage(dice=dice, type="burn"), "The fire burns")


def _distracts(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    if roll.attribute != "DX":
        return target
    return target.plus(-3 if BURNING.read(effect)["all_over"] else -2, effect.label)


def _beat_out(game: Game, figure_id: str) -> Procedure[None]:
    dexterity = against(game, "DX")
    roll = yield from roll_for(game, figure_id, "put-out", "to put out the flames", dexterity)
    figure = game[figure_id]
    if not (effect := figure.effect(BURNING)):
        return
    flames = BURNING.read(effect)
    left = flames["readies"] - 1 if roll.success else flames["readies"]
    if left:
        more = f"{roll.working} · {counted(left, 'more Ready', 'more Readies')} to go"
        game.note(f"{figure.name} beats at the flames.", figure_id, roll, working=more)
        game.add_effect(figure_id, BURNING.make(flames | {"readies": left}, label=effect.label))
    else:
        game.note(f"{figure.name} puts out the flames.", figure_id, roll)
        end_effect(game, figure_id, effect)


def _offer(effect: Effect, game: Game, figure: Figure) -> Iterator[ReadyTask]:
    # Good armor makes a small fire no more than a distraction.
    exposed = EDITION.of(game).dr(game, figure, EDITION.of(game).torso.part) < 2
    urgent = exposed or BURNING.read(effect)["all_over"]
    yield ReadyTask(Option(id="put-out", label="Put out the flames"), _beat_out, urgent=urgent)


def _put_out_after_fight(effect: Effect, game: Game, figure_id: str) -> None:
    end_effect(game, figure_id, effect, logged=True)


BURNING = ConditionDef(
    "burning",
    Flames,
    label="on fire",
    visible=True,
    badge=Badge("burning", rank=10),
    hooks=(
        EACH_SECOND.own(_burn),
        TURN_ENDS.own(_douse),
        FIGHT_ENDS.own(_put_out_after_fight),
        ROLL_TARGET.own(_distracts),
        READY_TASKS.own(_offer),
    ),
    gm_options=(
        GmOption("on-fire", "On fire", partial(ignite, all_over=False), submenu="Fire and acid"),
        GmOption("ablaze", "Ablaze", partial(ignite, all_over=True), submenu="Fire and acid"),
    ),
)
