"""Running into a foe, pushing one away, and treading on one."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.attacks.attack_modifiers import attack_damage
from passado.combat.attacks.critical_misses import keep_footing
from passado.combat.attacks.damage import from_front, roll_hit
from passado.combat.attacks.resolve_melee import apply_attack_result, roll_melee_attack
from passado.combat.base.attack_types import AttackResult, BodyMode, Strike, Technique
from passado.combat.base.collisions import collision_dice
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import MOVE
from passado.combat.body.damage_by_st import thrust
from passado.combat.body.held_items import shield_of
from passado.combat.body.hit_locations import trunk
from passado.combat.body.holds import touching
from passado.combat.close.unarmed import ONE_HAND, Arms, by_hand, skilled, using
from passado.combat.close.weapon_damage import damage_weapon
from passado.combat.maneuvers.move import take_strides
from passado.combat.movement.high_speed import velocity_of
from passado.combat.planning.move_allowance import allowance_for, why_too_far
from passado.combat.planning.move_planner import HALTED
from passado.combat.planning.pathfinding import FigureMoveCosts
from passado.combat.planning.reach import comes_from
from passado.combat.space.occupancy import hindrance
from passado.combat.status.put_out import fall
from passado.conditions.close_combat import cramped
from passado.conditions.running import MOMENTUM
from passado.dice import ONE_DIE, Dice
from passado.engine.game import Game, Procedure
from passado.model.figure import Figure
from passado.model.sheet import Damage, Part, Sheet
from passado.model.turn import Stride
from passado.wording import counted, number

_SUMO = ("Sumo Wrestling", "Sumo")
_IMPACT = Damage(dice=ONE_DIE, type="cr")
"""A placeholder for a slam's damage, until the speed is known."""
_RUNS_ON = 2
"""The most yards that a slammer runs on past a foe who dodges."""


def _speeds(game: Game, strike: Strike) -> tuple[int, int]:
    """Returns the attacker's speed, and what the foe's last move adds if they meet head-on."""
    momentum = MOMENTUM.of(game[strike.defender])
    head_on = momentum is not None and from_front(game, strike)
    toward = momentum["yards"] if momentum and head_on else 0
    return strike.speed or max(1, velocity_of(game, game[strike.attacker])), toward


def _impact(game: Game, strike: Strike, figure_id: str) -> Damage:
    dice = collision_dice(game[figure_id].sheet.hp, sum(_speeds(game, strike)))
    bonus = strike.weapon.shield_bonus if figure_id == strike.attacker else 0
    return Damage(dice=dice.plus(bonus), type="cr")


def _impact_working(game: Game, strike: Strike) -> str:
    own, toward = _speeds(game, strike)
    speed = own + toward
    parts = [f"speed {own} + {toward} head-on = {speed}" if toward else f"speed {own}"]
    for figure in (game[strike.attacker], game[strike.defender]):
        hp = figure.sheet.hp
        dice = f"{number(hp * speed / 100)}, so {collision_dice(hp, speed)}"
        parts.append(f"{figure.name}: HP {hp} × {speed} ÷ 100 = {dice}")
    if bonus := strike.weapon.shield_bonus:
        parts[1] += f", +{bonus} for the shield"
    return " · ".join(parts)


def _slam_bars(game: Game, strike: Strike) -> Iterator[str]:
    attacker = game[strike.attacker]
    if not attacker.posture.upright:
        yield f"it cannot be done while {attacker.posture}"
    if attacker.mount:
        yield "a rider runs a foe down by riding through its hex"
    if cramped(attacker):
        yield "it needs a run-up, from outside the hex"


def _slam_hints(game: Game, strike: Strike) -> Iterator[str]:
    own, toward = _speeds(game, strike)
    mine, theirs = attack_damage(game, strike), _impact(game, strike, strike.defender)
    speed = f"{own} + {toward} head-on" if toward else str(own)
    yield f"Speed {speed}: deals {mine}, and takes {theirs}. Twice the other’s roll is a fall."


