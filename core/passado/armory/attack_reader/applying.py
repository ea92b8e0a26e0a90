"""Puts facts on an attack. Each function returns None if they make no sense for it."""

from passado.armory.attack_reader.facts import Facts, picked
from passado.model.attack_effects import (
    STUN,
    Affliction,
    Binding,
    Dose,
    Drain,
    Limits,
    Spread,
)
from passado.model.damage_kinds import with_kinds
from passado.model.sheet import AttackEffect, Damage, Missile, Mode

_OF_DAMAGE = ("ignores_dr", "knockback", "wounds", "blunt_trauma")
_OF_A_DOSE = tuple(Dose.model_fields)
_OF_AN_AFFLICTION = ("afflicts", "kinds", "penalties", "side_effect")
_OF_A_DURATION = ("seconds", "unit", "fixed_duration", "recovery")
_OF_A_MODE = (
    "jet",
    "aura",
    "malediction",
    "blockable",
    "grapples",
    "worries_freely",
    "as_weapon",
    "on_death",
    "charges",
)
_INTERNAL = ("tox", "fat")
_FIXED_MARGIN = 3
"""The margin that a Fixed Duration stands for."""


def applied(mode: Mode, facts: Facts) -> Mode | None:
    shaped = _with_shape(mode.but(**picked(facts, *_OF_A_MODE)), facts)
    if shaped is None:
        return None
    mode = shaped
    if limits := picked(facts, *Limits.model_fields):
        mode = mode.but(limits=(mode.limits or Limits()).but(**limits))
    if mode.on_death and mode.damage:
        mode = mode.but(
            damage=mode.damage.but(explosive=True),
            reach=(),
            parry=None,
            missile=Missile(max_range=1),
        )
    if facts.get("no_parry"):
        mode = mode.but(parry=None)
    if facts.get("malediction") and "reach" not in facts:
        mode = mode.but(reach=(), parry=None)
    if mode.malediction and mode.damage:
        mode = mode.but(damage=mode.damage.but(ignores_dr=True))
    if not _is_possible(mode, facts):
        return None
    if "binding" in facts:
        return _with_effect(mode, _binding(mode, facts))
    if picked(facts, "drain", "heals", "heals_per", "heals_fp"):
        return _with_drain(mode, facts)
    if picked(facts, *_OF_AN_AFFLICTION) or _is_other_damage(mode, facts):
        return _restated(mode, facts) or _with_effect(mode, _effect(mode, facts))
    return _amended(mode, facts)


def _is_possible(mode: Mode, facts: Facts) -> bool:
    """Returns whether the rules can play an attack that has all these things together."""
    damages = (mode.damage, *(effect.damage for effect in mode.effects))
    types = [damage.type for damage in damages if damage]
    lasting = facts.get("onset") or facts.get("cycles", 1) > 1
    return not (
        (mode.grapples and not mode.melee)
        or (mode.malediction and mode.melee)
        or ("dice" not in facts and "type" in facts and facts["type"] not in types)
        or (facts.get("involuntary") and not mode.on_death)
        or (mode.on_death and (mode.spread or not mode.explodes))
        or (facts.get("persistent") and (mode.aura or mode.malediction or not mode.spread))
        or (mode.charges and not mode.melee)
        or (mode.aura and (_has_cost(mode) or not (mode.melee or mode.spread)))
        or (lasting and facts.get("on_success") == "half")
    )


def _has_cost(mode: Mode) -> bool:
    return mode.limits is not None and mode.limits.but(only="") != Limits()


