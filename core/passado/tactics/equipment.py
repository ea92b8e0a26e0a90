"""Having the right thing in hand: readying, loading, drawing and picking up."""

from collections.abc import Iterator
from operator import itemgetter

from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import SENSITIVITIES
from passado.combat.base.maneuver import ATTACK
from passado.combat.body.ammunition import is_spent, seconds_to_load, shots_left
from passado.combat.body.fuses import fuse_of, fused_mode
from passado.combat.body.gun_faults import SECONDS_TO_CLEAR, fault_of
from passado.combat.body.held_items import unusable
from passado.combat.maneuvers.posture import Shift
from passado.combat.maneuvers.ready import READY, Drop
from passado.combat.planning.choose_maneuver import choices_for
from passado.conditions.crippled import useless_hands
from passado.model.figure import Figure, Posture
from passado.model.sheet import Mode, Weapon
from passado.tactics.attack_value import chance
from passado.tactics.context import Context, TurnPlan, maneuver_command
from passado.tactics.grenades import best_throw
from passado.tactics.harm import harm
from passado.tactics.missiles import can_throw_away
from passado.tactics.routes import go_to

_QUICK_LOAD = 4
_ROOM_TO_SHOOT = 8
_WORTH_FETCHING = 6
_LEAST_HARM = 0.01
_WOUNDING = {"cut": 1.5, "imp": 2}
_EFFECT = 4
"""The damage that an attack with only effects is rated as."""
_TASKS = ("free", "ready", "swap", "draw", "pick-up")


def _mode_rating(mode: Mode) -> float:
    if mode.damage is None:
        return chance(mode.skill) * _EFFECT if mode.effects else 0
    dice, wounding = mode.damage.dice, _WOUNDING.get(mode.damage.type, 1)
    return chance(mode.skill) * max(0.5, (dice.lowest + dice.highest) / 2) * wounding


def _modes(figure: Figure, weapon: Weapon, *, melee: bool) -> Iterator[Mode]:
    one_armed = bool(useless_hands(figure))
    for mode in weapon.modes:
        if mode.melee == melee and mode.playable and not (mode.two_handed and one_armed):
            yield mode


def _within_reach(context: Context, weapon: Weapon) -> bool:
    me = context.me
    lying = (d for d in context.game.state.dropped if (d.owner, d.weapon) == (me.id, weapon.id))
    fetches = 1 if context.threats and not me.posture.upright else _WORTH_FETCHING
    return weapon.id not in me.lost or any(d.hex.distance(me.hex) <= fetches for d in lying)


def _wounds_oddly(context: Context, foe: Figure) -> bool:
    """Returns whether a weapon's usual worth is no guide to what it does to a foe."""
    return foe.sheet.body != "living" or SENSITIVITIES.first(context.game, foe) is not None


def _ranked(context: Context, *, melee: bool) -> list[Weapon]:
    """Returns its usable weapons, best first. One in hand beats one to be drawn or fetched."""
    me = context.me

    foe = next(iter(context.foes), None)
    odd_foe = foe if melee and foe and _wounds_oddly(context, foe) else None

    def of_mode(weapon: Weapon, mode: Mode) -> float:
        if odd_foe is None:
            return _mode_rating(mode)
        blow = Strike(
            attacker=me.id,
            defender=odd_foe.id,
            weapon=weapon,
            mode=mode,
            maneuver=ATTACK,
            location=None,
        )
        return chance(mode.skill) * max(_LEAST_HARM, harm(context.game, blow))

    def rating(weapon: Weapon) -> float:
        handy = 2 if me.grip(weapon.id) else 0.7 if weapon.id in me.lost else 1
        return handy * max((of_mode(weapon, m) for m in _modes(me, weapon, melee=melee)), default=0)

    carried = (w for w in me.sheet.weapons if not (w.natural or w.is_shield))
    rated = [(rating(weapon), weapon) for weapon in carried if _within_reach(context, weapon)]
    return [weapon for worth, weapon in sorted(rated, key=itemgetter(0), reverse=True) if worth]


