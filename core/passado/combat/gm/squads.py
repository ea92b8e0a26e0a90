"""Several figures handled as one."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field

from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import MOST_FIGURES
from passado.combat.gm.turn_order import Skip
from passado.combat.sequence.sides import home_side, side_for_players
from passado.engine.command import Command, FigureCommand, on_map
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.model.events import Tagged


class Together(Command):
    """Makes several of the GM's edits as one step."""

    kind = "together"
    anytime = True
    commands: tuple[dict[str, Any], ...] = Field(min_length=1, max_length=MOST_FIGURES)

    def run(self, game: Game) -> Procedure[None]:
        edits = [Command.load(stored) for stored in self.commands]
        if not all(edit.anytime for edit in edits):
            raise Refused("Only the GM’s edits can be made together.")
        for edit in edits:
            # A roll for one of them may have given the GM time to remove another.
            if not (isinstance(edit, FigureCommand) and edit.figure in game.state.removed):
                yield from edit.procedure(game)


def together(edits: Iterable[Command]) -> Command:
    first, *others = edits
    return Together(commands=tuple(e.stored() for e in (first, *others))) if others else first


class SkipTogether(Command):
    """Passes over the turn of each of some figures that has one to come in this round."""

    kind = "skip-together"
    figures: tuple[str, ...] = Field(min_length=1)

    def run(self, game: Game) -> Procedure[None]:
        state = game.state
        named = [on_map(game, figure_id) for figure_id in dict.fromkeys(self.figures)]
        due = [f for f in named if not f.out and (f is state.actor or f.id not in state.gone)]
        if state.phase != "fighting" or not due:
            raise Refused("None of them has a turn to come in this round.")
        # The acting one goes last, or the turn would pass to another of them.
        for figure in sorted(due, key=lambda figure: figure is state.actor):
            yield from Skip(figure=figure.id).run(game)


class Enlist(Command):
    """Marks figures as players'. In the setup, it also gathers the party on one side."""

    kind = "enlist"
    anytime = True
    figures: tuple[str, ...] = Field(min_length=1)

    def run(self, game: Game) -> None:
        side = side_for_players(game.state, self.figures)
        for figure in [on_map(game, figure_id) for figure_id in self.figures]:
            if figure.npc and figure.tag.side_guessed:
                Retag(figure=figure.id, player=True, side=side, side_guessed=True).run(game)
            else:
                Retag(figure=figure.id, player=True).run(game)
        state = game.state
        home = home_side(state, self.figures) if state.phase == "setup" else None
        strays = [f for f in state.figures.values() if home and not f.npc and f.side != home]
        for figure in strays:
            Retag(figure=figure.id, side=home, side_guessed=True).run(game)
        for figure in game.state.figures.values():
            if figure.side == home and figure.tag.home:
                game.emit(Tagged(figure=figure.id, tag=figure.tag.but(home="")))
        if strays:
            hint = "For players to fight each other, change a side back."
            game.note(f"The party is together on the {home} side.", working=hint)
