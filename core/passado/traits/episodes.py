"""Chronic Pain and Phantom Voices, which hinder a figure while the GM has them switched on."""

from collections.abc import Iterator

from passado.combat.base.hooks import ACTIONS, ROLL_TARGET
from passado.combat.base.roll_types import SuccessRoll
from passado.engine.command import Action
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.model.target import Target
from passado.traits.definition import Trait, TraitDef
from passado.traits.switches import is_on, switch


def _penalty(trait: Trait) -> int:
    return -6 if trait.modifier("agonizing") else -4 if trait.modifier("severe") else -2


def _switch(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    yield switch(figure, trait.name, f"{_penalty(trait)} to DX and IQ during an episode.")


def _hinders(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    suffers = roll.uses_dx_or_iq and is_on(roll.figure, trait.name)
    return target.plus(_penalty(trait), trait.name) if suffers else target


_HOOKS = (ACTIONS.own(_switch), ROLL_TARGET.own(_hinders))

TRAITS = (
    TraitDef(
        id="chronic-pain",
        name="Chronic Pain",
        understands=r"mild|severe|agonizing|\d+ hours?|interval|fr\b|frequency|\d+ or less",
        hooks=_HOOKS,
    ),
    TraitDef(
        id="phantom-voices",
        name="Phantom Voices",
        understands="annoying|disturbing",
        hooks=_HOOKS,
    ),
)
