"""Events: the recorded changes to a fight. Applying them to a state runs no rules."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from passado.geometry import Hex
from passado.model.base import Frozen
from passado.model.battlefield import (
    LARGEST_MAP,
    Battlefield,
    DarknessMap,
    Dropped,
    ElevationMap,
    Label,
    Terrain,
    TerrainMap,
    Veil,
    VeilMap,
)
from passado.model.effect import Effect
from passado.model.figure import Figure, Grip, Posture, Tag
from passado.model.lasting import Lasting, Light
from passado.model.picture import Picture
from passado.model.sheet import Sheet
from passado.model.state import Phase, Rules, State
from passado.model.target import Target
from passado.model.turn import Turn
from passado.model.walls import Wall

_K = TypeVar("_K")
_V = TypeVar("_V")


class _Change(Frozen):
    """An event that copies its own fields to a figure, the map or the fight."""

    def changes(self) -> dict[str, object]:
        changes = vars(self).copy()
        del changes["type"]
        changes.pop("figure", None)
        return changes


class _FightChange(_Change):
    def apply(self, state: State) -> State:
        return state.but(**self.changes())


class _FigureChange(_Change):
    figure: str

    def apply(self, state: State) -> State:
        field = "figures" if self.figure in state.figures else "removed"
        changed = state[self.figure].but(**self.changes())
        return state.but(**{field: {**getattr(state, field), self.figure: changed}})


class Placed(_FigureChange):
    type: Literal["placed"] = "placed"
    hex: Hex
    facing: int
    posture: Posture
    sprawl: Hex | None = None
    altitude: int = 0


class PointsChanged(_FigureChange):
    type: Literal["scored"] = "scored"
    hp: int
    fp: int


class GripsChanged(_FigureChange):
    type: Literal["armed"] = "armed"
    grips: tuple[Grip, ...]
    lost: tuple[str, ...]


class EffectsChanged(_FigureChange):
    type: Literal["affected"] = "affected"
    effects: tuple[Effect, ...]


class ManeuverChanged(_FigureChange):
    type: Literal["maneuvered"] = "maneuvered"
    maneuver: str | None
    turns: int


class Tagged(_FigureChange):
    type: Literal["tagged"] = "tagged"
    tag: Tag


class SheetChanged(_FigureChange):
    type: Literal["sheet"] = "sheet"
    sheet: Sheet


class TitleChanged(_FightChange):
    type: Literal["titled"] = "titled"
    title: str


class ViewpointChosen(_FightChange):
    type: Literal["viewpoint"] = "viewpoint"
    viewpoint: str


class RulesChanged(_FightChange):
    type: Literal["rules"] = "rules"
    rules: Rules


class OrderChanged(_FightChange):
    type: Literal["ordered"] = "ordered"
    order: tuple[str, ...]


class ClockChanged(_FightChange):
    type: Literal["clocked"] = "clocked"
    phase: Phase
    round: int
    gone: tuple[str, ...]


class FightCounted(_FightChange):
    type: Literal["counted"] = "counted"
    fight: int
    began: int
    ended: int | None


class TurnsChanged(_FightChange):
    type: Literal["turns"] = "turns"
    turns: tuple[Turn, ...]


class FightEffectsChanged(_FightChange):
    type: Literal["remembered"] = "remembered"
    effects: tuple[Effect, ...]


class DroppedChanged(_FightChange):
    type: Literal["littered"] = "littered"
    dropped: tuple[Dropped, ...]


class Rolled(Frozen):
    type: Literal["rolled"] = "rolled"
    key: str

    def apply(self, state: State) -> State:
        return state.but(rolls={**state.rolls, self.key: state.rolls.get(self.key, 0) + 1})


class Joined(Frozen):
    type: Literal["joined"] = "joined"
    figure: Figure

    def apply(self, state: State) -> State:
        removed = {key: other for key, other in state.removed.items() if key != self.figure.id}
        return state.but(figures={**state.figures, self.figure.id: self.figure}, removed=removed)


class Left(Frozen):
    type: Literal["left"] = "left"
    figure: str

    def apply(self, state: State) -> State:
        return state.but(
            figures={key: other for key, other in state.figures.items() if key != self.figure},
            removed={**state.removed, self.figure: state[self.figure]},
            order=tuple(key for key in state.order if key != self.figure),
        )


def _merged(layer: dict[_K, _V], changes: Mapping[_K, _V | None], blank: object) -> dict[_K, _V]:
    """Returns a map layer with changes applied. None or `blank` removes an entry.

    With no changes it returns the same object, so that caches keyed by identity stay valid.
    """
    if not changes:
        return layer
    merged = dict(layer)
    for key, value in changes.items():
        if value is None or value == blank:
            merged.pop(key, None)
        else:
            merged[key] = value
    return merged


class Painted(Frozen):
    """A change to the terrain, elevation or darkness of some hexes."""

    type: Literal["painted"] = "painted"
    terrain: TerrainMap = {}
    elevation: ElevationMap = {}
    darkness: DarknessMap = {}

    def apply(self, state: State) -> State:
        field = state.battlefield
        field = field.but(
            terrain=_merged(field.terrain, self.terrain, Terrain.OPEN),
            elevation=_merged(field.elevation, self.elevation, 0),
            darkness=_merged(field.darkness, self.darkness, 0),
        )
        return state.but(battlefield=field)


class WallsChanged(Frozen):
    """A change to some walls, labels and lights, by id. None removes one."""

    type: Literal["built"] = "built"
    walls: dict[int, Wall | None] = {}
    labels: dict[int, Label | None] = {}
    lights: dict[int, Light | None] = {}

    def apply(self, state: State) -> State:
        field = state.battlefield
        field = field.but(
            walls=_merged(field.walls, self.walls, None),
            labels=_merged(field.labels, self.labels, None),
            lights=_merged(field.lights, self.lights, None),
        )
        return state.but(battlefield=field)


class LastingChanged(Frozen):
    """A change to some lasting areas and lights, by key. None ends one."""

    type: Literal["lasting"] = "lasting"
    changes: dict[int, Lasting | None] = {}

    def apply(self, state: State) -> State:
        lasting = _merged(state.lasting, self.changes, None)
        return state.but(lasting=lasting, laid=max([state.laid, *self.changes]))


class MapResized(_Change):
    """A change to the map's size or its picture."""

    type: Literal["framed"] = "framed"
    columns: int = Field(ge=1, le=LARGEST_MAP)
    rows: int = Field(ge=1, le=LARGEST_MAP)
    picture: Picture | None

    def apply(self, state: State) -> State:
        return state.but(battlefield=state.battlefield.but(**self.changes()))


