"""The numbers of a shot: what it rolls against, its options, and why it may not be made."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from passado.combat.attacks.target_speed import speed_of
from passado.combat.base.attack_types import Aim, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import SHOOTS_IN_CLOSE, SHOT_OPTIONS, Wielding
from passado.combat.base.maneuver import Pace
from passado.combat.body.ammunition import cannot_shoot, shots_left
from passado.combat.body.hit_locations import locations, trunk
from passado.combat.body.holds import touching
from passado.combat.maneuvers.wait import hexes_watched
from passado.combat.planning.move_allowance import hexes_in
from passado.combat.space.cover import POP_UP, THROUGH, exposure_to, vantage
from passado.combat.space.line_of_sight import blocker, yards
from passado.combat.space.sight import sight, with_sight
from passado.conditions.aiming import aim_of
from passado.conditions.close_combat import engaged
from passado.conditions.grappled import GRAPPLED
from passado.dice import Dice
from passado.engine.game import Game
from passado.engine.questions import Option
from passado.geometry import Arc, Hex, arc_of
from passado.model.figure import Cover
from passado.model.sheet import Damage, Mode, Part
from passado.model.target import Target
from passado.wording import counted, number, signed

RAPID_FIRE = "rapid-fire"
BULK = "bulk"
LOB = 8
"""The height in feet at which something thrown at a hex must have a clear path."""

_BURSTS = (5, 9, 13, 17, 25, 50)
"""The shots that earn each +1. Every doubling of the last earns another."""
_WATCHED = (2, 3, 5, 7, 11)
"""The hexes watched that cost each −1."""
_EVERY_COUNT_TO = 12
_SUPPRESSION_CAP = 6


def table_step(yards: float, decade: Sequence[float]) -> int:
    """Returns the column of a range table, counted from its first.

    Each decade repeats the one before.
    """
    step = 0
    while yards > decade[step % len(decade)] * 10 ** (step // len(decade)):
        step += 1
    return step


def burst_bonus(shots: int) -> int:
    return sum(shots >= least for least in _BURSTS) + (shots // (2 * _BURSTS[-1])).bit_length()


def _fewest_shots(game: Game, strike: Strike) -> int:
    """Returns the fewest shots: 1, or on full automatic a quarter of the rate if that many are
    left.
    """
    missile = strike.mode.missile
    if not missile.full_auto or strike.at:
        return 1
    left = shots_left(game[strike.attacker], strike.weapon)
    return min(math.ceil(missile.rate / 4), left or missile.rate)


def _bursts(game: Game, strike: Strike) -> list[int]:
    """Returns the numbers of shots above the fewest that are worth offering."""
    left = shots_left(game[strike.attacker], strike.weapon)
    most = min(strike.mode.missile.rate, strike.mode.missile.rate if left is None else left)
    counts = {*range(2, _EVERY_COUNT_TO + 1), *_BURSTS, most}
    fewest = _fewest_shots(game, strike)
    return sorted(count for count in counts if fewest < count <= most and not strike.at)


def shots_fired(game: Game, strike: Strike) -> int:
    if strike.suppressing:
        return strike.suppressing
    level = strike.options.get(RAPID_FIRE, 0)
    return [_fewest_shots(game, strike), *_bursts(game, strike)][: max(0, level) + 1][-1]


def strikes_as_one(game: Game, strike: Strike) -> bool:
    """Returns whether a shot's pellets have had no room to spread: within a tenth of 1/2D."""
    missile = strike.mode.missile
    if missile.pellets == 1 or strike.mode.melee or strike.at:
        return False
    return 10 * distance_to(game, strike) < (missile.half_range or 0)


def pellets_apart(game: Game, strike: Strike) -> int:
    """Returns how many separate hits one shot can make."""
    return 1 if strikes_as_one(game, strike) else strike.mode.missile.pellets


def projectile(game: Game, strike: Strike) -> str:
    return "pellet" if pellets_apart(game, strike) > 1 else "shot"


def massed(damage: Damage, pellets: int) -> Damage:
    """Returns the damage of pellets that strike as one. Half their number multiplies it, and DR."""
    times, dice = pellets // 2, damage.dice
    return damage.but(dice=Dice(dice.count * times, dice.adds * times, dice.times), dr_times=times)


def scope_bonus(mode: Mode, aim: Aim) -> int:
    """Returns +1 for each second of Aim, up to the scope's bonus and to the weapon's Acc."""
    missile = mode.missile
    if missile.fixed_scope and aim.turns < missile.scope:
        return 0
    return min(aim.turns, missile.scope, missile.accuracy)


def target_hex(game: Game, strike: Strike) -> Hex:
    return strike.at or game[strike.defender].hex


def distance_to(game: Game, strike: Strike) -> int:
    return yards(game[strike.attacker].hex, target_hex(game, strike))