def _with_shape(mode: Mode, facts: Facts) -> Mode | None:
    spread, missile = mode.spread, mode.missile
    if "shape" in facts:
        spread = Spread(shape=facts["shape"], yards=facts["yards"])
    if "cone_of" in facts and not (spread and spread.shape == "cone"):
        # Beside a longer range, the figure can only be a width.
        if (missile.max_range or 0) <= facts["cone_of"]:
            return None
        spread = Spread(shape="cone", yards=facts["cone_of"])
    if facts.get("emanation") or (mode.aura and spread):
        if spread is None or spread.shape == "cone":
            return None
        spread = spread.but(shape="emanation")
    if spread is None:
        return mode
    if spread.shape == "emanation":
        missile = Missile()
    elif (length := facts.get("length") or max(mode.reach, default=0)) > 1:
        missile = missile.but(max_range=length)
    if spread.shape != "emanation" and not missile.max_range:
        return None
    spread = spread.but(**picked(facts, "selective", "persistent"))
    return mode.but(spread=spread, missile=missile, reach=(), parry=None)


def _is_other_damage(mode: Mode, facts: Facts) -> bool:
    """Returns whether the facts have dice, and these do not just repeat the attack's own."""
    own = mode.damage
    same = own and facts.get("dice") == own.dice and facts.get("type", own.type) == own.type
    return "dice" in facts and ("delivery" in facts or not same)


def _binding(mode: Mode, facts: Facts) -> AttackEffect:
    st = facts["binding"]
    dr = 0 if facts.get("bare") else st // 3
    binding = Binding(st=st, dr=dr, **picked(facts, "layers", "breakable"))
    return AttackEffect(delivery="linked" if mode.damage else "direct", binding=binding)


