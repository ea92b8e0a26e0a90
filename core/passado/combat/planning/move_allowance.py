"""How far each maneuver lets a figure move, and whether a path is within that."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from passado.combat.base.edition import EDITION, Edition
from passado.combat.base.hooks import ALLOWANCE, Allowance
from passado.combat.base.maneuver import Maneuver, Pace
from passado.combat.movement.modes import FEATS
from passado.combat.space.occupancy import SLOW
from passado.conditions.running import RUNNING
from passado.engine.game import Game, per_state
from passado.model.battlefield import Terrain
from passado.model.figure import Figure, Posture
from passado.model.state import State
from passado.model.turn import Stride, Turn
from passado.wording import counted

Path = Sequence[Stride]


@per_state
def allowance_for(game: Game, figure: Figure, maneuver: Maneuver) -> Allowance:
    edition = EDITION.of(game)
    move = edition.move(game, figure)
    if figure.mount and maneuver.pace is not Pace.NONE:
        # The mount does the moving, whatever its rider's maneuver.
        maneuver = replace(maneuver, pace=Pace.FULL, moves_after=True, sprints=True)
    allowance = _by_pace(edition, figure, maneuver, move)
    if figure.posture.lying:
        allowance = replace(allowance, hexes=min(allowance.hexes, 1))
    return ALLOWANCE.apply(game, figure, allowance)


def _by_pace(edition: Edition, figure: Figure, maneuver: Maneuver, move: int) -> Allowance:
    half = (move + 1) // 2
    match maneuver.pace:
        case Pace.STEP:
            return Allowance(maneuver=maneuver, move=move, hexes=edition.step(move))
        case Pace.CHARGE:
            return Allowance(maneuver=maneuver, move=move, points=half, hexes=2, free_turn="none")
        case Pace.HALF:
            return Allowance(maneuver=maneuver, move=move, points=half, hexes=1)
        case Pace.FULL:
            sprint = edition.sprint_bonus(move) if maneuver.sprints and figure.has(RUNNING) else 0
            return Allowance(
                maneuver=maneuver,
                move=move,
                points=move,
                hexes=1,
                sprint=sprint,
                free_turn="earned",
            )
        case Pace.NONE:
            return Allowance(maneuver=maneuver, move=move)


def hexes_in(path: Path) -> int:
    return len([stride for stride in path if stride.kind != "turn"])


def before_last_turns(path: Path) -> Path:
    """Returns the path without the turning that ends it."""
    end = len(path)
    while end and path[end - 1].kind == "turn":
        end -= 1
    return path[:end]


def points_spent(allowance: Allowance, path: Path) -> float:
    """Returns what a path costs, less the free turn at its end."""
    moving = before_last_turns(path)
    spent = sum(stride.cost for stride in moving)
    if allowance.free_turn == "any" or (
        allowance.free_turn == "earned" and spent <= allowance.move / 2
    ):
        return spent
    free_sides = 1 if allowance.free_turn == "earned" else 0
    return spent + max(0, len(path) - len(moving) - free_sides)


def runs_forward(state: State, figure: Figure, path: Path) -> bool:
    return figure.posture is Posture.STANDING and all(
        stride.kind == "forward" and state.battlefield.at(stride.hex) not in SLOW for stride in path
    )


def keeps_speed(state: State, figure: Figure, path: Path, medium: str) -> bool:
    """Returns whether a path goes only forward, and stays in one medium."""
    wet = {state.battlefield.at(stride.hex) is Terrain.DEEP_WATER for stride in path}
    forward = all(stride.kind in ("forward", "vertical") for stride in path)
    stays = medium == "air" or wet <= {medium == "water"}
    return figure.posture is Posture.STANDING and forward and stays


def points_allowed(state: State, figure: Figure, allowance: Allowance, path: Path) -> int:
    sprinting = allowance.sprint and (
        keeps_speed(state, figure, before_last_turns(path), allowance.high_speed)
        if allowance.high_speed
        else runs_forward(state, figure, before_last_turns(path))
    )
    return allowance.points + (allowance.sprint if sprinting else 0)


def distinct_allowances(allowances: Iterable[Allowance]) -> list[Allowance]:
    """Returns one allowance from each group that fits the same paths, as most with a step do."""

    def terms(it: Allowance) -> tuple[object, ...]:
        how = it.maneuver.pace, it.maneuver.moves_after, it.maneuver.keeps_defenses
        return *how, *(value for name, value in vars(it).items() if name != "maneuver")

    return list({terms(allowance): allowance for allowance in allowances}.values())


def _is_long_leap(turn: Turn, path: Path) -> bool:
    return path[-1].hex.distance(turn.start) > hexes_in(path) and any(s.feat for s in path)


def why_too_far(state: State, allowance: Allowance, turn: Turn, path: Path) -> str | None:
    """Returns why a turn's whole path is more than a maneuver allows, or None if it fits."""
    maneuver = allowance.maneuver
    if not path:
        return None
    if maneuver.pace is Pace.NONE:
        return "it allows no movement"
    acted_at = turn.moved_before_acting if turn.acted else len(path)
    if acted_at < len(path) and not maneuver.moves_after:
        return "its movement comes before the action"
    if feats := [FEATS[stride.feat] for stride in path if stride.feat]:
        if maneuver.pace is not Pace.FULL:
            return f"a {feats[0].id.split()[0]} takes a Move"
        attacks = feats[-1].attack and len(path) > len(turn.path)
        if attacks and (turn.acted or not maneuver.blows):
            return f"a {feats[-1].id} is an attack"
        whole = next((feat for feat in feats if feat.whole_turn), None)
        if whole and (maneuver.blows or hexes_in(path) > 1):
            return f"that {whole.id.split()[0]} takes a whole turn, from the hex beside it"
    if maneuver.pace is Pace.STEP:
        # Turning on the spot is a step too, so it cannot come on both sides of the action free.
        steps = sum(max(1, hexes_in(part)) for part in (path[:acted_at], path[acted_at:]) if part)
        if steps > allowance.hexes + allowance.extra_hexes:
            return f"it allows only a step of {counted(allowance.hexes, 'hex', 'hexes')}"
        return None
    if any(stride.kind == "rise" for stride in path):
        return "only a step can be spent on kneeling or rising"
    if maneuver.pace is Pace.CHARGE:
        if not hexes_in(path):
            return None
        if any(stride.kind in ("turn", "back") for stride in path):
            return "it moves forward only"
    if hexes_in(path) <= allowance.hexes + allowance.extra_hexes and not _is_long_leap(turn, path):
        return None
    for _ in range(allowance.extra_hexes):
        path = before_last_turns(path)[:-1]
    allowed = points_allowed(state, state[turn.figure], allowance, path)
    if (spent := points_spent(allowance, path)) > allowed:
        return f"this path takes {counted(spent, 'point')} and it allows {allowed}"
    return None
