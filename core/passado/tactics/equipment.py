"""Having the right thing in hand: readying, loading, drawing and picking up."""

from collections.abc import Iterator

from passado.combat.body.ammunition import seconds_to_load, shots_left
from passado.combat.body.held_items import unusable
from passado.combat.maneuvers.posture import Shift
from passado.combat.maneuvers.ready import READY, Drop
from passado.combat.planning.choose_maneuver import choices_for
from passado.conditions.crippled import useless_hands
from passado.model.figure import Figure, Posture
from passado.model.sheet import Mode, Weapon
from passado.tactics.attack_value import chance
from passado.tactics.context import Mind, Plan, taking
from passado.tactics.missiles import can_part_with
from passado.tactics.routes import go_to

_QUICK_LOAD = 4
_ROOM_TO_SHOOT = 8
_WORTH_FETCHING = 6
_WOUNDING = {"cut": 1.5, "imp": 2}
_TASKS = ("free", "ready", "swap", "draw", "pick-up")


def _punch(mode: Mode) -> float:
    if mode.damage is None:
        return 0
    dice, wounding = mode.damage.dice, _WOUNDING.get(mode.damage.type, 1)
    return chance(mode.skill) * max(0.5, (dice.lowest + dice.highest) / 2) * wounding


def _modes(figure: Figure, weapon: Weapon, *, melee: bool) -> Iterator[Mode]:
    one_armed = bool(useless_hands(figure))
    for mode in weapon.modes:
        if mode.melee == melee and mode.damage and not (mode.two_handed and one_armed):
            yield mode


def _within_reach(mind: Mind, weapon: Weapon) -> bool:
    me = mind.me
    lying = (d for d in mind.game.state.dropped if (d.owner, d.weapon) == (me.id, weapon.id))
    fetches = 1 if mind.threats and not me.posture.upright else _WORTH_FETCHING
    return weapon.id not in me.lost or any(d.hex.distance(me.hex) <= fetches for d in lying)


def _ranked(mind: Mind, *, melee: bool) -> list[Weapon]:
    """The best first. One in the hand is worth more than one to be drawn or fetched."""
    me = mind.me

    def rating(weapon: Weapon) -> float:
        handy = 2 if me.grip(weapon.id) else 0.7 if weapon.id in me.lost else 1
        return handy * max(map(_punch, _modes(me, weapon, melee=melee)), default=0)

    carried = (w for w in me.sheet.weapons if not (w.natural or w.is_shield))
    usable = [weapon for weapon in carried if rating(weapon) and _within_reach(mind, weapon)]
    return sorted(usable, key=rating, reverse=True)


def missile_to_use(mind: Mind) -> Weapon | None:
    """None if it would rather fight hand to hand."""
    me = mind.me
    if all(mode.melee for weapon in me.sheet.weapons for mode in weapon.modes):
        return None
    yards = mind.yards_to(mind.foes[0])
    blades = _ranked(mind, melee=True)
    skill = max((mode.skill for w in blades for mode in w.modes if mode.melee), default=0)
    # It takes more room to give up a blade that it has drawn, or it would swap to and fro.
    drawn = any(me.grip(w.id) and w.modes[0].melee for w in blades) and not mind.temper.shuns_melee
    room = _ROOM_TO_SHOOT * (2 if drawn else 1)
    for weapon in sorted(_ranked(mind, melee=False), key=lambda w: shots_left(me, w) == 0):
        mode = next(_modes(me, weapon, melee=False))
        if yards < mode.missile.min_range:
            continue
        loading = seconds_to_load(me, weapon) if shots_left(me, weapon) == 0 else 0
        held = me.grip(weapon.id) is not None
        prefers = mode.skill > skill or mind.temper.shuns_melee
        if mode.missile.thrown:
            able = can_part_with(me, weapon) and weapon.id not in me.lost and not mind.threats
            in_range = yards <= (mode.missile.max_range or yards)
            if able and in_range and (mode.skill >= skill or (held and mode.explodes)):
                return weapon
        elif held and not loading:
            return weapon
        elif held:
            patient = loading <= _QUICK_LOAD or mind.temper.shuns_melee or not blades
            if patient and yards > (2 if blades else 1):
                return weapon
        elif yards >= room and loading <= _QUICK_LOAD and prefers:
            return weapon
    return None