def _effective_range(game: Game, strike: Strike) -> int:
    state, ground = game.state, distance_to(game, strike)
    mark = state.feet_at(target_hex(game, strike), strike.attacker)
    feet = mark - state.feet_of(game[strike.attacker])
    if strike.tight_beam:
        return ground
    return ground + feet // 3 if feet >= 0 else max(ground - -feet // 6, (ground + 1) // 2)


def aim_for_shot(game: Game, strike: Strike) -> Aim | None:
    """Returns the Aim that counts for this shot, or None."""
    shooter = game[strike.attacker]
    aim, turn = aim_of(shooter), game.state.turn_of(shooter.id)
    if aim is None or (aim.foe, aim.weapon) != (strike.defender, strike.weapon.id):
        return None
    hurried = POP_UP in strike.options or strike.maneuver.pace is Pace.FULL
    elsewhere = strike.at is not None and strike.at not in game[strike.defender].hexes
    if hurried or elsewhere or hexes_watched(turn) > 1:
        return None
    return replace(aim, braced=False) if turn and hexes_in(turn.path) else aim


def has_studied(game: Game, strike: Strike) -> bool:
    """Returns whether the attacker has had a good look at the foe: in melee, or by aiming."""
    return not strike.feint and (strike.mode.melee or aim_for_shot(game, strike) is not None)


def add_ranged_modifiers(game: Game, strike: Strike, target: Target) -> Target:
    """Returns a shot's target with modifiers for range, aim, rapid fire, obstacles and light."""
    edition, maneuver, ground = EDITION.of(game), strike.maneuver, distance_to(game, strike)
    reach = _effective_range(game, strike)
    slope = (
        "" if reach == ground else f" {'up' if reach > ground else 'down'}hill (counts as {reach})"
    )
    if not strike.mode.jet:
        speed = 0 if strike.at else speed_of(game[strike.defender])
        why = f"for {counted(ground, 'yard')}{slope}" + (f" and speed {speed}" if speed else "")
        target = target.plus(edition.range_modifier(reach + speed), why)
    if not ground and not strike.at:
        target = target.plus(strike.mode.missile.bulk, "Bulk, in close combat", BULK)
    if aim := aim_for_shot(game, strike):
        for label, bonus in edition.aim_bonus(strike.mode, aim, ground).items():
            target = target.plus(bonus, label)
    shots = shots_fired(game, strike) * pellets_apart(game, strike)
    target = target.plus(burst_bonus(shots), f"for {shots} {projectile(game, strike)}s")
    if strike.suppressing:
        most = _SUPPRESSION_CAP + (2 if strike.mode.missile.mount == "tripod" else 0)
        target = target.capped(most + burst_bonus(shots), "suppression fire")
    target = target.plus(maneuver.to_shoot or 0, maneuver.variant or maneuver.name, maneuver.id)
    if maneuver.shot_cap is not None:
        target = target.capped(maneuver.shot_cap, maneuver.name)
    watched = hexes_watched(game.state.turn_of(strike.attacker))
    target = target.plus(-sum(watched >= least for least in _WATCHED), "opportunity fire")
    if POP_UP in strike.options:
        target = target.plus(-2, "pop-up")
    made_out = sight(game, game[strike.attacker], strike.at or game[strike.defender])
    if strike.at:
        return with_sight(target.plus(4, "at a hex"), made_out)
    seen = exposure_to(game, strike)
    for figure in seen.crowd:
        target = target.plus(-4, f"past {figure.name}")
    if THROUGH in strike.options:
        if seen.line.cover is Cover.FULL:
            # What cannot be seen at all is no harder to see in the dark.
            return target.plus(-10, f"blind, through the {seen.line.by}")
        target = target.plus(-2, f"through the {seen.line.by}")
    return with_sight(target, made_out)


def is_blind(game: Game, strike: Strike) -> bool:
    """Returns whether a blow or a shot is made at a foe that cannot be seen."""
    covered = not strike.mode.melee and exposure_to(game, strike).line.cover is Cover.FULL
    return covered or sight(game, game[strike.attacker], game[strike.defender]).blind


def shot_options(game: Game, strike: Strike) -> Iterator[Option]:
    if strike.at:
        return
    pellets = pellets_apart(game, strike)
    if counts := _bursts(game, strike):
        bonuses = (burst_bonus(count * pellets) for count in counts)
        yield Option(
            id=RAPID_FIRE,
            label=f"{shots} shots" if (shots := shots_fired(game, strike)) > 1 else "Rapid fire",
            detail=f"One more hit for each {strike.mode.missile.recoil} of the margin.",
            levels=tuple(
                f"{count} shots  {signed(bonus)}" if bonus else f"{count} shots"
                for count, bonus in zip(counts, bonuses, strict=True)
            ),
        )
    seen = exposure_to(game, strike)
    if seen.line.cover is not Cover.NONE:
        penalty = -10 if seen.line.cover is Cover.FULL else -2
        detail = f"{number(penalty)} to hit, and the {seen.line.by} adds DR {seen.cover_dr}."
        yield Option(id=THROUGH, label="Through cover", detail=detail)
    if vantage(game, game[strike.attacker], game[strike.defender]):
        detail = "Out of cover, shoot, and back: −2, and no aim."
        yield Option(id=POP_UP, label="Pop-up", detail=detail, reason=_no_pop_up(game, strike))
    yield from SHOT_OPTIONS.all(game, strike)


