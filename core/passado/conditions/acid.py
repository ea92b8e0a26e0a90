"""Acid: a splash does its damage once, and immersion does it each second."""

from passado.combat.base.hooks import EACH_SECOND
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against
from passado.combat.body.hit_locations import find
from passado.conditions.definition import Badge, ConditionDef, FormField, GmOption
from passado.conditions.faltered import roll_ht
from passado.conditions.lasting_damage import take_damage
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.model.effect import Effect, NoData
from passado.model.figure import Figure
from passado.model.sheet import Damage, Part
from passado.typed_numbers import typed_seconds

_SPLASH = Damage(dice=Dice(1, -3), type="cor")
_IMMERSION = Damage(dice=Dice(1, -1), type="cor")


def splash(game: Game, figure_id: str) -> Procedure[None]:
    yield from take_damage(game, figure_id, _SPLASH, "Acid splashes")


def splash_face(game: Game, figure_id: str) -> Procedure[None]:
    """Splashes the face, or the eyes of a figure that fails a HT roll."""
    health = against(game, "HT", Purpose.REACTION)
    roll = yield from roll_ht(game, figure_id, "acid", "to keep it out of the eyes", health)
    figure = game[figure_id]
    result = "shuts it out of the eyes" if roll.success else "gets it in the eyes"
    game.note(f"{figure.name} {result}.", figure_id, roll, kind="condition")
    location = find(game, figure, Part.FACE if roll.success else Part.EYE)
    yield from take_damage(game, figure_id, _SPLASH, "Acid splashes", location)


def immerse(game: Game, figure_id: str, seconds: int | None) -> None:
    game.add_effect(figure_id, IN_ACID.make({}, ends=game[figure_id].after_turns(seconds)))


def _corrode(effect: Effect, game: Game, figure: Figure) -> Procedure[None]:
    yield from take_damage(game, figure.id, _IMMERSION, "The acid eats at")


IN_ACID = ConditionDef(
    "in acid",
    NoData,
    label="in acid",
    visible=True,
    badge=Badge("poisoned", rank=30),
    hooks=(EACH_SECOND.own(_corrode),),
    gm_options=(
        GmOption("acid-splash", "Splashed with acid", splash, submenu="Fire and acid"),
        GmOption("acid-in-face", "Acid in the face", splash_face, submenu="Fire and acid"),
        GmOption(
            "in-acid",
            "Immersed in acid",
            immerse,
            (FormField("For", typed_seconds, "3 seconds, or blank"),),
            "Fire and acid",
        ),
    ),
)
