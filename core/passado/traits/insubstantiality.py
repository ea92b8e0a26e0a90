"""Insubstantiality: passing through things, and neither taking nor dealing physical harm."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.base.attack_types import Hit, Strike
from passado.combat.base.hooks import ACTIONS, ATTACK_BARS, WOUNDING
from passado.combat.base.injury_types import Wounding
from passado.combat.movement.modes import MOVEMENT_MODES, Costs, Modes, MovementMode
from passado.engine.command import Action
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef
from passado.traits.registry import known_traits
from passado.traits.switches import is_on, switch


def _at_first(trait: Trait) -> bool:
    return trait.modifier("(always|usually) on") is not None


def _is_insubstantial(figure: Figure) -> bool:
    return any(
        is_on(figure, trait.name, at_first=_at_first(trait))
        for trait in known_traits(figure.sheet.traits)
        if trait.definition is _INSUBSTANTIALITY
    )


def _switch(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    detail = "It neither takes nor deals physical harm."
    yield switch(figure, trait.name, detail, at_first=_at_first(trait))


def _passes_through(game: Game, ghost: str, other: str) -> Iterator[str]:
    if _is_insubstantial(game[ghost]) and not _is_insubstantial(game[other]):
        yield f"{game[ghost].name} is insubstantial"


def _cannot_strike(trait: Trait, game: Game, strike: Strike) -> Iterator[str]:
    if not (trait.modifier("affects? substantial") or strike.mode.malediction):
        yield from _passes_through(game, strike.attacker, strike.defender)


def _cannot_be_struck(trait: Trait, game: Game, strike: Strike) -> Iterator[str]:
    if not strike.mode.malediction:
        yield from _passes_through(game, strike.defender, strike.attacker)


class _Passing(MovementMode):
    insubstantial = True

    def stride(self, at: Hex, to: Hex) -> Costs | None:
        return (1, 2) if to in self.field else None


def _passes(trait: Trait, game: Game, figure: Figure, modes: Modes) -> Modes:
    return (_Passing,) if _is_insubstantial(figure) else modes


def _unharmed(trait: Trait, game: Game, hit: Hit, wounding: Wounding) -> Wounding:
    """Stops blasts and stray shots, but not a curse, nor another who is insubstantial."""
    actor = game.state.actor
    by_its_like = actor and actor.id != hit.victim and _is_insubstantial(actor)
    if by_its_like or hit.damage.ignores_dr or not _is_insubstantial(game[hit.victim]):
        return wounding
    return replace(wounding, limit=0, limited_by="an insubstantial body")


_INSUBSTANTIALITY = TraitDef(
    id="insubstantiality",
    name="Insubstantiality",
    also=("Insubstantial",),
    understands="(always|usually) on|affects? substantial|can carry objects"
    "|no vertical move|ghost air",
    hooks=(
        MOVEMENT_MODES.own(_passes, Phase.CAP),
        ACTIONS.own(_switch),
        ATTACK_BARS.own(_cannot_strike),
        ATTACK_BARS.against(_cannot_be_struck),
        WOUNDING.own(_unharmed, Phase.CAP),
    ),
)
TRAITS = (_INSUBSTANTIALITY,)