def _no_pop_up(game: Game, strike: Strike) -> str | None:
    if not (strike.mode.stocked or strike.mode.missile.thrown):
        return "not with a bow or a sling"
    if strike.maneuver.pace is not Pace.STEP:
        return f"not with {strike.maneuver.name}"
    turn = game.state.turn_of(strike.attacker)
    return "it takes the step" if turn and hexes_in(turn.path) else None


def _is_handy(game: Game, strike: Strike) -> bool:
    """Returns whether the weapon can shoot in close combat."""
    wielding = Wielding(game[strike.attacker], strike.weapon, strike.mode)
    return strike.mode.stocked or bool(SHOOTS_IN_CLOSE.first(game, wielding))


def why_no_shot(game: Game, strike: Strike) -> str | None:
    """Returns why a shot cannot be made at all, whatever its hit location, or None."""
    shooter, foe, mark = game[strike.attacker], game[strike.defender], target_hex(game, strike)
    name, farthest = "that hex" if strike.at else foe.name, strike.mode.missile.max_range
    if reason := cannot_shoot(game, shooter, strike.weapon, strike.mode):
        return reason
    if strike.mode.emanates:
        return None
    if strike.mode.spread and strike.mode.spread.shape == "cone" and mark == shooter.hex:
        return "a cone needs another hex to point at"
    if shooter.has(GRAPPLED) and not strike.mode.malediction:
        return "no shooting while grappled"
    point_blank = touching(shooter, foe) and not strike.at and _is_handy(game, strike)
    if engaged(shooter) and not (point_blank or strike.mode.malediction):
        return "in close combat, only a gun or a crossbow can shoot, at a foe in the hex"
    if farthest is not None and distance_to(game, strike) > farthest:
        return f"{name} is beyond the range of {counted(farthest, 'yard')}"
    if (nearest := strike.mode.missile.min_range) and distance_to(game, strike) < nearest:
        return f"{name} is within the least range of {counted(nearest, 'yard')}"
    if arc_of(shooter.hex, shooter.facing, mark) is not Arc.FRONT and not shooter.mount:
        return f"{name} is not in front"
    if strike.at:
        if mark not in game.state.battlefield:
            return "that hex is off the map"
        wall = blocker(game.state, shooter.hex, mark, LOB)
        return wall and f"the way is blocked by the {wall}"
    seen = exposure_to(game, strike)
    if seen.line.cover is Cover.FULL and THROUGH not in strike.options:
        return f"{name} is hidden by the {seen.line.by}"
    giants = (figure for figure in seen.crowd if figure.sheet.size >= foe.sheet.size + 2)
    return next((f"{name} is hidden behind {giant.name}" for giant in giants), None)


def cannot_hit(game: Game, strike: Strike, part: Part) -> str | None:
    """Returns why a shot cannot hit a part of its target, or None if it can."""
    seen = exposure_to(game, strike)
    if part in seen.out_of_line:
        return f"it is out of sight while {game[strike.defender].name} lies flat"
    covered = seen.covered(part) and THROUGH not in strike.options
    return f"it is behind the {seen.line.by}" if covered else None


def shot_bars(game: Game, strike: Strike) -> Iterator[str]:
    if strike.feint or strike.inherited or strike.maneuver.to_shoot is None:
        yield f"{'this blow' if strike.inherited else strike.maneuver.label} is not for missiles"
    if reason := why_no_shot(game, strike):
        yield reason
    aimed = None if strike.mode.malediction else strike.location
    if aimed and (reason := cannot_hit(game, strike, aimed.part)):
        yield reason


def with_visible_location(game: Game, strike: Strike) -> Strike:
    """Returns the strike with a location that can be seen.

    A blind shot or one at a hex has none, and a hidden torso gives way to the easiest part.
    """
    if strike.at:
        return replace(strike, location=None)
    if strike.mode.malediction:
        return replace(strike, location=trunk(game, game[strike.defender]))
    seen, location = exposure_to(game, strike), strike.location
    if is_blind(game, strike):
        return replace(strike, location=None)
    if not (location and location.part is Part.TORSO and cannot_hit(game, strike, Part.TORSO)):
        return strike
    shown = (each for each in locations(game, game[strike.defender]) if not seen.hidden(each.part))
    easiest = max(
        shown,
        key=lambda each: each.penalty - (2 if seen.half_hidden(each.part) else 0),
        default=None,
    )
    return replace(strike, location=easiest)
