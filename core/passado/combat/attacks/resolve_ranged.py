"""One shot, burst or throw, from the attack roll to wherever it ends up."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from passado.combat.attacks.attack_modifiers import attack_damage, attack_target
from passado.combat.attacks.landing import land_hit
from passado.combat.attacks.maledictions import is_contested
from passado.combat.attacks.malfunctions import burst, roll_malfunction
from passado.combat.attacks.ranged_modifiers import (
    LOB,
    burst_bonus,
    distance_to,
    pellets_apart,
    projectile,
    shots_fired,
)
from passado.combat.attacks.resolve_melee import (
    apply_attack_result,
    attack_ending,
    defend_against_hit,
    even_odds,
    finds_partner,
    hit_partner,
    hit_without_a_roll,
    near_miss_counts,
    on_target,
    resolve_stray_hit,
    roll_location,
    roll_melee_attack,
    stray_roll,
)
from passado.combat.attacks.spreads import area_of, cover_ground
from passado.combat.base.attack_types import AttackResult, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import MISSILE_WARDS
from passado.combat.body.ammunition import spend
from passado.combat.body.fuses import fuse_of
from passado.combat.body.held_items import drop, let_go
from passado.combat.body.limits import pay_for
from passado.combat.planning.move_planner import HALTED
from passado.combat.space.cover import POP_UP, THROUGH, Exposure, exposure, exposure_to
from passado.combat.space.lasting import hexes_around, lay_area
from passado.combat.space.line_of_sight import beyond, figures_between, stops_at
from passado.combat.space.occupancy import passable
from passado.conditions.aiming import AIMING
from passado.conditions.shock import shock_logged_once
from passado.dice import ONE_DIE
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Roll
from passado.engine.rolls import Checked, succeeds
from passado.geometry import COMPASS, Hex, direction_to
from passado.model.figure import Cover, Out
from passado.model.lasting import AreaKind
from passado.model.sheet import Part
from passado.wording import counted, duration

_OVERSHOOT = 3
"""The yards that a thrown weapon flies past its target."""
_FARTHEST_STRAY = 100
"""The most yards that a stray shot is followed past its target."""


def roll_attack(game: Game, strike: Strike) -> Procedure[AttackResult]:
    """Rolls an attack of any kind and its defense, and returns the result.

    No damage is done yet.
    """
    if strike.mode.melee:
        return roll_melee_attack(game, strike)
    if strike.mode.emanates:
        return _emanate(game, strike)
    if strike.mode.malediction:
        return _curse(game, strike)
    return _attack_hex(game, strike, strike.at) if strike.at else _shoot(game, strike)


def finish_attack(game: Game, outcome: AttackResult) -> Procedure[None]:
    strike = outcome.strike
    yield from pay_for(game, strike.attacker, strike.weapon, strike.mode)
    if strike.at or strike.mode.malediction:
        yield from (outcome.afterward and outcome.afterward()) or ()
    elif strike.hits > 1:
        with shock_logged_once(game, strike.defender):
            yield from apply_attack_result(game, outcome)
    else:
        yield from apply_attack_result(game, outcome)


def _emanate(game: Game, strike: Strike) -> Procedure[AttackResult]:
    deed = f"{game[strike.attacker].name} unleashes the {strike.weapon.noun}"
    outcome = hit_without_a_roll(game, strike, deed)
    yield from ()
    return replace(outcome, afterward=partial(_strike_ground, game, strike, strike.at))


def _curse(game: Game, strike: Strike) -> Procedure[AttackResult]:
    """Rolls a malediction, which neither scatters nor fumbles, and meets no defense."""
    contested = is_contested(strike.mode)
    roll = yield from _fire(game, strike, lambda margin: max(0, margin) if contested else None)
    if not roll.success:
        return AttackResult(strike, "missed")
    outcome = AttackResult(replace(strike, margin=roll.margin if contested else 0), "hit")
    if strike.at:
        return replace(outcome, afterward=partial(_strike_ground, game, outcome.strike, strike.at))
    return replace(outcome, afterward=partial(land_hit, game, outcome))


def _strike_ground(game: Game, strike: Strike, at: Hex | None) -> Procedure[None]:
    area = area_of(game, strike, at)
    assert area
    return cover_ground(game, strike, area)


def _malfunctions(strike: Strike, roll: Checked) -> bool:
    return 0 < strike.mode.missile.malfunction <= roll.total


def _fire(game: Game, strike: Strike, reads: Callable[[int], Hashable]) -> Procedure[Checked]:
    """Rolls to hit, and uses up the aim and, unless the gun malfunctions, the ammunition."""
    shooter, name = game[strike.attacker], strike.weapon.noun
    mark, location = game[strike.defender].name, strike.location
    roll = yield from game.check(
        lambda: Check(
            key="attack",
            figure=shooter.id,
            title=f"{shooter.name} attacks {'a hex' if strike.at else mark}",
            target=attack_target(game, strike),
            leading=True,
            reads=reads,
            criticals=partial(EDITION.of(game).attack_is_critical, strike.mode),
            mishap_from=strike.mode.missile.malfunction or Check.mishap_from,
        )
    )
    if strike.at:
        mark = f"a hex {counted(distance_to(game, strike), 'yard')} away"
    elif location and location.part is not Part.TORSO:
        mark += f"’s {location.name}"
    shots = shots_fired(game, strike)
    deed = f"{'shoots' if shots == 1 else f'fires {shots} shots'} at {mark} with the {name}"
    if strike.weapon.natural and (strike.mode.spread or strike.mode.malediction):
        deed = f"aims the {name} at {mark}"
    if strike.mode.spell:
        deed = f"{'aims' if strike.mode.jet else 'throws'} the {name} at {mark}"
    elif strike.mode.missile.thrown:
        deed = f"throws the {name} at {mark}"
    elif strike.suppressing:
        deed = f"catches {mark} in the {name}’s fire"
    elif _malfunctions(strike, roll):
        deed = f"pulls the trigger on {mark}"
    else:
        spend(game, shooter.id, strike.weapon, shots)
    if POP_UP in strike.options:
        deed = f"pops up and {deed}"
        game.mark_used(HALTED)
    ending = (
        ("." if roll.success else ", and misses.")
        if strike.at or strike.mode.malediction
        else attack_ending(game, strike, roll)
    )
    if _malfunctions(strike, roll):
        ending = f", but the {name} malfunctions!"
    game.note(f"{shooter.name} {deed}{ending}", shooter.id, roll)
    AIMING.end(game, shooter.id)
    return roll


def _no_shot(game: Game, strike: Strike) -> Procedure[AttackResult | None]:
    """Rolls a malfunction, and returns the attack's result, or None if one shot still goes off."""
    row = yield from roll_malfunction(game, strike)
    afterward = partial(burst, game, strike.attacker) if row == "burst" else None
    return None if row == "jammed" else AttackResult(strike, "missed", afterward=afterward)


