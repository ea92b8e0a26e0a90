"""Invisibility, See Invisible, Chameleon and Limited Camouflage."""

from collections.abc import Iterator

from passado.combat.base.hooks import ACTIONS, INVISIBILITY, ROLL_TARGET, SEES_INVISIBLE
from passado.combat.base.maneuver import Pace, find_maneuver
from passado.combat.base.roll_types import SuccessRoll
from passado.engine.command import Action
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.model.target import Target
from passado.traits.definition import Trait, TraitDef
from passado.traits.switches import is_on, switch


def _unseen(trait: Trait, game: Game, figure: Figure) -> Iterator[str]:
    if is_on(figure, trait.name, at_first=True) and not trait.modifier("machines only"):
        yield trait.name


def _switch(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    yield switch(figure, trait.name, "Foes attack at −6 and defend at −4.", at_first=True)


def _sees(trait: Trait, game: Game, figure: Figure) -> Iterator[str]:
    yield trait.name


def _blends_in(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    """Adds 2 a level to Stealth, less 1 for moving and 1 for wearing armor."""
    if roll.skill != "Stealth":
        return target
    clothed = any(not piece.natural for piece in roll.figure.sheet.armor)
    return target.plus(trait.scaled(2 - _is_moving(game, roll.figure) - clothed), trait.name)


def _is_moving(game: Game, figure: Figure) -> bool:
    turn = game.state.turn_of(figure.id)
    ran = find_maneuver(game, figure.maneuver).pace not in (Pace.NONE, Pace.STEP)
    return ran or bool(turn and turn.path)


def _camouflage_switch(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    yield switch(figure, trait.name, "+4 to Stealth, or +2 on the move, where it matches.")


def _camouflaged(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    if roll.skill != "Stealth" or not is_on(roll.figure, trait.name):
        return target
    return target.plus(2 if _is_moving(game, roll.figure) else 4, trait.name)


TRAITS = (
    TraitDef(
        id="invisibility",
        name="Invisibility",
        also=("Invisible",),
        understands="affects machines|can carry objects|switchable|visible reflection",
        hooks=(INVISIBILITY.own(_unseen), ACTIONS.own(_switch)),
    ),
    TraitDef(
        id="see-invisible",
        name="See Invisible",
        understands="true sight",
        hooks=(SEES_INVISIBLE.own(_sees),),
    ),
    TraitDef(
        id="chameleon",
        name="Chameleon",
        leveled=True,
        understands="always on|extended",
        hooks=(ROLL_TARGET.own(_blends_in),),
    ),
    TraitDef(
        id="limited-camouflage",
        name="Limited Camouflage",
        specialized=True,
        hooks=(ACTIONS.own(_camouflage_switch), ROLL_TARGET.own(_camouflaged)),
    ),
)
