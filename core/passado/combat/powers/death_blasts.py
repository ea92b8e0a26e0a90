"""Attacks that go off by themselves when their owner dies."""

from collections.abc import Iterator

from passado.combat.attacks.areas import Area, strike_area
from passado.combat.base.attack_types import Strike
from passado.combat.base.injury_types import Injury
from passado.engine.game import Game, Procedure
from passado.model.effect import EffectType, NoData
from passado.model.figure import Out

_BURST = EffectType("burst", NoData, momentary=False)


def only_on_death(game: Game, strike: Strike) -> Iterator[str]:
    if strike.mode.on_death:
        yield "it goes off only when its owner dies"


def burst(game: Game, injury: Injury) -> Procedure[None]:
    """Sets off the death blasts of a figure that an injury has just killed."""
    figure = game[injury.victim]
    if not figure.has(Out.DEAD) or figure.has(_BURST):
        return
    modes = (mode for weapon in figure.sheet.weapons for mode in weapon.modes if mode.on_death)
    for damage in (mode.damage for mode in modes if mode.damage):
        game.add_effect(figure.id, _BURST.make({}))
        game.note(f"{figure.name} explodes.", figure.id, kind="condition")
        yield from strike_area(game, Area("blast", figure.hex, damage))