class MapReplaced(Frozen):
    """A whole new map, which also clears the GM's fog settings and what lay on the old one."""

    type: Literal["mapped"] = "mapped"
    battlefield: Battlefield

    def apply(self, state: State) -> State:
        borne = {key: it for key, it in state.lasting.items() if it.moves}
        return state.but(battlefield=self.battlefield, veil=Veil.BY_SIGHT, veils={}, lasting=borne)


class FogChanged(Frozen):
    """A change to the GM's fog settings: first for the whole map, if given, then for some hexes."""

    type: Literal["veiled"] = "veiled"
    everywhere: Veil | None = None
    hexes: VeilMap = {}

    def apply(self, state: State) -> State:
        if self.everywhere:
            state = state.but(veil=self.everywhere, veils={})
        return state.but(veils=_merged(state.veils, self.hexes, state.veil))


class RollRecord(Frozen):
    id: str
    """Its key and count, such as "attack#3". It is unique within one branch of the history."""
    dice: str
    total: int | None
    """The total, or None when a player said only how the roll went."""
    faces: tuple[int, ...] = ()
    """The face of each die. Empty for real dice."""
    target: Target | None = None
    by: str | None = None
    """The figure whose roll it was."""
    result: str = ""
    """How a success roll went, such as "made by 2"."""

    @property
    def key(self) -> str:
        """Returns the kind of roll, such as "attack"."""
        return self.id.partition("#")[0]

    @property
    def succeeded(self) -> bool:
        return self.result.startswith(("made", "critical success"))

    @property
    def working(self) -> str:
        """Returns a success roll's arithmetic, dice and result, as far as each is recorded."""
        rolled = "" if self.total is None else f", rolls {self.total}"
        return f"{self.target}{rolled}: {self.result}" if self.result else f"{self.target}{rolled}"


NoteKind = Literal["round", "turn", "action", "wound", "condition", "gm", "remark"]
"""`round` and `turn` are headings, `gm` marks an override, and `remark` is the GM's own words."""


class Note(Frozen):
    """A line of the log. It keeps its own sentence, so that it outlives the rule that wrote it."""

    type: Literal["note"] = "note"
    kind: NoteKind = "action"
    text: str
    working: str = ""
    figure: str | None = None
    """The id of the figure that it is about."""
    secret: bool = False
    """Whether it is left out of the players' log."""
    public: str | None = None
    """The players' sentence, where `text` says too much. Empty if they are told nothing."""
    own_numbers: bool = False
    """Whether `public` hides only `figure`'s own numbers. If so, a player's figure gets `text`."""
    mentions: tuple[str, ...] | None = None
    """The ids of the figures that `text` names. None in a note of format 1."""
    sides: tuple[str, ...] = ()
    """The sides that it is about, if it is about no figure."""
    public_working: str | None = None
    """What the players see in place of a working that would give a secret away."""
    roll: RollRecord | None = None
    rows: tuple[tuple[str, str], ...] = ()
    """The working as labels and values, for a card."""

    def apply(self, state: State) -> State:
        return state


Event = Annotated[
    Placed
    | PointsChanged
    | GripsChanged
    | EffectsChanged
    | ManeuverChanged
    | Tagged
    | SheetChanged
    | TitleChanged
    | ViewpointChosen
    | RulesChanged
    | OrderChanged
    | ClockChanged
    | FightCounted
    | TurnsChanged
    | DroppedChanged
    | FightEffectsChanged
    | Rolled
    | Joined
    | Left
    | Painted
    | WallsChanged
    | LastingChanged
    | MapResized
    | MapReplaced
    | FogChanged
    | Note,
    Field(discriminator="type"),
]
