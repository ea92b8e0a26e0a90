"""Changing how a figure looks: its drawing and its portrait."""

from passado.engine.command import FigureCommand
from passado.engine.game import Game
from passado.errors import Refused
from passado.model.drawings import CREATURES, PEOPLE
from passado.model.events import SheetChanged


class SetDrawing(FigureCommand):
    """Picks a figure's drawing. An empty one leaves the choice to its body and gear."""

    kind = "drawing"
    drawing: str = ""

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        if self.drawing and self.drawing not in PEOPLE | CREATURES:
            raise Refused(f"There is no drawing {self.drawing!r}.")
        game.emit(SheetChanged(figure=figure.id, sheet=figure.sheet.but(drawing=self.drawing)))
        game.note(f"The GM changes {figure.name}’s drawing.", figure.id, secret=True)


class SetPortrait(FigureCommand):
    """Gives a figure a portrait, or with an empty one takes it away."""

    kind = "portrait"
    portrait: str = ""

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        game.emit(SheetChanged(figure=figure.id, sheet=figure.sheet.but(portrait=self.portrait)))
        verb = "changes" if self.portrait else "removes"
        game.note(f"The GM {verb} {figure.name}’s portrait.", figure.id, secret=True)
