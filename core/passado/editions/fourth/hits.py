"""Applying a hit: the critical hit tables, the damage roll, and harm to the striker."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Literal

from passado.combat.attacks.attack_modifiers import attack_damage
from passado.combat.attacks.critical_misses import stick_in_wound
from passado.combat.attacks.damage import (
    as_dealt,
    count_ways,
    damage_dealt,
    from_front,
    left_to_the_gm,
    minimum_damage,
    roll_hit,
)
from passado.combat.attacks.jousting import snap_lance
from passado.combat.base.attack_types import HEAD, AttackResult, Hit, Location, Strike, Wound
from passado.combat.base.edition import EDITION
from passado.combat.base.injury_types import PossibleInjury
from passado.combat.body.held_items import drop_held
from passado.combat.body.hit_locations import find, matching_location
from passado.combat.body.limbs_at_risk import arm_instead, striking_part
from passado.combat.planning.reach import comes_from, true_arc
from passado.conditions.critical_results import DAZED, DEAFENED, SCARRED
from passado.dice import THREE_DICE, Dice
from passado.editions.fourth.damage import protection, resistance, spares_brain
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.geometry import Arc
from passado.model.sheet import Damage, Part
from passado.records import record

CHINKS = "chinks"


@record
class FourthCritical:
    text: str = "normal damage"
    times: int = 1
    maximum: bool = False
    armor: Literal["whole", "half", "half up", "none"] = "whole"
    major: bool = False
    special: Literal["numbing", "eye", "dazes", "marks", "disarms", "drops one"] | None = None


_TRIPLE = FourthCritical("triple damage", times=3)
_DOUBLE = FourthCritical("double damage", times=2)
_MAXIMUM = FourthCritical("maximum damage", maximum=True)
_STUNNING = FourthCritical("half DR, and a major wound", armor="half up", major=True)
_BODY = {
    (3, 18): _TRIPLE,
    (4, 17): FourthCritical("half DR", armor="half"),
    (5, 16): _DOUBLE,
    (6, 15): _MAXIMUM,
    (7, 13, 14): FourthCritical("a major wound, if anything gets through", major=True),
    (8,): FourthCritical("a numbing blow", special="numbing"),
    (12,): FourthCritical("the victim lets go of everything", special="disarms"),
}
_HEAD = {
    (3,): FourthCritical("maximum damage, and no DR", maximum=True, armor="none"),
    (4, 5): _STUNNING,
    (6, 7): FourthCritical("it finds an eye", special="eye"),
    (8,): FourthCritical("the victim loses the next turn", special="dazes"),
    (12, 13): FourthCritical("it deafens or scars", special="marks"),
    (14,): FourthCritical("the victim drops a weapon", special="drops one"),
    (15,): _MAXIMUM,
    (16,): _DOUBLE,
    (17,): FourthCritical("half DR", armor="half up"),
    (18,): _TRIPLE,
}


def can_hit_eye(game: Game, strike: Strike) -> bool:
    return true_arc(game.state, strike) is not Arc.BACK


def _is_head_blow(strike: Strike, location: Location) -> bool:
    damage = strike.mode.damage
    return location.part in HEAD and not (damage and spares_brain(location.part, damage.type))


def _row(game: Game, strike: Strike, location: Location, total: int) -> FourthCritical:
    table, total = _HEAD if _is_head_blow(strike, location) else _BODY, min(max(total, 3), 18)
    critical = next((row for totals, row in table.items() if total in totals), FourthCritical())
    return _STUNNING if critical.special == "eye" and not can_hit_eye(game, strike) else critical


def _critical(game: Game, strike: Strike, location: Location) -> Procedure[FourthCritical]:
    title = "Critical head blow" if _is_head_blow(strike, location) else "Critical hit"
    roll = yield from game.roll(
        Roll(key="critical", figure=strike.attacker, title=title, dice=THREE_DICE)
    )
    critical = _row(game, strike, location, roll.total)
    game.note(f"{title}: {critical.text}.", strike.attacker, roll)
    return critical


def _location_after_critical(
    game: Game, victim: str, critical: FourthCritical, location: Location
) -> Location:
    eye = find(game, game[victim], Part.EYE) if critical.special == "eye" else location
    return eye if matching_location(game, game[victim], eye).part is Part.EYE else location


def _maximum_hit(victim: str, damage: Damage, location: Location) -> Hit:
    basic = max(minimum_damage(damage), damage.dice.highest)
    return Hit(victim=victim, basic=basic, damage=damage, location=location)


def _delivered(
    game: Game, strike: Strike, critical: FourthCritical, hit: Hit, *, front: bool
) -> Hit:
    return hit.but(
        basic=hit.basic * critical.times,
        why=f" × {critical.times}" if critical.times > 1 else "",
        origin=comes_from(game.state, strike),
        from_front=front,
        armor=critical.armor,
        chinks=CHINKS in strike.options and not strike.strayed and hit.location == strike.location,
        major=critical.major,
        numbing=critical.special == "numbing",
    )


def apply_hit(game: Game, outcome: AttackResult) -> Procedure[Wound]:
    strike = outcome.strike
    damage, victim = attack_damage(game, strike), strike.defender
    if damage is None:
        left_to_the_gm(game, strike)
        return Wound()
    location = yield from arm_instead(game, outcome)
    critical = (
        (yield from _critical(game, strike, location)) if outcome.critical else FourthCritical()
    )
    location = _location_after_critical(game, victim, critical, location)
    if critical.maximum:
        hit = _maximum_hit(victim, damage, location)
    else:
        hit = yield from roll_hit(game, strike.attacker, victim, damage, location)
    hit = _delivered(game, strike, critical, hit, front=from_front(game, strike))
    wound = yield from EDITION.of(game).wound(game, as_dealt(strike, hit))
    _apply_special_effect(game, hit, critical, wound.injury)
    stick_in_wound(game, strike, wound.injury)
    snap_lance(game, strike, hit)
    if strike.bare and damage.type == "cr" and not (strike.mode.aura or strike.mode.jet):
        yield from _hurt_striking_limb(game, strike, hit)
    return wound


def injuries(game: Game, outcome: AttackResult) -> Iterator[PossibleInjury]:
    strike, sure = outcome.strike, Fraction(1)
    damage, victim, aimed = attack_damage(game, strike), game[strike.defender], strike.location
    if damage is None or aimed is None:
        yield PossibleInjury(0, False, sure)
        return
    front, row = from_front(game, strike), partial(_row, game, strike, aimed)
    rows = count_ways(THREE_DICE, row) if outcome.critical else {FourthCritical(): 1}
    rolls = count_ways(damage.dice, partial(max, minimum_damage(damage)))
    lost: Counter[tuple[int, bool]] = Counter()
    for critical, weight in rows.items():
        worst = _maximum_hit(
            victim.id, damage, _location_after_critical(game, victim.id, critical, aimed)
        )
        delivered = as_dealt(strike, _delivered(game, strike, critical, worst, front=front))
        body = resistance(game, delivered)
        totals = {worst.basic: rolls.total()} if critical.maximum else rolls
        for basic, ways in totals.items():
            dealt = damage_dealt(strike, damage, basic * critical.times)
            lost[0 if damage.type == "fat" else body.injury(dealt), dealt > body.dr] += (
                weight * ways
            )
    whole = lost.total()
    yield from (PossibleInjury(*result, Fraction(ways, whole)) for result, ways in lost.items())


def _apply_special_effect(game: Game, hit: Hit, critical: FourthCritical, injury: int) -> None:
    figure = game[hit.victim]
    if critical.special == "disarms":
        drop_held(game, figure.id)
    elif critical.special == "drops one" and figure.grips:
        drop_held(game, figure.id, [figure.grips[0].hand])
    elif critical.special == "dazes" and not figure.out:
        game.add_effect(figure.id, DAZED.make({}, ends=figure.through_next_turn()))
    elif critical.special == "marks" and injury:
        mark = DEAFENED if hit.damage.type == "cr" else SCARRED
        game.add_effect(figure.id, mark.make({}))
        game.note(f"{figure.name} is {mark.label}.", figure.id, kind="condition")


def _hurt_striking_limb(game: Game, strike: Strike, hit: Hit) -> Procedure[None]:
    """Hurts a bare limb that has struck hard armor."""
    victim, struck = game[hit.victim], hit.location
    dr = sum(
        protection(
            game,
            victim,
            struck.part,
            "cr",
            from_front=hit.from_front,
            own=struck.own,
            side=struck.side,
        )
    )
    returned = min(hit.basic // 5, dr) if dr >= 3 else 0
    if returned:
        striker = game[strike.attacker]
        part = striking_part(game, striker, strike.weapon)
        game.note(f"{striker.name} jars a {part.part} on the armor.", striker.id)
        damage = Damage(dice=Dice(0, returned), type="cr")
        yield from EDITION.of(game).wound(
            game, Hit(victim=striker.id, basic=returned, damage=damage, location=part)
        )
