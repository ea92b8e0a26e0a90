"""The example fights, which are read from `passado_assets/examples`."""

from functools import cache
from itertools import chain

from pydantic import Field

from passado import catalog
from passado.combat.gm.overrides import Equip, Retag, SetPosture
from passado.combat.gm.setup import AddFigure
from passado.combat.gm.turn_order import Reorder
from passado.combat.sequence.figure_names import Meet
from passado.combat.sequence.turns import StartFight
from passado.conditions.elsewhere import hold_back
from passado.duel.commands import StartDuel
from passado.duel.timeline import SetDeadline
from passado.engine.command import Command
from passado.engine.history import History
from passado.engine.runner import run_with_defaults
from passado.errors import Refused
from passado.example_index import example_document, example_names
from passado.fight import Fight
from passado.geometry import COMPASS, Hex
from passado.model.base import Frozen
from passado.model.battlefield import Battlefield, Label, Terrain
from passado.model.events import Note
from passado.model.figure import Drops, Hand, Morale, Posture, Temperament
from passado.model.state import State
from passado.model.walls import Wall
from passado.stock import bundled_sheet, stock_fighters
from passado.wording import listed

_LEGEND = {
    ".": Terrain.OPEN,
    "_": Terrain.FLAGSTONES,
    ",": Terrain.GRASS,
    "^": Terrain.ROUGH,
    "%": Terrain.MUD,
    "=": Terrain.STAIRS,
    "/": Terrain.BANISTER,
    "H": Terrain.LADDER,
    "r": Terrain.ROPE,
    "C": Terrain.CHANDELIER,
    "~": Terrain.SHALLOWS,
    "W": Terrain.DEEP_WATER,
    "#": Terrain.WALL,
    "I": Terrain.PILLAR,
    "T": Terrain.TREE,
    "o": Terrain.BARREL,
    "x": Terrain.CRATE,
    "t": Terrain.TABLE,
    "b": Terrain.BOULDER,
    "V": Terrain.PIT,
    "R": Terrain.ROCK,
}


class _ExampleFigure(Frozen):
    """A figure, given as a stock fighter's id or as a stat block."""

    stock: str = ""
    statblock: str = ""
    name: str | None = None
    side: str
    at: Hex
    facing: str
    posture: Posture = Posture.STANDING
    holding: dict[str, Hand] = Field(default_factory=dict)
    """The hand for each weapon id, in place of what it would begin with in those hands."""
    player: bool = False
    elsewhere: bool = False
    """Whether it is not yet in the fight."""
    temperament: Temperament = Temperament.STEADY
    drops: Drops = Drops.BY_THE_RULES
    morale: Morale = Morale.STEADFAST

    def entrance(self) -> AddFigure:
        sheet = stock_fighters()[self.stock] if self.stock else bundled_sheet(self.statblock)
        facing = COMPASS.index(self.facing)
        return AddFigure(sheet=sheet, name=self.name, side=self.side, hex=self.at, facing=facing)


def _columns(grid: str) -> list[tuple[str, ...]]:
    return list(zip(*(line.split() for line in grid.strip().splitlines()), strict=True))


class _ExampleFile(Frozen):
    title: str
    hint: str
    preset: str
    seed: int
    map: str
    """A sign of `_LEGEND` for each hex, with spaces between and hex (0, 0) in the middle."""
    figures: tuple[_ExampleFigure, ...]
    """The figures, in the order of their turns."""
    duel: tuple[str, ...] = ()
    """The ids of any figures who begin in a duel."""
    deadlines: dict[str, int] = Field(default_factory=dict)
    walls: tuple[Wall, ...] = ()
    labels: tuple[Label, ...] = ()
    hills: tuple[tuple[Hex, int, int], ...] = ()
    """Each hill's middle, radius in yards and height in feet. A later one lies on top."""
    heights: str = ""
    """A second map with a number for each hex: its height in feet. A dot is 0."""

    def battlefield(self) -> Battlefield:
        columns = _columns(self.map)
        field = Battlefield(columns=len(columns), rows=len(columns[0]))
        ground = (_LEGEND[sign] for column in columns for sign in column)
        drawn = zip(field.hexes(), ground, strict=True)
        raised = ((at, feet) for top, yards, feet in self.hills for at in top.within(yards))
        signs = zip(field.hexes(), chain(*_columns(self.heights)), strict=False)
        levels = ((at, int(sign)) for at, sign in signs if sign != ".")
        return field.but(
            terrain={at: kind for at, kind in drawn if kind is not Terrain.OPEN},
            elevation={at: feet for at, feet in chain(raised, levels) if at in field},
            walls=dict(enumerate(self.walls, 1)),
            labels=dict(enumerate(self.labels, 1)),
        )


def example(name: str) -> Fight:
    """Returns a fresh copy of an example at its first turn.

    Undo goes no further back than its setup.
    """
    if name not in example_names():
        raise Refused(f"There is no example {name!r}; there are {listed(example_names())}.")
    fight = Fight(History(_setup_state(name)))
    duel = _example_file(name).duel
    fight.do(StartDuel(figures=duel) if duel else StartFight())
    (start,) = fight.history.line()
    # The scene was never set up in this log, so the log has nothing to say before round 1.
    events = tuple(e for e in start.events if not (isinstance(e, Note) and e.kind == "action"))
    return Fight(History(fight.history.origin, [start.but(events=events)], start.id, start.id))


def example_states() -> list[tuple[str, State]]:
    """Returns each example's name and opening state."""
    return [(name, example(name).state) for name in example_names()]


@cache
def _example_file(name: str) -> _ExampleFile:
    return _ExampleFile.model_validate(example_document(name))


@cache
def _setup_state(name: str) -> State:
    script = _example_file(name)
    stage = State(
        title=script.title,
        hint=" ".join(script.hint.split()),
        seed=script.seed,
        rules=catalog.preset(script.preset),
        battlefield=script.battlefield(),
    )
    # Not a `Fight`, which would load numpy to work out who is in sight.
    game = catalog.game_of(stage)

    def do(command: Command) -> None:
        run_with_defaults(command.procedure(game))

    for role in script.figures:
        do(role.entrance())
        figure = next(reversed(game.state.figures))
        if tags := role.model_dump(
            include={"player", "temperament", "drops", "morale"}, exclude_unset=True
        ):
            do(Retag(figure=figure, **tags))
        if role.elsewhere:
            hold_back(game, figure)
        if role.posture is not Posture.STANDING:
            do(SetPosture(figure=figure, posture=role.posture))
        for weapon, hand in role.holding.items():
            do(Equip(figure=figure, weapon=weapon, place=hand))
    for words, seconds in script.deadlines.items():
        do(SetDeadline(words=words, seconds=seconds))
    do(Reorder(order=tuple(game.state.figures)))
    do(Meet(met=tuple(game.state.figures)))
    return game.state
