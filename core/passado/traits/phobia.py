"""Phobias: a self-control roll when the GM says that the feared thing is there."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.base.hooks import ACTIONS, ROLL_TARGET
from passado.combat.base.roll_types import SuccessRoll
from passado.combat.status.fright import roll_on_fright_table
from passado.engine.command import Action, FigureCommand
from passado.engine.game import Game, Procedure
from passado.model.figure import Figure
from passado.model.target import Target
from passado.traits.definition import Trait, TraitDef
from passado.traits.self_control import SELF_CONTROL, roll_self_control, self_control
from passado.traits.switches import Switch, is_on, switch


class FacePhobia(FigureCommand):
    """Confronts a figure with what it fears. It rolls self-control, or on the fright table."""

    kind = "face-phobia"
    phobia: str
    self_control: int

    def run(self, game: Game) -> Procedure[None]:
        figure = self.subject(game)
        Switch(figure=figure.id, switch=self.phobia, on=True).run(game)
        roll = yield from roll_self_control(
            game, figure.id, self.self_control, "to master the fear"
        )
        result = "masters the fear" if roll.success else "is overcome by fear"
        game.note(f"{figure.name} {result}.", figure.id, roll)
        if not roll.success:
            yield from roll_on_fright_table(game, figure.id, -roll.margin, 0)


def _label(trait: Trait) -> str:
    return f"Phobia ({trait.specialty[:30]})" if trait.specialty else "Phobia"


def _penalty(trait: Trait) -> int:
    """Returns −4 for a self-control number of 6, down to −1 for 15."""
    return min(-1, self_control(trait) // 3 - 6)


def _switch(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    detail = f"A self-control roll or panic, and {_penalty(trait)} to DX and IQ while it is there."
    action = switch(figure, _label(trait), detail)
    face = FacePhobia(figure=figure.id, phobia=_label(trait), self_control=self_control(trait))
    yield action if action.on else replace(action, command=face)


def _shaken(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    afraid = roll.uses_dx_or_iq and is_on(roll.figure, _label(trait))
    return target.plus(_penalty(trait), "phobia") if afraid else target


TRAITS = (
    TraitDef(
        id="phobia",
        name="Phobia",
        also=("Phobias",),
        family=r"\w+phobia",
        specialized=True,
        repeats=True,
        understands=SELF_CONTROL,
        hooks=(ACTIONS.own(_switch), ROLL_TARGET.own(_shaken)),
    ),
)
