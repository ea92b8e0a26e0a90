"""How much of a figure a shooter can hit: past cover, past other figures, and lying down."""

from collections.abc import Hashable

from passado.combat.base.attack_types import LEGS, Strike
from passado.combat.base.maneuver import ALL_OUT_DEFENSE, DO_NOTHING, find_maneuver
from passado.combat.space.line_of_sight import Sightline, sightline, view_of, yards
from passado.combat.space.occupancy import hindrance
from passado.engine.game import Game, per_state
from passado.model.battlefield import Battlefield
from passado.model.figure import Cover, Figure, Posture
from passado.model.sheet import Part
from passado.model.state import State
from passado.records import record

POP_UP = "pop-up"
THROUGH = "through-cover"
TRUNK = frozenset({Part.TORSO, Part.VITALS})
LOWER_BODY = frozenset({Part.GROIN, *LEGS})

_BOWED = frozenset({Part.NECK, Part.FACE, Part.EYE})
_MOST_LINES = 200
_OWN_HEIGHT = 2
"""The distance in yards within which a shooter looks down on someone who is lying."""


@record
class Exposure:
    line: Sightline
    yards: int
    flat: bool
    """Whether the target lies end on, with much of it behind its own head and shoulders."""
    head_down: bool
    crowd: tuple[Figure, ...]
    """The figures that stand in the way."""

    @property
    def out_of_line(self) -> frozenset[Part]:
        """Returns the parts that cannot be hit at all because the target lies flat."""
        if not self.flat:
            return frozenset()
        return LOWER_BODY | _BOWED if self.head_down else LOWER_BODY

    def covered(self, part: Part) -> bool:
        return part not in self.line.exposed and part not in self.line.half_exposed

    def hidden(self, part: Part) -> bool:
        return self.covered(part) or part in self.out_of_line

    def half_hidden(self, part: Part) -> bool:
        return part in self.line.half_exposed or (self.flat and part in TRUNK)

    @property
    def cover_dr(self) -> int:
        return self.line.dr + self.line.hp // 4


class _Lines:
    """A cache of the latest map's sightlines, since one attack card asks for each many times."""

    def __init__(self) -> None:
        self._field: Battlefield | None = None
        self._figures: object = None
        self._crowd: object = None
        self._known: dict[Hashable, Sightline] = {}

    def between(self, state: State, shooter: Figure, target: Figure) -> Sightline:
        if state.battlefield is not self._field or len(self._known) > _MOST_LINES:
            self._field, self._known = state.battlefield, {}
        if state.figures is not self._figures:
            self._figures, crowd = state.figures, state.places
            if crowd != self._crowd:
                self._crowd, self._known = crowd, {}
        key = tuple(
            (f.id, f.hexes, f.lift, f.posture, f.sheet.size, f.tag.cover) for f in (shooter, target)
        )
        if key not in self._known:
            self._known[key] = sightline(state, shooter, target)
        return self._known[key]


_line = _Lines().between


@per_state
def exposure(game: Game, shooter: Figure, target: Figure) -> Exposure:
    """Returns how much of a target a shooter can hit."""
    line, distance = _line(game.state, shooter, target), yards(shooter.hex, target.hex)
    cowering = target.maneuver == DO_NOTHING.id or (
        find_maneuver(game, target.maneuver).family == ALL_OUT_DEFENSE
    )
    between = (game[who] for who in line.in_the_way)
    return Exposure(
        line=line,
        yards=distance,
        flat=target.posture.sprawled and line.rise >= 0 and distance > _OWN_HEIGHT,
        head_down=target.out or cowering,
        crowd=tuple(figure for figure in between if figure.posture.upright and not figure.mount),
    )


def exposure_to(game: Game, strike: Strike) -> Exposure:
    shooter, target = game[strike.attacker], game[strike.defender]
    popped = vantage(game, shooter, target) if POP_UP in strike.options else None
    return exposure(game, popped or shooter, target)


@per_state
def vantage(game: Game, shooter: Figure, target: Figure) -> Figure | None:
    """Returns the shooter risen or a hex aside for a pop-up if that shows more, or None."""
    if shooter.posture.sprawled or shooter.posture is Posture.SITTING:
        return None
    state = game.state

    def shown(figure: Figure) -> int:
        line = view_of(state.battlefield, figure, target)
        return 2 * len(line.exposed) + len(line.half_exposed)

    # Only someone who has cover can pop out of it.
    if view_of(state.battlefield, target, shooter).cover is Cover.NONE:
        return None
    aside = (at for at in shooter.hex.neighbors() if not hindrance(state, shooter.hex, at))
    risen = shooter.but(posture=Posture.STANDING)
    best = max([shooter, risen, *(shooter.but(hex=at) for at in aside)], key=shown)
    return None if best is shooter else best