def _collide(game: Game, outcome: AttackResult) -> Procedure[None]:
    strike, edition = outcome.strike, EDITION.of(game)
    attacker, foe = strike.attacker, strike.defender
    damage, back = attack_damage(game, strike), _impact(game, strike, foe)
    assert damage
    origin, front = comes_from(game.state, strike), from_front(game, strike)
    game.note("They collide.", attacker, working=_impact_working(game, strike))
    mine = yield from roll_hit(game, attacker, foe, damage, trunk(game, game[foe]))
    theirs = yield from roll_hit(game, foe, attacker, back, trunk(game, game[attacker]))
    yield from edition.wound(game, replace(mine, origin=origin, from_front=front))
    if strike.weapon.is_shield:
        damage_weapon(game, attacker, strike.weapon, theirs)
    else:
        yield from edition.wound(game, theirs)
    working = f"damage {mine.basic} against {theirs.basic}"
    if max(mine.basic, theirs.basic) >= max(1, 2 * min(mine.basic, theirs.basic)):
        loser = game[foe if mine.basic > theirs.basic else attacker]
        if not loser.posture.lying:
            game.note(
                f"{loser.name} is bowled over.",
                loser.id,
                working=f"{working}: one is at least twice the other",
                kind="condition",
            )
            with edition.unready_on_fall(game, loser.id):
                fall(game, loser.id)
    elif game[foe].posture.lying:
        return
    elif mine.basic < theirs.basic:
        game.note(f"{game[foe].name} stands firm.", foe, working=f"{working}: the slam did less")
    else:
        game.note(
            f"{game[foe].name} is staggered.",
            foe,
            working=f"{working}: at least as much, so a DX roll",
        )
        with edition.unready_on_fall(game, foe):
            yield from keep_footing(game, foe)


def _run_on(game: Game, outcome: AttackResult) -> None:
    strike, state = outcome.strike, game.state
    figure, turn = game[strike.attacker], state.turn
    if not (outcome.dodge and turn and turn.figure == figure.id and figure.posture.upright):
        return
    allowance, move_costs = (
        allowance_for(game, figure, strike.maneuver),
        FigureMoveCosts(game, figure),
    )
    strides: list[Stride] = []
    at, way = figure.hex, figure.facing
    while len(strides) < _RUNS_ON:
        to, costs = move_costs.around(at)[way]
        if costs is None or hindrance(state, at, to, figure.id):
            break
        stride = Stride(kind="forward", hex=to, facing=way, cost=costs[0])
        if why_too_far(state, allowance, turn.but(acted=False), (*turn.path, *strides, stride)):
            break
        strides.append(stride)
        at = to
    if strides:
        take_strides(game, figure.id, strides)
        # The run is part of the attack, so that it cannot be what the maneuver forbids after one.
        game.change_turn(moved_before_acting=len(game.turn.path))
        game.note(f"{figure.name} runs on {counted(len(strides), 'yard')}.", figure.id)


def _dive(game: Game, outcome: AttackResult) -> None:
    figure = game[outcome.strike.attacker]
    if game.state.actor is figure:
        game.mark_used(HALTED)
    if not figure.posture.lying:
        game.note(f"{figure.name} ends the tackle on the ground.", figure.id, kind="condition")
        with EDITION.of(game).unready_on_fall(game, figure.id):
            fall(game, figure.id)


def _charging(figure: Figure) -> BodyMode:
    return skilled(figure, "Brawling", *_SUMO, damage=_IMPACT)


def _behind_shield(figure: Figure, foe: Figure) -> Arms:
    if shield := shield_of(figure):
        known = (level for name, level in figure.sheet.skills.items() if name.startswith("Shield"))
        level = next((mode.skill for mode in shield.modes), max(known, default=figure.sheet.dx - 4))
        mode = BodyMode(skill_name="Shield", skill=level, damage=_IMPACT, reach=(0,))
        yield shield.but(modes=(mode,)), mode


SLAM = Technique(
    id="slam",
    name="Slam",
    summary="Run into the foe. Both take damage by HP and speed, and either may fall.",
    deed="slams into {foe}",
    arms=lambda figure, foe: using("slam", Part.TORSO, _charging(figure)),
    running=True,
    bars=_slam_bars,
    hints=_slam_hints,
    damage=lambda game, strike: _impact(game, strike, strike.attacker),
    apply_hit=_collide,
    afterward=_run_on,
)
FLYING_TACKLE = replace(
    SLAM,
    id="flying-tackle",
    name="Flying tackle",
    summary="A slam at +4 from a yard farther off, which ends on the ground.",
    deed="dives at {foe}",
    arms=lambda figure, foe: using("tackle", Part.TORSO, _charging(figure).but(reach=(0, 1))),
    aim=lambda game, strike, target: target.plus(4, "flying tackle"),
    afterward=_dive,
)
SHIELD_RUSH = replace(
    SLAM,
    id="shield-rush",
    name="Shield rush",
    summary="A slam on Shield skill. The shield adds to the damage, and takes what comes back.",
    deed="rushes {foe} with the shield",
    arms=_behind_shield,
    lacking="it takes a shield",
)


