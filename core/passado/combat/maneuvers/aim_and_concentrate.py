"""Aim and Concentrate: maneuvers that build over several turns, and can be spoiled."""

from collections.abc import Iterator

from passado.combat.base.attack_types import Aim
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import Maneuver
from passado.combat.body.ammunition import ready_missiles
from passado.combat.planning.move_allowance import hexes_in
from passado.combat.planning.move_planner import HALTED
from passado.combat.space.line_of_sight import blocker, view_of
from passado.combat.space.sight import sight
from passado.conditions.aiming import AIMING, aim_of
from passado.conditions.concentrating import CONCENTRATING, TurnsSpent
from passado.engine.game import Game
from passado.engine.questions import Option
from passado.geometry import Arc, arc_of, direction_to
from passado.model.battlefield import Terrain
from passado.model.effect import EffectType
from passado.model.figure import Cover, Figure
from passado.model.sheet import Mode, Weapon
from passado.wording import counted, signed

_RESTS = (Terrain.BARREL, Terrain.CRATE, Terrain.TABLE, Terrain.BOULDER)


def foes_in_sight(game: Game, figure: Figure) -> list[Figure]:
    """Returns the foes that are not behind a figure, nearest first."""
    foes = game.state.foes_of(figure)
    seen = [foe for foe in foes if arc_of(figure.hex, figure.facing, foe.hex) is not Arc.BACK]
    return sorted(seen, key=lambda foe: foe.hex.distance(figure.hex))


def turns_running(figure: Figure, kind: EffectType[TurnsSpent], foe: str = "") -> int:
    """Returns how many turns in a row a figure has spent on something, counting this one."""
    earlier = kind.of(figure)
    return 1 + (earlier["turns"] if earlier and earlier["foe"] == foe else 0)


def aimed_weapon(game: Game, figure: Figure) -> tuple[Weapon, Mode] | None:
    return next(iter(ready_missiles(game, figure)), None)


def _in_view(game: Game, figure: Figure) -> Iterator[Figure]:
    return (foe for foe in foes_in_sight(game, figure) if _shows(game, figure, foe))


def _shows(game: Game, figure: Figure, foe: Figure) -> bool:
    covered = view_of(game.state.battlefield, figure, foe).cover is Cover.FULL
    return not covered and not sight(game, figure, foe).blind


def can_aim_at(game: Game, figure: Figure, foe: Figure) -> bool:
    faced = any(seen.id == foe.id for seen in foes_in_sight(game, figure))
    return faced and _shows(game, figure, foe)


def _cannot_aim(game: Game, figure: Figure) -> str | None:
    if aimed_weapon(game, figure) is None:
        return "no missile weapon is ready"
    return None if next(_in_view(game, figure), None) else "no foe is in sight"


def _aim_targets(game: Game, figure: Figure) -> Iterator[Option]:
    return (Option(id=foe.id, label=foe.name) for foe in _in_view(game, figure))


def _has_a_rest(game: Game, figure: Figure, foe: Figure) -> bool:
    """Returns whether a figure can brace its weapon: on the ground, or on something just ahead."""
    ahead = figure.hex.neighbor(direction_to(figure.hex, foe.hex))
    return (
        figure.posture.lying
        or blocker(game.state, figure.hex, ahead, 2) is not None
        or (game.state.battlefield.at(ahead) in _RESTS)
    )


def _aim(game: Game, figure_id: str, foe_id: str) -> None:
    figure, foe = game[figure_id], game[foe_id]
    arms, earlier = aimed_weapon(game, figure), aim_of(figure)
    assert arms
    weapon, mode = arms
    kept = earlier.turns if earlier and (earlier.foe, earlier.weapon) == (foe_id, weapon.id) else 0
    moved = hexes_in(game.turn.path) > 0
    mounted = mode.missile.mount == "tripod"
    braced = mode.stocked and not moved and (mounted or _has_a_rest(game, figure, foe))
    aim = Aim(foe_id, weapon.id, kept + 1, braced, moved)
    if braced:
        game.mark_used(HALTED)
    parts = EDITION.of(game).aim_bonus(mode, aim, figure.hex.distance(foe.hex))
    bonus, ends = signed(sum(parts.values())), figure.through_next_turn()
    aiming = AIMING.make(aim, label=f"aiming {bonus}", ends=ends)
    game.add_effect(figure_id, aiming)
    working = f"Acc {mode.missile.accuracy}, {counted(aim.turns, 'second')}"
    if braced:
        working += ", braced"
    if parts.get("scope"):
        working += f", scope {signed(parts['scope'])}"
    game.note(f"{figure.name} aims at {foe.name}.", figure_id, working=f"{working}: {bonus} to hit")


def _concentrate(game: Game, figure_id: str, _: str) -> None:
    turns, ends = turns_running(game[figure_id], CONCENTRATING), game[figure_id].through_next_turn()
    spent = TurnsSpent(turns=turns, foe="")
    game.add_effect(
        figure_id, CONCENTRATING.make(spent, label=f"concentrating {turns} s", ends=ends)
    )
    working = f"{counted(turns, 'second')} so far"
    game.note(f"{game[figure_id].name} concentrates.", figure_id, working=working)


AIM = Maneuver(
    id="aim",
    name="Aim",
    summary="Aim a missile weapon, for its Accuracy and more. Defending spoils it.",
    bar=_cannot_aim,
    choices=_aim_targets,
    perform=_aim,
)
CONCENTRATE = Maneuver(
    id="concentrate",
    name="Concentrate",
    summary="A second of a mental task. Defending or being hurt calls for a Will−3 roll.",
    perform=_concentrate,
)