def _ready(mind: Mind, tasks: list[str], reason: str) -> Plan | None:
    """The first of some tasks that the Ready maneuver offers."""
    maneuver = mind.maneuver(READY.id)
    offered = (
        {o.id: o for o in choices_for(mind.game, maneuver) if not o.reason} if maneuver else {}
    )
    for task in tasks:
        if option := offered.get(task):
            words = option.label[0].lower() + option.label[1:]
            return Plan(commands=(taking(READY.id, task),), words=words, reason=reason)
    return None


def prepare(mind: Mind, weapon: Weapon, *, melee: bool) -> Plan | None:
    """The next thing to do before a weapon can be used, if there is any."""
    me = mind.me
    if weapon.id in me.lost:
        return _fetch(mind, weapon)
    if not melee and me.grip(weapon.id) and shots_left(me, weapon) == 0:
        return _ready(mind, [f"ready:{weapon.id}", f"load:{weapon.id}"], "it is empty")
    if any(not unusable(mind.game, me, weapon, m) for m in _modes(me, weapon, melee=melee)):
        return None
    tasks = [f"{task}:{weapon.id}" for task in (*_TASKS, "grip")]
    return _ready(mind, tasks, "it is not ready" if me.grip(weapon.id) else "it needs the weapon")


def _fetch(mind: Mind, weapon: Weapon) -> Plan | None:
    me, reason = mind.me, "it has nothing better"
    at = next(d.hex for d in mind.game.state.dropped if (d.owner, d.weapon) == (me.id, weapon.id))
    if min(at.distance(each) for each in me.hexes) > 1:
        return go_to(mind, at, f"go for the {weapon.noun}", reason)
    main = next((grip for grip in me.grips if grip.hand != "off"), None)
    if main and (emptied := mind.after(drop := Drop(weapon=main.weapon))):
        # What it is after is the better weapon, and belongs in the better hand.
        plan = _fetch(emptied, weapon)
        return plan and plan.after(f"drop the {me.sheet.weapon(main.weapon).noun}", drop)
    if me.posture is not Posture.STANDING:
        return _ready(mind, [f"pick-up:{weapon.id}"], reason)
    crouch = Shift(posture=Posture.CROUCHING)
    crouched = mind.after(crouch)
    plan = _ready(crouched, [f"pick-up:{weapon.id}"], reason) if crouched else None
    return plan and plan.after("crouch", crouch)


def arm_for_melee(mind: Mind) -> Plan | None:
    me, blades = mind.me, _ranked(mind, melee=True)
    limbs = (_punch(mode) for w in me.sheet.weapons if w.natural for mode in w.modes)
    bare = max(limbs, default=0) / 2
    for weapon in blades:
        if max(map(_punch, _modes(me, weapon, melee=True))) < bare:
            continue
        if plan := prepare(mind, weapon, melee=True):
            return plan
        if (grip := me.grip(weapon.id)) and not unusable(mind.game, me, weapon):
            yards = mind.yards_to(mind.foes[0])
            cramped = grip.reach is not None and yards < grip.reach - 1
            tasks = [f"reach-{max(1, yards)}:{weapon.id}"]
            return _ready(mind, tasks, "the foe is too close") if cramped else None
    return None


def ready_shield(mind: Mind) -> Plan | None:
    shields = (w.id for w in mind.me.sheet.weapons if w.is_shield)
    unready = [f"ready:{key}" for key in shields if (grip := mind.me.grip(key)) and grip.unready]
    return _ready(mind, unready, "it is out of line") if unready else None
