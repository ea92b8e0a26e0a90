"""Fragile: bodies that are brittle, combustible, explosive, flammable or unnatural."""

import re
from dataclasses import replace
from functools import lru_cache

from passado.combat.attacks.areas import Area, strike_area
from passado.combat.base.hooks import (
    ANATOMY,
    MARGIN_MATTERS,
    MORTALITY,
    WOUND_ROLLED,
    WOUNDED,
    Wounded,
)
from passado.combat.base.injury_types import Anatomy, Dying, Mortality, WoundRoll
from passado.combat.base.success_rolls import roll_target
from passado.combat.status.death import destroy
from passado.conditions.burning import BURNING, ignite, is_flame
from passado.conditions.faltered import roll_ht
from passado.dice import MOST_DICE, Dice
from passado.engine.game import Game, Procedure
from passado.model.figure import Figure, Out
from passado.model.sheet import Damage, Part
from passado.model.target import Target
from passado.traits.definition import Status, Trait, TraitDef

_FORMS = ("brittle", "combustible", "explosive", "flammable", "unnatural")
_ALWAYS_IGNITES = 10
_EXPLODES_ON = -3


@lru_cache(maxsize=256)
def _forms(trait: Trait) -> frozenset[str]:
    return frozenset(re.findall("|".join(_FORMS), trait.written.casefold()))


def _breaks_off(trait: Trait, game: Game, figure: Figure, anatomy: Anatomy) -> Anatomy:
    return replace(anatomy, brittle=True) if "brittle" in _forms(trait) else anatomy


def _dies_early(trait: Trait, game: Game, dying: Dying, mortality: Mortality) -> Mortality:
    if "brittle" in _forms(trait):
        mortality = replace(mortality, lingers=False)
    unnatural = "unnatural" in _forms(trait)
    return replace(mortality, killed_at=1, cause="Unnatural") if unnatural else mortality


def _after_roll(trait: Trait, game: Game, made: WoundRoll) -> Procedure[None]:
    roll, figure, deadly = made.roll, game[made.figure], made.against == "death"
    if roll.success:
        return
    if "explosive" in _forms(trait) and (roll.margin <= _EXPLODES_ON if deadly else roll.critical):
        destroy(game, figure.id, "explodes", "Fragile (Explosive)")
        dice = Dice(min(MOST_DICE, max(1, round(6 * figure.sheet.hp / 10))))
        blast = Damage(dice=dice, type="cr", explosive=True)
        yield from strike_area(game, Area("blast", figure.hex, blast))
    elif "brittle" in _forms(trait) and deadly:
        destroy(game, figure.id, "shatters", "Fragile (Brittle)")


def _catch_fire(trait: Trait, game: Game, wounded: Wounded) -> Procedure[None]:
    (hit, wound), forms = wounded, _forms(trait)
    figure, flames = game[hit.victim], BURNING.of(game[hit.victim])
    hot, flammable = is_flame(hit) or hit.damage.explosive, "flammable" in forms
    if figure.has(Out.DEAD) or (flames and flames["all_over"]):
        return
    if not (flammable or (hot and "combustible" in forms)):
        return
    if hot and wound.injury >= _ALWAYS_IGNITES:
        ignite(game, figure.id, all_over=True)
    elif wound.major:

        def health(figure: Figure) -> Target:
            target = roll_target(game, figure, "HT")
            if not flammable:
                return target
            target = target.plus(-3 if hot else 0, "fire or blast")
            return target.plus(-3 if hit.location.part is Part.VITALS else 0, "vitals")

        roll = yield from roll_ht(game, figure.id, "ignite", "not to catch fire", health)
        fate = "does not catch fire" if roll.success else "bursts into flame"
        game.note(f"{figure.name} {fate}.", figure.id, roll, for_npc="" if roll.success else None)
        if not roll.success:
            ignite(game, figure.id, all_over=True)


def _needs_margin(trait: Trait, game: Game, figure: Figure) -> list[str]:
    return [trait.name] if "explosive" in _forms(trait) else []


TRAITS = tuple(
    TraitDef(
        id=name,
        name=name.title(),
        repeats=True,
        understands="|".join(_FORMS),
        status_of=lambda trait: Status.PLAYED if _forms(trait) else Status.REMINDER,
        hooks=(
            ANATOMY.own(_breaks_off),
            MORTALITY.own(_dies_early),
            WOUND_ROLLED.own(_after_roll),
            MARGIN_MATTERS.own(_needs_margin),
            WOUNDED.own(_catch_fire),
        ),
    )
    for name in ("fragile", *_FORMS)
)
