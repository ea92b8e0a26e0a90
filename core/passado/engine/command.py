"""Commands: the things that the GM tells a fight to do."""

from typing import Any, ClassVar, Self

from pydantic import ModelWrapValidatorHandler, ValidationError, model_validator

from passado.engine.game import Game, Procedure
from passado.engine.hooks import React
from passado.engine.questions import Option
from passado.errors import Refused
from passado.model.base import Frozen
from passado.model.figure import Figure
from passado.records import record

_KINDS: dict[str, type["Command"]] = {}


AFTER_COMMAND = React[None]()
"""Runs when a command is done, for what follows from a state however it came about."""


class Command(Frozen):
    kind: ClassVar[str]
    """Its name in a fight file, which must never change."""
    anytime: ClassVar[bool] = False
    """Whether it may be given while a question is open."""

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        if "kind" in vars(cls):
            if cls.kind in _KINDS:
                raise TypeError(f"Two commands are of the kind {cls.kind!r}.")
            _KINDS[cls.kind] = cls

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_bad_fields(cls, fields: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"]))
            raise Refused(f"{cls.__name__} cannot take that {field}. {first['msg']}.") from None

    def run(self, game: Game) -> Procedure[None] | None:
        """Carries out the command, as a generator if it asks questions, or raises `Refused`."""
        raise NotImplementedError

    def procedure(self, game: Game) -> Procedure[None]:
        yield from self.run(game) or ()
        yield from AFTER_COMMAND.run(game, None)

    def stored(self) -> dict[str, Any]:
        return {"do": self.kind, **self.model_dump(mode="json")}

    @staticmethod
    def load(stored: dict[str, Any]) -> "Command":
        fields = dict(stored)
        kind = fields.pop("do", None)
        if kind not in _KINDS:
            raise Refused(f"This version of Passado cannot replay {kind!r}.")
        return _KINDS[kind].model_validate(fields)


class FigureCommand(Command):
    """A command about one figure, which can be given at any time."""

    anytime = True
    figure: str

    def subject(self, game: Game) -> Figure:
        """Returns the figure, or raises `Refused` if it is not on the map."""
        return on_map(game, self.figure)


@record(kw_only=True)
class Action(Option):
    """An option that is taken by giving a command."""

    command: Command
    group: str = ""
    on: bool | None = None
    """Whether it is switched on, or None if it is not a switch."""


def on_map(game: Game, figure_id: str) -> Figure:
    """Returns a figure, or raises `Refused` if it is not on the map."""
    if figure_id not in game.state.figures:
        raise Refused("That figure is not on the map.")
    return game[figure_id]
