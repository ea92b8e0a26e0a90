"""What third edition adds to a shot, and to answering one."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.attacks.attack_modifiers import LOCATION
from passado.combat.attacks.ranged_modifiers import aim_for_shot, scope_bonus, table_step
from passado.combat.base.attack_types import Aim, Defense, RolledDefense, Strike
from passado.combat.base.hooks import (
    ALLOWANCE,
    DEFENSE_BARS,
    DEFENSE_COSTS,
    DEFENSE_MADE,
    SHOT_TARGET,
    Allowance,
)
from passado.combat.base.maneuver import DefenseKind
from passado.combat.body.ammunition import LOADING, restore_load
from passado.combat.maneuvers.aim_and_concentrate import AIM, aimed_weapon
from passado.combat.planning.move_allowance import hexes_in
from passado.combat.planning.reach import arc, shield_side
from passado.combat.space.cover import POP_UP, THROUGH, Exposure, exposure_to
from passado.combat.space.line_of_sight import Sightline
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.figure import Cover, Figure, Posture
from passado.model.sheet import Mode, Part
from passado.model.target import Target

_YARDS = (1, 1.5, 2, 3, 4.5, 7)
_WALKING = 2
"""The most hexes that count as walking."""


def range_modifier(yards: float) -> int:
    return 2 - table_step(yards, _YARDS)


def past_half_range(mode: Mode, yards: int) -> bool:
    return mode.missile.half_range is not None and yards > mode.missile.half_range


def aim_bonus(mode: Mode, aim: Aim, yards: int) -> dict[str, int]:
    accuracy = 0 if past_half_range(mode, yards) else min(mode.missile.accuracy, mode.skill)
    parts = {"Acc": accuracy, "long aim": min(aim.turns - 1, 3), "braced": int(aim.braced)}
    parts["scope"] = scope_bonus(mode, aim) if accuracy else 0
    return {"aim at a walk": min(1, sum(parts.values()))} if aim.walking else parts


def snap_number(mode: Mode) -> int:
    """Returns a weapon's Snap Shot number, estimated from its Bulk if the tables lack it."""
    return mode.missile.snap or max(10, 8 - mode.missile.bulk)


def _pace_of_aim(game: Game, figure: Figure, allowance: Allowance) -> Allowance:
    if allowance.maneuver.id != AIM.id:
        return allowance
    arms = aimed_weapon(game, figure)
    with_bow = arms is not None and arms[1].skill_name == "Bow"
    return replace(allowance, hexes=0 if with_bow else min(_WALKING, allowance.move // 2))


def _shooter(game: Game, strike: Strike, target: Target) -> Target:
    aim, turn = aim_for_shot(game, strike), game.state.turn_of(strike.attacker)
    if game[strike.attacker].posture.lying and strike.mode.stocked and not (aim and aim.braced):
        target = target.plus(1, "shooting from the ground")
    if not strike.maneuver.wild:
        return target
    running = turn is not None and hexes_in(turn.path) > _WALKING
    times = {"Bow": 6, "Crossbow": 3}.get(strike.mode.skill_name, 1)
    return target.plus((-2 if running else -1) * times, "running" if running else "walking")


def _concealment(seen: Exposure, posture: Posture) -> tuple[int, str]:
    sheltered = seen.line.cover is not Cover.NONE
    if posture.sprawled and sheltered:
        return (-7, "head down behind cover") if seen.head_down else (-5, "lying behind cover")
    if posture.sprawled:
        return -4, f"target {posture}"
    if not sheltered:
        return 0 if posture is Posture.STANDING else -2, f"target {posture}"
    if seen.covered(Part.TORSO):
        return (-5, "only the head shows") if seen.covered(Part.ARM) else (-4, "head and shoulders")
    half = seen.covered(Part.LEG) or Part.TORSO in seen.line.half_exposed
    return (-3, "half hidden") if half else (-2, "light cover")


def _size_and_cover(game: Game, strike: Strike, target: Target) -> Target:
    """Returns a shot's target with size, and with the worse of the penalties for cover and
    location.
    """
    if strike.at:
        return target
    figure, seen = game[strike.defender], exposure_to(game, strike)
    target = target.plus(figure.sheet.size, "size")
    if THROUGH in strike.options or strike.location is None:
        # Cover gives no penalty here, since the shot may hit it instead.
        seen = replace(seen, line=Sightline())
    penalty, why = _concealment(seen, figure.posture)
    if penalty < target.amount(LOCATION):
        return target.without(LOCATION).plus(penalty, why)
    return target


def _snap_shot(game: Game, strike: Strike, target: Target) -> Target:
    snap = snap_number(strike.mode)
    if POP_UP in strike.options:
        return target.plus(-4, "snap shot")
    if aim_for_shot(game, strike) is None and target.uncapped < snap:
        return target.plus(-4, f"snap shot, under SS {snap}")
    return target


def _bars(game: Game, defense: Defense) -> Iterator[str]:
    strike, figure = defense.strike, game[defense.defender]
    if figure.has(LOADING) and defense.kind is not DefenseKind.DODGE:
        yield "only a Dodge while loading"
    if strike.mode.melee:
        return
    if defense.kind is DefenseKind.PARRY and not strike.mode.missile.thrown:
        yield "a shot cannot be parried"
    if defense.kind is DefenseKind.BLOCK and arc(game.state, strike) is shield_side(figure):
        yield "a missile can be blocked only from the front"


def _costs(game: Game, defense: Defense) -> Iterator[str]:
    if game[defense.defender].has(LOADING):
        yield "spoils the loading"


def _spoil_loading(game: Game, defended: RolledDefense) -> None:
    figure = game[defended.defense.defender]
    if before := LOADING.of(figure):
        restore_load(game, figure.id, before)
        game.remove_effects(figure.id, LOADING)
        game.note(f"{figure.name}’s second of loading is lost.", figure.id, kind="condition")


HOOKS = (
    ALLOWANCE(_pace_of_aim, Phase.BASE),
    SHOT_TARGET(_shooter, Phase.BASE),
    SHOT_TARGET(_size_and_cover, Phase.BASE),
    SHOT_TARGET(_snap_shot, Phase.DEPENDENT),
    DEFENSE_BARS(_bars),
    DEFENSE_COSTS(_costs),
    DEFENSE_MADE(_spoil_loading, Phase.BASE),
)
