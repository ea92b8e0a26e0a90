"""A gun that has misfired, jammed or broken."""

from typing import Literal, TypedDict

from passado.engine.game import Game
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.sheet import Weapon

FaultKind = Literal["misfired", "jammed", "broken"]

SECONDS_TO_CLEAR = 3


class Fault(TypedDict):
    weapon: str
    kind: FaultKind
    seconds: int
    """The seconds spent on this try at clearing it."""


FAULT = EffectType("gun fault", Fault, of_weapon=True, carried=True)


def fault_of(figure: Figure, weapon: Weapon) -> Fault | None:
    return next((fault for fault in FAULT.all(figure) if fault["weapon"] == weapon.id), None)


def set_fault(
    game: Game, figure_id: str, weapon: Weapon, kind: FaultKind | None, seconds: int = 0
) -> None:
    """Gives a weapon a fault in place of any that it had. None clears it."""
    game.remove_effects(figure_id, FAULT.where(lambda fault: fault["weapon"] == weapon.id))
    if kind:
        fault = Fault(weapon=weapon.id, kind=kind, seconds=seconds)
        game.add_effect(figure_id, FAULT.make(fault, label=f"{weapon.noun} {kind}"), stack=True)


def why_faulty(figure: Figure, weapon: Weapon) -> str | None:
    fault = fault_of(figure, weapon)
    return fault and f"the {weapon.noun} has {fault['kind']}"
