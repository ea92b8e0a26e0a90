"""A chosen blow as a command, and in words."""

from passado.combat.attack import RANDOM, Attack
from passado.combat.attacks.attack_modifiers import attack_options
from passado.combat.attacks.spreads import area_of
from passado.combat.base.attack_types import Strike
from passado.combat.base.maneuver import ATTACK, Pace
from passado.combat.planning.reach import true_arc
from passado.geometry import Arc
from passado.model.sheet import Part
from passado.tactics.attack_value import chance_to_land
from passado.tactics.choose_attack import AttackCandidate
from passado.tactics.context import TurnPlan
from passado.wording import counted


def plan_of(blow: AttackCandidate) -> TurnPlan:
    strike, there = blow.strike, blow.there
    location, maneuver = strike.location, strike.maneuver
    options = {key: level for key, level in strike.options.items() if key not in strike.inherited}
    command = Attack(
        foe=strike.defender,
        maneuver=maneuver.id,
        weapon=strike.weapon.id,
        mode=strike.weapon.modes.index(strike.mode),
        location=location.id if location else RANDOM,
        options=options,
        at=strike.at if strike.mode.spread else None,
    )
    words = f"{_verb(strike)} {there[strike.defender].name}"
    if location and location.part is not Part.TORSO:
        words += f"’s {location.name}"
    offered = attack_options(there, strike) if options else ()
    labels = [option.label.lower() for option in offered if option.id in options]
    if maneuver.id != ATTACK.id and not (strike.feint and len(maneuver.blows) == 1):
        labels.insert(0, ": ".join(filter(None, [maneuver.name, maneuver.variant.lower()])))
    words += f" ({'; '.join(labels)})" if labels else ""
    if blow.moves:
        words = f"{'step up' if maneuver.pace is Pace.STEP else 'charge'} and {words}"
    return TurnPlan(
        commands=(command,),
        words=words,
        reason=_reason(blow),
        foe=strike.defender,
        worth=blow.worth,
        strike=strike,
        lands=chance_to_land(blow.attack, blow.score),
    )


def _verb(strike: Strike) -> str:
    weapon, mode = strike.weapon, strike.mode
    if strike.feint:
        return "feint at"
    if not mode.melee and weapon.natural:
        return f"use the {weapon.noun} on"
    if not mode.melee:
        return f"throw the {weapon.noun} at" if mode.missile.thrown else "shoot at"
    if weapon.natural:
        return weapon.id if weapon.id in ("punch", "kick", "bite") else "strike"
    return "bash" if weapon.is_shield else "swing at" if mode.swung else "thrust at"


def _reason(blow: AttackCandidate) -> str:
    strike = blow.strike
    if strike.feint:
        return "the defense is too good for a plain blow"
    if strike.mode.spread and (area := area_of(blow.there, strike)):
        caught = [victim for victim in area.victims(blow.there.state) if not victim.out]
        return f"it catches {counted(len(caught), 'foe')}"
    if blow.defense is None and not strike.at:
        return "no defense is possible"
    if strike.mode.melee and (arc := true_arc(blow.there.state, strike)) is not Arc.FRONT:
        return "from behind" if arc is Arc.BACK else "from the side"
    if not strike.maneuver.keeps_defenses:
        return "worth the risk"
    if strike.location and strike.location.part is not Part.TORSO:
        return "the weakest spot"
    return "the best blow in reach" if strike.mode.melee else "the best shot"