def _as_one_shot(roll: Checked, shots: int, pellets: int) -> Checked:
    """Returns the roll for the one shot before a jam: no critical, and no bonus for the rest."""
    score = min(roll.target.value, roll.target.uncapped - burst_bonus(shots) + burst_bonus(pellets))
    success = succeeds(roll.total, score)
    margin = score - roll.total if success else min(-1, score - roll.total)
    return replace(roll, success=success, critical=False, margin=margin)


def _shoot(game: Game, strike: Strike) -> Procedure[AttackResult]:
    missile, near = strike.mode.missile, near_miss_counts(game, strike)
    pellets = pellets_apart(game, strike)
    shots = shots_fired(game, strike) * pellets

    def hits(margin: int) -> int:
        return min(shots, strike.most_hits or shots, 1 + max(0, margin) // missile.recoil)

    roll = yield from _fire(game, strike, lambda margin: (hits(margin), near and margin == -1))
    if _malfunctions(strike, roll):
        if failed := (yield from _no_shot(game, strike)):
            return failed
        roll, shots = _as_one_shot(roll, shots, pellets), pellets
        game.note(f"The one shot {'is on target' if roll.success else 'misses'}.", strike.attacker)
    landed, seen = on_target(game, strike, roll), exposure_to(game, strike)
    if landed is None and finds_partner(game, strike, roll):
        return AttackResult(strike, "missed", afterward=partial(_shoot_partner, game, strike, seen))
    if landed is None:
        # The critical miss table settles a fumble, so no stray shot is followed.
        strays = None if roll.fumble else partial(_fly_on, game, strike, missed=True)
        return AttackResult(strike, "missed", critical=roll.fumble, afterward=strays)
    if ward := MISSILE_WARDS.first(game, strike):
        text = f"It veers past {game[strike.defender].name}."
        game.note(text, strike.defender, working=ward)
        return AttackResult(
            strike, "missed", afterward=partial(_fly_on, game, strike, missed=False)
        )
    if (count := hits(roll.margin)) > 1:
        working = f"1 + margin {roll.margin} ÷ Rcl {missile.recoil}, of {shots}"
        game.note(
            f"{count} {projectile(game, strike)}s are on target.", strike.attacker, working=working
        )
    aimed = _in_flight(game, replace(landed, hits=count), seen)
    first = None
    while first is None and aimed.hits:
        first = yield from _arrive(game, aimed, seen, aimed=not aimed.strayed)
        aimed = aimed if first else replace(aimed, hits=aimed.hits - 1)
    if first is None:
        return AttackResult(
            strike, "missed", afterward=partial(_drop_beside, game, strike, strike.defender)
        )
    outcome = yield from defend_against_hit(game, first, roll)
    if first.cover_dr and _cannot_pierce(game, first, first.cover_dr):
        # The critical tables can kill or stun with no damage, which a shot into a wall must not.
        outcome = replace(outcome, critical=False)
    through = hits_past_defense(outcome)
    if through and outcome.result == "defended":
        text = f"{game[strike.defender].name} avoids {aimed.hits - through} of the {aimed.hits}."
        game.note(text, strike.defender)
        outcome = replace(outcome, result="hit")
    others = replace(aimed, defender=outcome.strike.defender, hits=max(0, through - 1))
    return replace(outcome, afterward=partial(_follow_through, game, outcome, others, seen))


def _shoot_partner(game: Game, strike: Strike, seen: Exposure) -> Procedure[None]:
    yield from hit_partner(game, _in_flight(game, strike, seen))
    _drop_beside(game, strike, strike.defender)


def _in_flight(game: Game, strike: Strike, seen: Exposure) -> Strike:
    halved = EDITION.of(game).halves_damage(strike.mode, seen.yards)
    return replace(strike, halved=halved, unseen=seen.line.cover is Cover.FULL)


def _arrive(game: Game, strike: Strike, seen: Exposure, *, aimed: bool) -> Procedure[Strike | None]:
    """Returns one shot with its location settled, or None if it hits the cover or the ground."""
    chosen = aimed and strike.location is not None
    strike = yield from roll_location(game, strike)
    assert strike.location
    part, name = strike.location.part, strike.location.name
    if THROUGH in strike.options:
        return replace(strike, cover_dr=seen.cover_dr)
    if chosen:
        return strike
    if not seen.hidden(part) and (
        not seen.half_hidden(part) or (yield from even_odds(game, "cover"))
    ):
        return strike
    if part in seen.line.exposed or part in seen.out_of_line:
        game.note(f"The {name} is too low, and the shot passes over.", strike.defender)
        return None
    if _cannot_pierce(game, strike, seen.cover_dr):
        game.note(f"The {seen.line.by} stops it.", strike.defender)
        return None
    game.note(f"It goes into the {seen.line.by}.", strike.defender, working=f"DR {seen.cover_dr}")
    return replace(strike, cover_dr=seen.cover_dr)


def _cannot_pierce(game: Game, strike: Strike, cover_dr: int) -> bool:
    damage = attack_damage(game, strike)
    return damage is None or damage.dice.highest * damage.divisor <= cover_dr * damage.dr_times


def hits_past_defense(outcome: AttackResult) -> int:
    """Returns how many of the shots that were on target get past the defense."""
    hits, dodge = outcome.strike.hits, outcome.dodge
    if not any(defended.roll.success for defended in outcome.defenses) and outcome.result == "hit":
        return hits
    if dodge and dodge.critical:
        return 0
    return max(0, hits - 1 - (dodge.margin if dodge else 0))


def _follow_through(
    game: Game, outcome: AttackResult, others: Strike, seen: Exposure
) -> Procedure[None]:
    """Applies the rest of a burst's hits. Then a dodged shot flies on, or a thrown weapon falls."""
    for _ in range(others.hits):
        if game[others.defender].has(Out.DEAD):
            break
        if arrived := (yield from _arrive(game, others, seen, aimed=not others.strayed)):
            yield from land_hit(game, AttackResult(arrived, "hit"))
    if outcome.result == "defended" and outcome.dodge:
        yield from _fly_on(game, others, missed=False)
    else:
        _drop_beside(game, others, others.defender)


def _drop_beside(game: Game, strike: Strike, beside: str) -> None:
    _drop_thrown_weapon(game, strike, game[beside].hex)


def _shatter(game: Game, strike: Strike, at: Hex) -> None:
    """Breaks a flask on a hex, and lays whatever it leaves there."""
    let_go(game, strike.attacker, strike.weapon.id)
    text, working = f"The {strike.weapon.noun} shatters", ""
    if left := strike.mode.missile.leaves:
        lay_area(game, AreaKind(left.kind), hexes_around(game.state, at, left.radius), left.seconds)
        text, working = f"{text}, and leaves {left.kind}", f"for {duration(left.seconds)}"
    game.note(f"{text}.", strike.attacker, working=working, kind="condition")


def _drop_thrown_weapon(game: Game, strike: Strike, at: Hex) -> None:
    if strike.mode.missile.shatters:
        _shatter(game, strike, at)
    elif strike.mode.missile.thrown:
        drop(game, strike.attacker, strike.weapon.id, at)
        mark = game[strike.defender]
        where = f"at {mark.name}’s feet"
        if yards := mark.hex.distance(at):
            where = f"{counted(yards, 'yard')} {COMPASS[direction_to(mark.hex, at)]} of {mark.name}"
        game.note(f"The {strike.weapon.noun} lands {where}.", strike.attacker, kind="condition")


def _fly_on(game: Game, strike: Strike, *, missed: bool) -> Procedure[None]:
    """Follows a shot past its target, rolling for each bystander on the line, nearest first."""
    if strike.suppressing:
        # Whoever else enters the lane gets an attack of their own.
        return
    state, missile = game.state, strike.mode.missile
    start, mark = game[strike.attacker].hex, game[strike.defender].hex
    farthest = start.distance(mark) + (_OVERSHOOT if missile.thrown else _FARTHEST_STRAY)
    yards = min(farthest, missile.max_range or farthest)
    past = [] if start == mark else beyond(state, start, mark, yards)
    bystanders = figures_between(state, start, mark) if missed else []
    bystanders += [figure.id for at in (mark, *past) for figure in state.figures_at(at)]
    for other in dict.fromkeys(bystanders):
        stopped = other not in (strike.attacker, game[strike.attacker].mount, strike.defender) and (
            yield from _stray(game, strike, other)
        )
        if stopped:
            _drop_beside(game, strike, other)
            return
    _drop_thrown_weapon(game, strike, next((at for at in past[::-1] if passable(state, at)), mark))


def _stray(game: Game, shot: Strike, other: str) -> Procedure[bool]:
    """Rolls a stray shot against a bystander, and returns whether the shot ends there."""
    seen = exposure(game, game[shot.attacker], game[other])
    if other not in game.state.figures or game[other].out or seen.line.cover is Cover.FULL:
        return False
    strike = Strike(
        attacker=shot.attacker,
        defender=other,
        weapon=shot.weapon,
        mode=shot.mode,
        maneuver=shot.maneuver,
        location=None,
        strayed=True,
    )
    if MISSILE_WARDS.first(game, strike) or not (yield from stray_roll(game, strike)):
        return False
    arrived = yield from _arrive(game, _in_flight(game, strike, seen), seen, aimed=False)
    return arrived is None or (yield from resolve_stray_hit(game, arrived))


def _attack_hex(game: Game, strike: Strike, at: Hex) -> Procedure[AttackResult]:
    most = (distance_to(game, strike) + 1) // 2
    roll = yield from _fire(game, strike, lambda margin: min(max(0, -margin), most))
    if _malfunctions(strike, roll):
        if failed := (yield from _no_shot(game, strike)):
            return failed
        roll = _as_one_shot(roll, 1, 1)
    off = most if roll.fumble else min(max(0, -roll.margin), most)
    afterward = partial(_scatter_and_explode, game, strike, at, off)
    return AttackResult(strike, "hit" if roll.success else "missed", afterward=afterward)


def _scatter_and_explode(game: Game, strike: Strike, at: Hex, off: int) -> Procedure[None]:
    thrower, name = game[strike.attacker], strike.weapon.noun
    what = f"The {name}" if strike.mode.missile.thrown or strike.weapon.natural else "The shot"
    fuse = fuse_of(thrower, strike.weapon)
    if strike.mode.missile.thrown and not fuse:
        let_go(game, thrower.id, strike.weapon.id)
    if off:
        question = Roll(
            key="scatter", figure=thrower.id, title="Direction of scatter", dice=ONE_DIE
        )
        roll = yield from game.roll(question)
        way, wide = (thrower.facing + roll.total - 1) % 6, at
        for _ in range(off):
            wide = wide.neighbor(way)
        aimed, at = at, stops_at(game.state, at, wide, LOB)
        went = f"{counted(aimed.distance(at), 'yard')} {COMPASS[way]}"
        game.note(
            f"{what} {'is stopped where it was aimed' if at == aimed else f'scatters {went}'}.",
            thrower.id,
            roll,
        )
    if fuse:
        drop(game, thrower.id, strike.weapon.id, at)
        working = f"it goes off in round {fuse['due']}"
        game.note(f"{what} lands, with its fuse burning.", thrower.id, working=working)
        return
    if strike.mode.missile.shatters:
        _shatter(game, strike, at)
        return
    if strike.mode.spread is None:
        game.note(f"{what} explodes.", thrower.id, working=str(strike.mode.damage))
    yield from _strike_ground(game, strike, at)
