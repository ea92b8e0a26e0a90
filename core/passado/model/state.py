"""A fight at one moment."""

from typing import Literal

from pydantic import Field

from passado.geometry import Hex
from passado.model.base import Frozen
from passado.model.battlefield import Battlefield, Dropped, Veil, VeilMap
from passado.model.effect import Effect, Kind
from passado.model.figure import Figure
from passado.model.lasting import Lasting
from passado.model.places import Places, places_of
from passado.model.region import Fog
from passado.model.turn import Turn

UNTITLED = "New fight"

Phase = Literal["setup", "fighting", "over"]


class Rules(Frozen):
    """The rules in force."""

    name: str = "Fourth edition"
    edition: int = 4
    options: tuple[str, ...] = ()
    """The id of every optional rule that is on."""
    settings: dict[str, bool] = {}
    """The rules' settings, keyed as `rule-id.setting`. One that is absent has its default."""


class State(Frozen):
    title: str = UNTITLED
    hint: str = ""
    """What an example suggests trying."""
    seed: int = 0
    rules: Rules = Rules()
    battlefield: Battlefield = Battlefield()
    figures: dict[str, Figure] = {}
    removed: dict[str, Figure] = {}
    """The figures taken off the map, which are kept so that they can be brought back."""
    dropped: tuple[Dropped, ...] = ()
    effects: tuple[Effect, ...] = ()
    """What rules remember about the fight as a whole."""
    lasting: dict[int, Lasting] = {}
    """The areas and lights that have been laid and have not ended, by key."""
    laid: int = 0
    """The highest key that any has had."""
    phase: Phase = "setup"
    round: int = 0
    """The seconds since the evening's first fight began."""
    fight: int = 1
    """Which fight of the evening this is, or was."""
    began: int = 0
    """The seconds that had gone by before this fight's first round."""
    ended: int | None = None
    """The second in which this fight ended, if it has."""
    order: tuple[str, ...] = ()
    gone: tuple[str, ...] = ()
    """The ids of the figures that have had a turn this round."""
    turns: tuple[Turn, ...] = ()
    """The open turns. The one under way comes last, after any that it interrupted."""
    rolls: dict[str, int] = {}
    """How many rolls of each kind have been made. Automatic dice derive from it."""
    veil: Veil = Veil.BY_SIGHT
    veils: VeilMap = {}
    """The fog setting of each hex that differs from `veil`."""
    viewpoint: str = ""
    """The side whose view the GM has chosen to show while no figure is a player's."""
    fog: Fog | None = Field(default=None, exclude=True)
    """What the players see. It is set only in a state made for them, which is never stored."""

    def __getitem__(self, figure_id: str) -> Figure:
        """Returns a figure by id, whether it is on the map or removed."""
        return self.figures.get(figure_id) or self.removed[figure_id]

    @property
    def everyone(self) -> list[Figure]:
        """Returns every figure of the fight, the removed ones last."""
        return [*self.figures.values(), *self.removed.values()]

    @property
    def fight_seconds(self) -> int:
        """Returns the round of this fight, or how long it lasted if it is over."""
        return (self.round if self.ended is None else self.ended) - self.began

    @property
    def turn(self) -> Turn | None:
        return self.turns[-1] if self.turns else None

    @property
    def actor(self) -> Figure | None:
        return self[self.turns[-1].figure] if self.turns else None

    def turn_of(self, figure_id: str) -> Turn | None:
        for turn in reversed(self.turns):
            if turn.figure == figure_id:
                return turn
        return None

    @property
    def places(self) -> Places:
        """Returns the ids of the figures in each occupied hex."""
        return places_of(self.figures)

    def without_fled(self) -> "State":
        """Returns the state as it is drawn, in which those who have fled count as removed."""
        if not (fled := {key: f for key, f in self.figures.items() if f.effects and f.fled}):
            return self
        figures = {key: f for key, f in self.figures.items() if key not in fled}
        order = tuple(key for key in self.order if key not in fled)
        return self.but(figures=figures, removed=self.removed | fled, order=order)

    def in_the_open(self, figure_id: str) -> Figure | None:
        """Returns a figure, unless it is off the map or hidden from the players.

        Only such a figure's light or murk shows, since that would give a hidden one away.
        """
        figure = self.figures.get(figure_id)
        return figure if figure and not (figure.tag.lurks or figure.fled) else None

    def carrier(self, figure: Figure) -> Figure:
        """Returns the body that a figure moves by: its mount, or else itself."""
        return self[mount] if (mount := figure.mount) else figure

    def feet_of(self, figure: Figure) -> int:
        """Returns how high a figure's feet are, in feet above the map's level ground."""
        return self.battlefield.surface(figure.hex) + figure.lift

    def feet_at(self, at: Hex, other_than: str = "") -> int:
        """Returns the height of the feet of whoever is in a hex, or else of its surface."""
        raised = (f.altitude for f in self.figures_at(at) if f.id != other_than and not f.out)
        return self.battlefield.surface(at) + 3 * next(raised, 0)

    def figures_at(self, at: Hex) -> list[Figure]:
        """Returns the figures in a hex: those on their feet first, and the fallen last."""
        there = [self.figures[who] for who in self.places.get(at, ())]
        if len(there) > 1:
            there.sort(key=lambda figure: (figure.out, figure.posture.sprawled))
        return there

    def having(self, *kinds: Kind) -> list[Figure]:
        """Returns the figures on the map that have an effect of any of some kinds."""
        wanted = [kind if isinstance(kind, str) else kind.id for kind in kinds]
        figures = self.figures.items()
        return [*{key: f for key, f in figures for e in f.effects if e.kind in wanted}.values()]

    def foes_of(self, figure: Figure) -> list[Figure]:
        """Returns a figure's enemies who are still in the fight."""
        side = figure.side
        return [f for f in self.figures.values() if f.tag.side != side and not f.out]