def overrun_slam(game: Game, pair: tuple[str, str]) -> Procedure[None]:
    """Rolls the slam of a big figure that is passing through a smaller one's hex."""
    mover, foe = pair

    def parted() -> str | None:
        together = foe in game.state.figures and touching(game[mover], game[foe])
        return None if together else f"{game[foe].name} is out of the way."

    weapon, mode = next(iter(SLAM.arms(game[mover], game[foe])))
    strike = Strike(
        attacker=mover,
        defender=foe,
        weapon=weapon,
        mode=mode,
        maneuver=MOVE,
        location=trunk(game, game[foe]),
        technique=replace(SLAM, deed="runs {foe} down", afterward=None),
    )
    outcome = None
    with game.requiring(parted):
        outcome = yield from roll_melee_attack(game, strike)
    if outcome:
        was_up = not game[foe].posture.lying
        yield from apply_attack_result(game, outcome)
        if was_up and game[foe].posture.lying:
            yield from _tread_on(game, game[mover], game[foe])


def _trampling(sheet: Sheet, dice: Dice) -> Damage:
    return Damage(dice=dice.plus(dice.count if "Hooves" in sheet.traits else 0), type="cr")


def _tread_on(game: Game, mover: Figure, foe: Figure) -> Procedure[None]:
    """Tramples a smaller foe who has just been run down, at half ST and with no roll to hit."""
    on_its_feet = mover.posture.upright and not mover.altitude
    if on_its_feet and mover.sheet.size > foe.sheet.size and touching(mover, foe):
        game.note(f"{mover.name} tramples {foe.name} in passing.", mover.id, working="at half ST")
        damage = _trampling(mover.sheet, thrust(mover.sheet.st // 2))
        hit = yield from roll_hit(game, mover.id, foe.id, damage, trunk(game, foe))
        yield from EDITION.of(game).wound(game, replace(hit, knocks_back=False))


def _push(game: Game, strike: Strike) -> Damage:
    dice = game[strike.attacker].sheet.thrust
    return Damage(dice=dice.plus(-dice.count if strike.mode.usage == ONE_HAND else 0), type="cr")


def _shove(game: Game, outcome: AttackResult) -> Procedure[None]:
    strike, foe = outcome.strike, outcome.strike.defender
    damage, origin = attack_damage(game, strike), comes_from(game.state, strike)
    assert damage
    hit = yield from roll_hit(game, strike.attacker, foe, damage, trunk(game, game[foe]))
    working = f"{damage.dice} rolls {hit.basic}, doubled to {2 * hit.basic}"
    game.note(f"{game[foe].name} is shoved.", foe, hit.roll, working=working)
    if not (yield from EDITION.of(game).shove(game, foe, origin, 2 * hit.basic)):
        game.note(f"{game[foe].name} does not budge.", foe)


SHOVE = Technique(
    id="shove",
    name="Shove",
    summary="Push the foe back: thrust damage, doubled, for knockback only.",
    deed="shoves at {foe}",
    arms=lambda figure, foe: by_hand("shove", figure, skilled(figure, *_SUMO, damage=_IMPACT)),
    hints=lambda game, strike: [f"{attack_damage(game, strike)}, doubled, for knockback only."],
    damage=_push,
    apply_hit=_shove,
)


def _underfoot(figure: Figure, foe: Figure) -> Arms:
    if figure.sheet.size >= foe.sheet.size + (1 if foe.posture.lying else 2):
        damage = _trampling(figure.sheet, figure.sheet.thrust)
        yield from using("trample", Part.LEG, skilled(figure, "Brawling", damage=damage))


TRAMPLE = Technique(
    id="trample",
    name="Trample",
    summary="Tread on a much smaller foe, who can only dodge: thrust crushing damage.",
    deed="tramples {foe}",
    arms=_underfoot,
    lacking="it takes a Size Modifier 2 above the foe’s, or 1 if the foe is lying down",
    rare=True,
    hints=lambda game, strike: [f"{attack_damage(game, strike)}. It can only be dodged."],
)
