"""Poison: injury at intervals, until a HT roll throws it off or its cycles run out.

It goes on while its victim is unconscious, and waits while the clock is stopped.
"""

from functools import partial
from typing import NotRequired, TypedDict

from passado.combat.base.hooks import EACH_SECOND
from passado.combat.base.roll_types import Hazard
from passado.combat.status.resisting import is_unaffected, resist
from passado.conditions.definition import Badge, ConditionDef, FormField, GmOption, end_effect
from passado.conditions.lasting_damage import take_damage
from passado.conditions.symptoms import add_injury
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.model.attack_effects import Resisting, Symptom
from passado.model.effect import Effect
from passado.model.figure import Figure, Out
from passado.model.sheet import DAMAGE_TYPES, Damage
from passado.typed_numbers import typed_count, typed_number
from passado.wording import capitalized


class Poison(TypedDict):
    dice: str
    """The injury of each cycle."""
    resistance: int | None
    """The modifier to the HT roll that ends it. None if there is no roll."""
    interval: int
    """The seconds between cycles."""
    cycles: int
    """The cycles that are left."""
    due: int
    """The second of the next cycle."""
    attribute: NotRequired[Resisting]
    """What resists it, if not HT."""
    symptom: NotRequired[str]
    """The `Symptom` that its injury counts toward, as JSON."""
    lessened: NotRequired[str]
    """The injury of the cycle in which it is resisted."""
    type: NotRequired[str]
    """Its type of damage, if it is no poison: an acid that eats on, say."""
    inside: NotRequired[bool]
    """Whether damage of that type is already past DR."""


def poison(
    game: Game, figure_id: str, dice: Dice, resistance: int | None, interval: int, cycles: int
) -> None:
    """Poisons a figure. The first cycle comes one interval from now, and each dose runs apart."""
    due = game.state.round + interval
    dose = Poison(dice=str(dice), resistance=resistance, interval=interval, cycles=cycles, due=due)
    add_dose(game, figure_id, dose)


def add_dose(game: Game, figure_id: str, dose: Poison) -> None:
    label = f"taking {DAMAGE_TYPES[dose['type']]} damage" if "type" in dose else None
    game.add_effect(figure_id, POISONED.make(dose, label=label), stack=True)


def _cycle(effect: Effect, game: Game, figure: Figure) -> Procedure[None]:
    dose, now = POISONED.read(effect), game.state.round
    if now < dose["due"] or game[figure.id].has(Out.DEAD):
        return
    what = f"the {DAMAGE_TYPES[dose['type']]}" if "type" in dose else "the poison"
    hazards, modifier = () if "type" in dose else (Hazard.POISON,), dose["resistance"]
    dice: str | None = dose["dice"]
    resisted = is_unaffected(game, figure.id, hazards)
    if resisted:
        dice = None
    elif modifier is not None:
        attribute = dose.get("attribute", "HT")
        roll = yield from resist(
            game,
            figure.id,
            attribute,
            modifier,
            hazards,
            what=what,
            key="poison",
            partly="lessened" in dose,
        )
        if roll is None or roll.success:
            resisted, dice = True, dose.get("lessened")
    if dice:
        harm, before = _harm(dose, Dice.parse(dice)), game[figure.id].hp
        yield from take_damage(game, figure.id, harm, f"{capitalized(what)} works on")
        if "symptom" in dose:
            symptom = Symptom.model_validate_json(dose["symptom"])
            add_injury(game, figure.id, symptom, before - game[figure.id].hp)
    if resisted or dose["cycles"] == 1:
        end_effect(game, figure.id, effect, logged=True)
    elif effect in game[figure.id].effects:
        rest = dose | {"cycles": dose["cycles"] - 1, "due": now + dose["interval"]}
        game.replace_effect(figure.id, effect, POISONED.make(rest, label=effect.label))


def _harm(dose: Poison, dice: Dice) -> Damage | Dice:
    if "type" not in dose:
        return dice
    return Damage(dice=dice, type=dose["type"], ignores_dr=dose.get("inside", False))


def _resistance(typed: str) -> int | None:
    return typed_number(typed, "The modifier to HT") if typed.strip() else None


_FORM = (
    FormField("Injury each cycle", Dice.parse, "1d, or 2"),
    FormField("Resisted by HT at", _resistance, "−2, or blank for no roll"),
    FormField("Seconds apart", partial(typed_count, what="The interval"), "1"),
    FormField("Cycles", partial(typed_count, what="The number of cycles"), "1"),
)

POISONED = ConditionDef(
    "poisoned",
    Poison,
    label="poisoned",
    carried=True,
    visible=True,
    badge=Badge("poisoned", rank=30),
    hooks=(EACH_SECOND.own(_cycle),),
    idle_until=lambda dose: dose["due"],
    gm_options=(GmOption("poisoned", "Poisoned", poison, _FORM),),
)