def _with_drain(mode: Mode, facts: Facts) -> Mode | None:
    earlier = next((effect.drain for effect in mode.effects if effect.drain), None)
    if not mode.melee or not (earlier or "drain" in facts):
        return None
    drain = earlier or Drain()
    drain = drain.but(hp=facts.get("drain", drain.hp), **picked(facts, "heals_per", "heals_fp"))
    if heals := facts.get("heals"):
        if drain.hp % heals:
            return None
        drain = drain.but(heals_per=drain.hp // heals)
    if facts.get("needs_wound"):
        drain = drain.but(needs_hold=False)
    delivery = "follow-up" if mode.damage else "direct"
    effect = AttackEffect(delivery=delivery, drain=drain, while_held=True)
    return _with_effect(mode.but(grapples=mode.grapples or not mode.damage), effect)


def _affliction(facts: Facts) -> Affliction:
    kinds, penalties = facts.get("kinds", ()), facts.get("penalties", ())
    # Words that are not an Affliction's own give the whole roll, with nothing to add for DR.
    armored = facts.get("afflicts") and not facts.get("ignores_dr")
    affliction = Affliction(
        kinds=kinds or (() if penalties else (STUN,)),
        penalties=penalties,
        divisor=facts.get("divisor", 1) if armored else None,
        **picked(facts, "seconds", "unit", "recovery"),
    )
    if facts.get("fixed_duration"):
        return affliction.but(seconds=_FIXED_MARGIN * affliction.unit)
    return affliction


def _effect(mode: Mode, facts: Facts) -> AttackEffect | None:
    damage, affliction = None, None
    dose = Dose(**picked(facts, *_OF_A_DOSE))
    if "dice" in facts:
        bare = "delivery" not in facts and "resisted_by" in facts and not mode.damage
        kind = facts.get("type") or ("tox" if facts.get("poison") else None)
        if kind is None or bare:
            return None
        marks = picked(facts, "divisor", *_OF_DAMAGE)
        damage = Damage(dice=facts["dice"], type=kind, kinds=facts.get("made_of", ()), **marks)
    if picked(facts, *_OF_AN_AFFLICTION):
        affliction = _affliction(facts)
        if facts.get("side_effect") or facts.get("afflicts"):
            dose = dose.but(resisted_by=dose.resisted_by or "HT")
        timed = STUN in affliction.kinds and "unit" in facts and not facts.get("afflicts")
        if not dose.resisted_by or dose.onset or dose.cycles > 1 or timed:
            return None
    elif picked(facts, *_OF_A_DURATION):
        return None
    effect = AttackEffect(damage=damage, affliction=affliction, dose=dose)
    if facts.get("while_held"):
        same = next((each for each in mode.effects if damage and each.damage == damage), None)
        held = same or effect.but(delivery="linked")
        return held.but(while_held=True) if mode.grapples else None
    return _delivered(mode, facts, effect)


def _delivered(mode: Mode, facts: Facts, effect: AttackEffect) -> AttackEffect | None:
    if effect.dose.on_success != "none" and not effect.dose.resisted_by:
        return None
    if mode.damage is None:
        # With no damage of its own, nothing can carry a follow-up or cause a side effect.
        carried = facts.get("side_effect") or facts.get("delivery") == "follow-up"
        return None if carried or effect.damage else effect
    if facts.get("side_effect"):
        return effect.but(delivery="side effect")
    if delivery := facts.get("delivery"):
        return effect.but(delivery=delivery)
    toxic = facts.get("poison") or (effect.damage and effect.damage.type == "tox")
    if facts.get("needs_wound") or (toxic and mode.damage.type not in _INTERNAL):
        return effect.but(delivery="follow-up")
    return None if effect.damage else effect.but(delivery="linked")


def _is_repeated(old: AttackEffect, new: AttackEffect) -> bool:
    same_damage = old.damage and (old.damage, old.delivery) == (new.damage, new.delivery)
    return bool(same_damage or (old.drain and new.drain) or (old.binding and new.binding))


def _restated(mode: Mode, facts: Facts) -> Mode | None:
    """Returns the mode with more details of an affliction that it has, if the facts are that."""
    for place, effect in enumerate(mode.effects):
        old, side_effect = effect.affliction, effect.delivery == "side effect"
        if old is None or "dice" in facts or side_effect != facts.get("side_effect", False):
            continue
        named = {*facts.get("kinds", ()), *facts.get("penalties", ())}
        if named <= {*old.kinds, *old.penalties} and not picked(facts, "onset", "cycles"):
            dose = effect.dose.but(**picked(facts, "agent", "resisted_by", "modifier"))
            new = effect.but(
                dose=dose, affliction=old.but(**picked(facts, "seconds", "unit", "recovery"))
            )
            return mode.but(effects=(*mode.effects[:place], new, *mode.effects[place + 1 :]))
    return None


def _with_effect(mode: Mode, effect: AttackEffect | None) -> Mode | None:
    """Returns the mode with one more effect, which takes the place of any that it repeats."""
    if effect is None:
        return None
    kept = (each for each in mode.effects if not _is_repeated(each, effect))
    return mode.but(effects=(*kept, effect))


def _amended(mode: Mode, facts: Facts) -> Mode | None:
    """Returns the mode with facts that add no effect, and so concern its damage or its latest."""
    if picked(facts, "delivery", "while_held", "needs_wound", *_OF_A_DURATION):
        return None
    dose, marks = picked(facts, *_OF_A_DOSE), picked(facts, *_OF_DAMAGE, "explosive", "fragments")
    if mode.damage:
        marks |= picked(facts, "divisor") if mode.damage.divisor == 1 else {}
        if mode.melee and (marks.get("explosive") or marks.get("fragments")):
            return None
        mode = mode.but(damage=with_kinds(mode.damage.but(**marks), facts.get("made_of", ())))
    elif marks:
        return None
    if not dose:
        return None if facts.get("poison") and not mode.effects else mode
    last = mode.effects[-1] if mode.effects and "dice" not in facts else None
    if last and last.delivery != "side effect":
        if not last.damage and dose.keys() - {"agent", "resisted_by", "modifier", "victims"}:
            return None
        return mode.but(effects=(*mode.effects[:-1], last.but(dose=last.dose.but(**dose))))
    # A blow of muscle is never resisted, so such words are about something that was not read.
    if (
        mode.damage is None
        or mode.damage.type in ("cut", "imp")
        or (mode.muscle_powered and mode.damage.type == "cr")
    ):
        return None
    own = (mode.dose or Dose()).but(**dose)
    return mode.but(dose=own) if own.resisted_by or own.on_success == "none" else None
