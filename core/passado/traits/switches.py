"""Traits that the GM switches on and off in the dock, since only the table knows when."""

from typing import TypedDict

from passado.engine.command import Action, FigureCommand
from passado.engine.game import Game
from passado.model.effect import EffectType
from passado.model.figure import Figure


class Switched(TypedDict):
    switch: str
    on: bool


_SWITCHED = EffectType("switched", Switched, momentary=False)


class Switch(FigureCommand):
    """Switches one of a figure's traits on or off, by the switch's label."""

    kind = "switch-trait"
    switch: str
    on: bool

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        game.remove_effects(figure.id, _SWITCHED.where(lambda old: old["switch"] == self.switch))
        effect = _SWITCHED.make({"switch": self.switch, "on": self.on})
        game.add_effect(figure.id, effect, stack=True)
        text = f"{figure.name}’s {self.switch} is {'on' if self.on else 'off'}."
        game.note(text, figure.id, kind="condition", secret=figure.npc)


def is_on(figure: Figure, label: str, *, at_first: bool = False) -> bool:
    """Returns whether a switch is on. `at_first` is how it stands until it is touched."""
    return next((each["on"] for each in _SWITCHED.all(figure) if each["switch"] == label), at_first)


def switch(figure: Figure, label: str, detail: str, *, at_first: bool = False) -> Action:
    """Returns the dock's control for a switch."""
    on = is_on(figure, label, at_first=at_first)
    command = Switch(figure=figure.id, switch=label, on=not on)
    return Action(
        id=f"switch:{label}", label=label, detail=detail, group="Traits", command=command, on=on
    )
