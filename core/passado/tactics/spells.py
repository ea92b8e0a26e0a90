"""Suggested spells: heal the dying, put a crowd to sleep, shield, and throw missiles."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.base.maneuver import MOVE
from passado.combat.body.held_items import CONJURED, ready_modes
from passado.combat.maneuvers.aim_and_concentrate import CONCENTRATE, can_aim_at
from passado.combat.maneuvers.move import Move
from passado.combat.planning.choose_maneuver import incapacity
from passado.engine.questions import chance_of
from passado.magic.casting import Cast, under_way, why_not_now
from passado.magic.charges import CHARGED, conjured_weapon
from passado.magic.columns import SpellClass
from passado.magic.energy import pools
from passado.magic.plan import Plan
from passado.magic.running import RUNNING
from passado.magic.spell_roll import aim_words
from passado.magic.spellbook import Spell, spells_of
from passado.model.figure import Figure, Out
from passado.tactics import missiles, routes
from passado.tactics.approach import with_maneuver_named
from passado.tactics.context import Context, TurnPlan
from passado.tactics.danger import RiskEstimate
from passado.wording import percent

_LIKELY = 0.6
_WORTH_CASTING = 0.15
"""The least that an attacking spell must promise, where 1 is a foe put out of the fight."""
_GOOD_WITH_A_WEAPON = 12
_NEAREST = 4
_WORTH = {"sleep": 1.0, "daze": 0.8, "panic": 0.7, "blindness": 0.7, "stun": 0.4}
_WORTH |= {"mental stun": 0.4, "frighten": 0.3, "trip": 0.3, "charm": 1.2}


def use_magic(context: Context) -> TurnPlan | None:
    """Returns a plan to cast a spell, go on with one, or attack with one; or None."""
    game, me = context.game, context.me
    if not (spells := [spell for spell in spells_of(me.sheet) if spell.played]):
        return None
    if (found := under_way(game, me)) and context.maneuver(CONCENTRATE.id):
        plan = found[1]
        if plan.held or any(not subject.out or plan.spell.row.heals for subject in plan.subjects):
            words = f"go on casting {plan.spell.name}"
            return TurnPlan(
                commands=(Cast(spell=plan.spell.name),), words=words, reason="it is begun"
            )
    if me.has(CHARGED):
        return _throw(context)
    if not context.maneuver(CONCENTRATE.id) or why_not_now(game, me, None):
        return None
    if healing := _heal(context, [spell for spell in spells if spell.row.heals]):
        return healing
    armed = any(
        mode.skill >= _GOOD_WITH_A_WEAPON for w, mode in ready_modes(game, me) if not w.natural
    )
    if not context.foes or (context.threats and armed):
        return None
    best = max(_attacks(context, spells), key=lambda plan: plan.worth, default=None)
    if best and best.worth >= 1:
        return best
    return _protect(context, spells) or (best if best and best.worth >= _WORTH_CASTING else None)


def _throw(context: Context) -> TurnPlan | None:
    weapon = CONJURED.of(context.me)
    if weapon is None or weapon.modes[0].melee or not context.foes:
        return None
    danger = RiskEstimate(context)
    if plan := missiles.use_power(context, danger):
        return plan
    moves = not (context.threats or context.turn.path or weapon.modes[0].jet)
    plan = routes.find_a_shot(context) if moves else None
    return with_maneuver_named(context, plan) if plan else None


def _planned(context: Context, cast: Cast, *, sparing: bool = True) -> Plan | None:
    """Returns a casting's plan if it is allowed. A sparing caster keeps a third of its FP."""
    plan, me = cast.plan(context.game), context.me
    if plan.refusal:
        return None
    kept = -(-me.sheet.fp // 3) if sparing else 2
    return (
        plan
        if pools(me).get("fp", kept) - (plan.payment or {}).get("fp", 0) >= min(kept, me.fp)
        else None
    )


def _turn(cast: Cast, plan: Plan, reason: str, worth: float = 0) -> TurnPlan:
    chance = "" if plan.area else f", {percent(plan.chance())} to work"
    foe = plan.subject if plan.subject and plan.subject.side != plan.caster.side else None
    return TurnPlan(
        commands=(cast.but(energy=plan.energy),),
        words=f"cast {plan.spell.name}{aim_words(plan)}{chance}",
        reason=reason,
        foe=foe.id if foe else None,
        worth=worth,
    )


def _heal(context: Context, spells: list[Spell]) -> TurnPlan | None:
    me, everyone = context.me, context.game.state.figures.values()
    own = (f for f in everyone if f.side == me.side and not (f.has(Out.DEAD) or f.fled))
    # With a foe upon it, it stops fighting only for one who is reeling.
    hurt = (f for f in own if 2 * f.hp <= f.sheet.hp and not (f.out and f.hp > 0))
    hurt = (f for f in hurt if 3 * f.hp < f.sheet.hp or not context.threats)
    for patient in sorted(hurt, key=lambda f: (f.out, f.hp, context.yards_to(f))) if spells else ():
        reason = f"{patient.name} is badly hurt"
        if plan := _healing(context, spells, patient, reason):
            return plan
        if not (context.threats or context.turn.path) and context.open_to(MOVE):
            for at in sorted(patient.hex.within(1), key=me.hex.distance)[:2]:
                there = context.after(move := Move(waypoints=(at,)))
                if there and _healing(there, spells, patient, reason):
                    plan = TurnPlan(commands=(move,), words=f"go to {patient.name}", reason=reason)
                    return with_maneuver_named(context, plan)
    return None


def _healing(context: Context, spells: list[Spell], patient: Figure, why: str) -> TurnPlan | None:
    plans = []
    for spell in spells:
        whole = Cast(spell=spell.name, subject=patient.id)
        for energy in range(whole.plan(context.game).energy, 0, -1):
            cast = whole.but(energy=energy)
            if (plan := _planned(context, cast, sparing=False)) and plan.chance() >= _LIKELY:
                plans.append(
                    _turn(cast, plan, why, float(plan.chance()) * energy * spell.row.heals)
                )
                break
    best = max(plans, key=lambda plan: plan.worth, default=None)
    return replace(best, worth=1) if best else None


def _protect(context: Context, spells: list[Spell]) -> TurnPlan | None:
    """Returns a plan for one Shield or Armor, while there is time for it."""
    if context.me.has(RUNNING) or context.threats:
        return None
    for spell in spells:
        if spell.row.each_level.keys() & {"db", "dr"}:
            cast = Cast(spell=spell.name, energy=2 * spell.cost.step)
            if (plan := _planned(context, cast)) and plan.chance() >= _LIKELY and plan.seconds == 1:
                return _turn(cast, plan, "before the foe is upon it")
    return None


def _time_left(context: Context) -> int:
    """Returns the seconds that it can hope to cast for before a foe is upon it."""
    able = (foe for foe in context.foes if not incapacity(foe))
    return min((1 + context.yards_to(f) // max(1, f.sheet.move) for f in able), default=3)


def _attacks(context: Context, spells: list[Spell]) -> Iterator[TurnPlan]:
    able = [foe for foe in context.foes if not incapacity(foe)][:_NEAREST]
    for spell in spells:
        row = spell.row
        if spell.spell_class is SpellClass.MISSILE:
            yield from _missile(context, spell)
        elif spell.spell_class is not SpellClass.MELEE:
            worth = _WORTH.get(row.affliction or row.does or row.grants or "", 0)
            for foe in able if worth else ():
                yield from _disabling(context, spell, foe, worth)


def _disabling(context: Context, spell: Spell, foe: Figure, worth: float) -> Iterator[TurnPlan]:
    radii = range(spell.row.least_radius, spell.row.least_radius + 2)
    for energy in [*map(spell.energy_for, radii)] if spell.covers_ground else [None]:
        cast = Cast(spell=spell.name, subject=foe.id, energy=energy)
        plan = _planned(context, cast)
        if plan is None or any(f.side == context.me.side for f in plan.subjects):
            continue
        fresh = (f for f in plan.subjects if not (incapacity(f) or f.has(spell.row.affliction)))
        caught = float(sum(map(plan.chance, fresh)))
        # Each second past its time risks the whole casting.
        pace = 0.85 ** (plan.seconds - 1) * 0.8 ** max(0, plan.seconds - _time_left(context))
        reason = "it catches a crowd" if len(plan.subjects) > 1 else "to take a foe out"
        yield _turn(cast, plan, reason, worth * caught * pace)


def _missile(context: Context, spell: Spell) -> Iterator[TurnPlan]:
    game, me = context.game, context.me
    foe = next((f for f in context.foes[:_NEAREST] if can_aim_at(game, me, f)), None)
    if foe is None or (spell.row.attack and spell.row.attack.explosive and context.friends):
        return
    second = Cast(spell=spell.name).plan(game).each_second
    most = second * max(1, min(2, _time_left(context) - 1))
    for energy in range(most, 0, -spell.cost.step):
        cast = Cast(spell=spell.name, energy=energy)
        if plan := _planned(context, cast):
            mode = conjured_weapon(me.sheet, spell, energy).modes[0]
            yards = context.yards_to(foe)
            if mode.damage and yards <= (mode.missile.max_range or yards):
                dice, dr = (
                    mode.damage.dice,
                    context.edition.dr(game, foe, context.edition.torso.part),
                )
                harm = max(0, (dice.lowest + dice.highest) / 2 - dr) / foe.sheet.hp
                # The foe will have closed some of the range by the throw.
                hits = chance_of(mode.skill + context.edition.range_modifier(max(2, yards // 2)))
                worth = min(1, harm) * float(plan.chance() * hits) * 0.85**plan.seconds
                yield _turn(cast, plan, f"to throw at {foe.name}", min(worth, 0.99))
            return
