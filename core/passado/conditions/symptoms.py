"""Symptoms: an affliction that sets in as one attack's injury adds up, until that heals."""

from typing import TypedDict

from passado.combat.base.hooks import TURN_BEGINS
from passado.conditions.afflictions import AFFLICTIONS, afflict, label_of
from passado.conditions.definition import ConditionDef
from passado.conditions.weakened import WEAKENED, weaken
from passado.engine.game import Game
from passado.model.attack_effects import Symptom
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.wording import listed, signed

_UNTIL_HEALED = 365 * 24 * 3600


class Exposure(TypedDict):
    symptom: str
    """The `Symptom`, as JSON."""
    injury: int


def _shows(symptom: Symptom, figure: Figure, injury: int) -> bool:
    return injury * symptom.parts > figure.sheet.hp * symptom.share


def add_injury(game: Game, figure_id: str, symptom: Symptom, injury: int) -> None:
    """Counts some injury toward a symptom, and brings the symptom on if that is enough."""
    figure, key, before = game[figure_id], symptom.model_dump_json(), 0
    if injury <= 0:
        return
    for effect in figure.all(EXPOSED):
        if EXPOSED.read(effect)["symptom"] == key:
            before = EXPOSED.read(effect)["injury"]
            game.replace_effect(figure_id, effect, None)
    game.add_effect(
        figure_id, EXPOSED.make({"symptom": key, "injury": before + injury}), stack=True
    )
    if _shows(symptom, figure, before) or not _shows(symptom, figure, before + injury):
        return
    told = [*map(label_of, symptom.kinds), *(f"at {signed(n)} {a}" for a, n in symptom.penalties)]
    seen = listed([*map(label_of, symptom.kinds)] or ["weakened"])
    game.note(
        f"{figure.name} is {listed(told)}.",
        figure_id,
        working=f"{before + injury} HP lost to it, which is over {symptom.fraction} of HP",
        kind="condition",
        for_npc=f"{figure.name} is {seen}.",
    )
    for kind in symptom.kinds:
        afflict(game, figure_id, kind, None)
    for attribute, penalty in symptom.penalties:
        weaken(game, figure_id, attribute, penalty, _UNTIL_HEALED)


def _follow_healing(effect: Effect, game: Game, figure_id: str) -> None:
    figure = game[figure_id]
    data, lost = EXPOSED.read(effect), max(0, figure.sheet.hp - figure.hp)
    if lost >= data["injury"]:
        return
    symptom = Symptom.model_validate_json(data["symptom"])
    game.replace_effect(figure.id, effect, EXPOSED.make(data | {"injury": lost}) if lost else None)
    if _shows(symptom, figure, data["injury"]) and not _shows(symptom, figure, lost):
        for kind in filter(AFFLICTIONS.__contains__, symptom.kinds):
            AFFLICTIONS[kind].end(game, figure.id)
        lifted = WEAKENED.where(lambda it: (it["attribute"], it["penalty"]) in symptom.penalties)
        game.remove_effects(figure.id, lifted)
        game.note(f"{figure.name}’s symptoms pass.", figure.id, kind="condition")


EXPOSED = ConditionDef(
    "exposed",
    Exposure,
    carried=True,
    known_to_foes=False,
    hooks=(TURN_BEGINS.own(_follow_healing),),
)