def missile_to_use(context: Context) -> Weapon | None:
    """Returns the missile weapon to use, or None if it would rather fight hand to hand."""
    me = context.me
    if all(mode.melee for weapon in me.sheet.weapons for mode in weapon.modes):
        return None
    yards = context.yards_to(context.foes[0])
    blades = _ranked(context, melee=True)
    skill = max((mode.skill for w in blades for mode in w.modes if mode.melee), default=0)
    # It takes more room to give up a blade that it has drawn, or it would swap to and fro.
    drawn = (
        any(me.grip(w.id) and w.modes[0].melee for w in blades) and not context.weights.shuns_melee
    )
    room = _ROOM_TO_SHOOT * (2 if drawn else 1)
    for weapon in sorted(_ranked(context, melee=False), key=lambda w: shots_left(me, w) == 0):
        mode = next(_modes(me, weapon, melee=False))
        fault = fault_of(me, weapon)
        if is_spent(me, weapon):
            continue
        if yards < mode.missile.min_range or (fault and fault["kind"] == "broken"):
            continue
        loading = seconds_to_load(me, weapon) if shots_left(me, weapon) == 0 else 0
        loading += SECONDS_TO_CLEAR - fault["seconds"] if fault else 0
        held = me.grip(weapon.id) is not None
        prefers = mode.skill > skill or context.weights.shuns_melee
        if mode.missile.thrown:
            able = can_throw_away(me, weapon) and weapon.id not in me.lost and not context.threats
            in_range = yards <= (mode.missile.max_range or yards)
            if mode.missile.fuse and not best_throw(context, weapon):
                continue
            if able and in_range and (mode.skill >= skill or (held and mode.explodes)):
                return weapon
        elif held and not loading:
            return weapon
        elif held:
            patient = loading <= _QUICK_LOAD or context.weights.shuns_melee or not blades
            if patient and yards > (2 if blades else 1):
                return weapon
        elif yards >= room and loading <= _QUICK_LOAD and prefers:
            return weapon
    return None


def _ready(context: Context, tasks: list[str], reason: str) -> TurnPlan | None:
    """Returns a plan for the first of some tasks that the Ready maneuver offers, or None."""
    maneuver = context.maneuver(READY.id)
    offered = (
        {o.id: o for o in choices_for(context.game, maneuver) if not o.reason} if maneuver else {}
    )
    for task in tasks:
        if option := offered.get(task):
            words = option.label[0].lower() + option.label[1:]
            return TurnPlan(
                commands=(maneuver_command(READY.id, task),), words=words, reason=reason
            )
    return None


def prepare(context: Context, weapon: Weapon, *, melee: bool) -> TurnPlan | None:
    """Returns a plan for the next thing to do before a weapon can be used, or None."""
    me = context.me
    if weapon.id in me.lost:
        return _fetch(context, weapon)
    if not melee and me.grip(weapon.id) and fault_of(me, weapon):
        return _ready(context, [f"clear:{weapon.id}"], "it will not fire")
    if not melee and me.grip(weapon.id) and fused_mode(weapon) and not fuse_of(me, weapon):
        tasks = [f"ready:{weapon.id}", f"arm:{weapon.id}"]
        return _ready(context, tasks, "a foe is in range") if best_throw(context, weapon) else None
    if not melee and me.grip(weapon.id) and shots_left(me, weapon) == 0:
        return _ready(context, [f"ready:{weapon.id}", f"load:{weapon.id}"], "it is empty")
    if any(not unusable(context.game, me, weapon, m) for m in _modes(me, weapon, melee=melee)):
        return None
    tasks = [f"{task}:{weapon.id}" for task in (*_TASKS, "grip")]
    return _ready(
        context, tasks, "it is not ready" if me.grip(weapon.id) else "it needs the weapon"
    )


def _fetch(context: Context, weapon: Weapon) -> TurnPlan | None:
    me, reason = context.me, "it has nothing better"
    at = next(
        d.hex for d in context.game.state.dropped if (d.owner, d.weapon) == (me.id, weapon.id)
    )
    if min(at.distance(each) for each in me.hexes) > 1:
        return go_to(context, at, f"go for the {weapon.noun}", reason)
    main = next((grip for grip in me.grips if grip.hand != "off"), None)
    if main and (emptied := context.after(drop := Drop(weapon=main.weapon))):
        # What it is after is the better weapon, and belongs in the better hand.
        plan = _fetch(emptied, weapon)
        return plan and plan.after(f"drop the {me.sheet.weapon(main.weapon).noun}", drop)
    if me.posture is not Posture.STANDING:
        return _ready(context, [f"pick-up:{weapon.id}"], reason)
    crouch = Shift(posture=Posture.CROUCHING)
    crouched = context.after(crouch)
    plan = _ready(crouched, [f"pick-up:{weapon.id}"], reason) if crouched else None
    return plan and plan.after("crouch", crouch)


def arm_for_melee(context: Context) -> TurnPlan | None:
    me, blades = context.me, _ranked(context, melee=True)
    limbs = (_mode_rating(mode) for w in me.sheet.weapons if w.natural for mode in w.modes)
    bare = max(limbs, default=0) / 2
    for weapon in blades:
        if max(map(_mode_rating, _modes(me, weapon, melee=True))) < bare:
            continue
        if plan := prepare(context, weapon, melee=True):
            return plan
        if (grip := me.grip(weapon.id)) and not unusable(context.game, me, weapon):
            yards = context.yards_to(context.foes[0])
            cramped = grip.reach is not None and yards < grip.reach - 1
            tasks = [f"reach-{max(1, yards)}:{weapon.id}"]
            return _ready(context, tasks, "the foe is too close") if cramped else None
    return None


def ready_shield(context: Context) -> TurnPlan | None:
    shields = (w.id for w in context.me.sheet.weapons if w.is_shield)
    unready = [f"ready:{key}" for key in shields if (grip := context.me.grip(key)) and grip.unready]
    return _ready(context, unready, "it is out of line") if unready else None
