"""Berserk and Battle Rage: what makes a figure go berserk. The rage is `conditions.berserk`."""

from typing import TypedDict

from passado.combat.base.hooks import INJURED, TURN_BEGINS
from passado.combat.base.injury_types import Injury
from passado.conditions.berserk import BERSERK, go_berserk
from passado.engine.game import Game, Procedure
from passado.model.effect import EffectType, NoData
from passado.traits.definition import Trait, TraitDef
from passado.traits.self_control import SELF_CONTROL, roll_self_control, self_control


class Provoked(TypedDict):
    second: int
    injury: int
    """The HP lost in that second."""


_PROVOKED = EffectType("provoked", Provoked, informs_tactics=False)
_JOINED_BATTLE = EffectType("joined battle", NoData, informs_tactics=False)


def _resist(trait: Trait, game: Game, figure_id: str) -> Procedure[None]:
    if game[figure_id].out or game[figure_id].has(BERSERK):
        return
    roll = yield from roll_self_control(game, figure_id, self_control(trait), "not to go berserk")
    name = game[figure_id].name
    if roll.success:
        game.note(f"{name} does not go berserk.", figure_id, roll, for_npc="")
    else:
        game.note(f"{name} goes berserk!", figure_id, roll, kind="condition")
        go_berserk(game, figure_id, self_control(trait))


def _injured(trait: Trait, game: Game, injury: Injury) -> Procedure[None]:
    figure, second = game[injury.victim], game.state.round
    earlier = _PROVOKED.of(figure)
    before = earlier["injury"] if earlier and earlier["second"] == second else 0
    game.add_effect(figure.id, _PROVOKED.make({"second": second, "injury": before + injury.amount}))
    if 4 * before <= figure.sheet.hp < 4 * (before + injury.amount):
        yield from _resist(trait, game, figure.id)


def _battle_rage(trait: Trait, game: Game, figure_id: str) -> Procedure[None]:
    rages = trait.definition.id == "battle-rage" or trait.modifier("battle rage")
    if rages and not game[figure_id].has(_JOINED_BATTLE):
        game.add_effect(figure_id, _JOINED_BATTLE.make({}))
        yield from _resist(trait, game, figure_id)


TRAITS = tuple(
    TraitDef(
        id=trait_id,
        name=name,
        understands=f"battle rage|{SELF_CONTROL}",
        replaces=replaces,
        hooks=(INJURED.own(_injured), TURN_BEGINS.own(_battle_rage)),
    )
    for trait_id, name, replaces in (
        ("berserk", "Berserk", ()),
        ("battle-rage", "Battle Rage", ("berserk",)),
    )
)
