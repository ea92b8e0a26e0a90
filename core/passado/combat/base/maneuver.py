"""What a maneuver is. Editions and optional rules supply the maneuvers themselves."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, StrEnum, auto

from passado.engine.game import Game, Procedure
from passado.engine.hooks import Adjust
from passado.engine.questions import Option
from passado.engine.ruleset import Ruleset
from passado.model.figure import Figure
from passado.model.sheet import Mode
from passado.model.turn import Blow
from passado.records import record

ALL_OUT_ATTACK = "all-out-attack"
ALL_OUT_DEFENSE = "all-out-defense"
"""The families of maneuver that other rules look for."""


class Pace(Enum):
    NONE = auto()
    STEP = auto()
    CHARGE = auto()
    """Half Move, forward only."""
    HALF = auto()
    FULL = auto()


class DefenseKind(StrEnum):
    DODGE = "dodge"
    PARRY = "parry"
    BLOCK = "block"

    @property
    def verb(self) -> str:
        return "parries" if self is DefenseKind.PARRY else f"{self}s"


@record(kw_only=True)
class Maneuver:
    id: str
    name: str
    variant: str = ""
    summary: str
    pace: Pace = Pace.STEP
    moves_after: bool = True
    """Whether movement may follow the action."""
    sprints: bool = False
    awaitable: bool = False
    """Whether a Wait can prepare it."""

    blows: tuple[Blow, ...] = ()
    one_foe: bool = False
    to_hit: int = 0
    skill_cap: int | None = None
    strong: bool = False
    wild: bool = False
    """Whether its attack is a Wild Swing, whichever way it is aimed."""
    to_shoot: int | None = None
    """What it adds to a missile attack. None if it allows none."""
    shot_cap: int | None = None
    shot_name: str = ""
    """What it is called when it is used with a missile, if that differs."""

    defenses: tuple[DefenseKind, ...] = tuple(DefenseKind)
    retreats: bool = True
    increased: tuple[DefenseKind, ...] = ()
    """The defenses that get +2."""
    second_defense: bool = False

    bar: Callable[[Game, Figure], str | None] | None = None
    """Gives the reason why a figure cannot take it, or None."""
    choices: Callable[[Game, Figure], Iterable[Option]] | None = None
    """Gives the options that it needs one of: a weapon to ready, a posture to take."""
    perform: Callable[[Game, str, str], Procedure[None] | None] | None = None
    """Carries it out as soon as it is chosen, given the ids of the figure and of the choice."""

    @property
    def family(self) -> str:
        """Returns its id without the variant: "all-out-attack" for "all-out-attack:strong"."""
        return self.id.partition(":")[0]

    @property
    def label(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name

    def label_for(self, mode: Mode) -> str:
        return self.label if mode.melee else self.shot_name or self.label

    @property
    def keeps_defenses(self) -> bool:
        return self.retreats and len(self.defenses) == len(DefenseKind)


DO_NOTHING = Maneuver(
    id="do-nothing", name="Do Nothing", summary="Stand still, and defend.", pace=Pace.NONE
)
MOVE = Maneuver(
    id="move", name="Move", summary="Move, and nothing else.", pace=Pace.FULL, sprints=True
)
ATTACK = Maneuver(
    id="attack",
    name="Attack",
    summary="One attack, with a step before or after it.",
    blows=(Blow(),),
    to_shoot=0,
    awaitable=True,
)

Maneuvers = tuple[Maneuver, ...]
MANEUVERS = Adjust[None, Maneuvers]()
"""The maneuvers on offer. It runs once for each ruleset, so it may read no state or setting."""

_BUILT: dict[Ruleset, dict[str | None, Maneuver]] = {}


def _by_id(game: Game) -> dict[str | None, Maneuver]:
    if (ruleset := game.ruleset) not in _BUILT:
        _BUILT[ruleset] = {m.id: m for m in MANEUVERS.apply(game, None, ())}
    return _BUILT[ruleset]


def maneuvers(game: Game) -> Maneuvers:
    return tuple(_by_id(game).values())


def find_maneuver(game: Game, maneuver_id: str | None) -> Maneuver:
    """Returns a maneuver by id, or Do Nothing for None or for one whose rule is switched off."""
    return _by_id(game).get(maneuver_id, DO_NOTHING)


def substitute(offered: Maneuvers, new: Sequence[Maneuver]) -> Maneuvers:
    """Returns the maneuvers with new ones, all of one family, in the place of that family."""
    family = new[0].family
    place = next((i for i, old in enumerate(offered) if old.family == family), len(offered))
    kept = [maneuver for maneuver in offered if maneuver.family != family]
    return (*kept[:place], *new, *kept[place:])


def add_variant(offered: Maneuvers, new: Maneuver) -> Maneuvers:
    """Returns the maneuvers with one more at the end of its family."""
    return substitute(offered, [*(m for m in offered if m.family == new.family), new])
