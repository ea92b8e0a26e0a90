"""Applying a hit: the critical hit tables, and the damage roll."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from typing import Literal

from passado.combat.attacks.attack_modifiers import attack_damage
from passado.combat.attacks.critical_misses import stick_in_wound
from passado.combat.attacks.damage import (
    as_dealt,
    from_front,
    left_to_the_gm,
    possible_hits,
    possible_rows,
    roll_hit,
)
from passado.combat.attacks.jousting import snap_lance
from passado.combat.base.attack_types import HEAD, AttackResult, Hit, Location, Strike, Wound
from passado.combat.base.edition import EDITION
from passado.combat.base.injury_types import PossibleInjury
from passado.combat.body.held_items import drop_held, held
from passado.combat.body.limbs_at_risk import arm_instead
from passado.combat.planning.reach import comes_from
from passado.combat.status.put_out import put_out
from passado.conditions.crippled import crippling_at
from passado.conditions.critical_results import DAZED
from passado.conditions.modifiers import NAMED, has_named
from passado.dice import THREE_DICE
from passado.editions.third.damage import LIMBS, resistance
from passado.editions.third.injury import (
    cripple_and_stun,
    injure,
    knock_out,
    stun_without_roll,
)
from passado.editions.third.readiness import unready_on_fall
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.model.figure import Out
from passado.model.sheet import Part
from passado.records import record
from passado.wording import signed

Special = Literal["kills", "knocks out", "stuns", "numbs", "cripples", "disarms", "dazes"]


@record
class ThirdCritical:
    text: str = "no more than a sure hit"
    times: int = 1
    ignores_armor: bool = False
    special: Special | None = None
    mark: str = ""
    """The permanent condition that it leaves, such as "scarred"."""
    penalty: int = 0
    """The attack penalty of that condition."""
    graze: int = 0
    """The HP that it takes in place of its damage."""


_TRIPLE = ThirdCritical("triple damage", times=3)
_KNOCKOUT = ThirdCritical("a knockout", special="knocks out")
_STUNNING = ThirdCritical("a stunning blow", special="stuns")
_DISARMING = ThirdCritical("the victim drops a weapon", special="disarms")
_BODY = {
    (3, 18): _KNOCKOUT,
    (4, 13): ThirdCritical("it bypasses all armor", ignores_armor=True),
    (5, 17): _TRIPLE,
    (6, 16): ThirdCritical("double damage", times=2),
    (7,): _STUNNING,
    (8, 12): ThirdCritical("the limb is useless for six seconds", special="numbs"),
    (14,): ThirdCritical("the limb is crippled", special="cripples"),
    (15,): _DISARMING,
}
_HEAD = {
    (3,): ThirdCritical("a killing blow", special="kills"),
    (4, 5): _KNOCKOUT,
    (6,): ThirdCritical("it takes both eyes", special="stuns", mark="blinded", penalty=-10),
    (7,): ThirdCritical("it takes an eye", special="stuns", mark="blind in one eye", penalty=-2),
    (8,): ThirdCritical("the victim can only defend next turn", special="dazes"),
    (12,): ThirdCritical("a scarring graze", mark="scarred", graze=1),
    (13,): ThirdCritical("a scarring graze", mark="scarred", graze=2),
    (14,): _DISARMING,
    (15, 16, 17, 18): _STUNNING,
}
_NUMB_SECONDS = 6


def _adjusted_row(critical: ThirdCritical, part: Part, kind: str) -> ThirdCritical:
    """Returns a row of the critical table as it reads for the part hit and the type of damage."""
    if critical is _KNOCKOUT and part in LIMBS:
        return _TRIPLE
    if critical.special in ("numbs", "cripples") and part not in LIMBS:
        return ThirdCritical()
    if critical.graze and kind not in ("cut", "imp"):
        return ThirdCritical("a deafening blow", mark="deafened")
    return critical


@lru_cache(maxsize=1024)
def _row(part: Part, kind: str, total: int) -> ThirdCritical:
    rows = (_HEAD if part in HEAD else _BODY).items()
    return _adjusted_row(
        next((row for totals, row in rows if total in totals), ThirdCritical()), part, kind
    )


def _critical(
    game: Game, strike: Strike, location: Location, kind: str
) -> Procedure[ThirdCritical]:
    title = "Critical head blow" if location.part in HEAD else "Critical hit"
    row = partial(_row, location.part, kind)
    question = Roll(key="critical", figure=strike.attacker, title=title, dice=THREE_DICE, reads=row)
    roll = yield from game.roll(question)
    critical = row(roll.total)
    game.note(f"{title}: {critical.text}.", strike.attacker, roll)
    return critical


def apply_hit(game: Game, outcome: AttackResult) -> Procedure[Wound]:
    strike, critical, wound = outcome.strike, ThirdCritical(), Wound()
    damage = attack_damage(game, strike)
    if damage is None:
        left_to_the_gm(game, strike)
        return Wound()
    location = yield from arm_instead(game, outcome)
    if outcome.critical:
        critical = yield from _critical(game, strike, location, damage.type)
    if critical.graze:
        yield from injure(game, strike.defender, critical.graze)
    elif critical.special != "kills":
        hit = yield from roll_hit(game, strike.attacker, strike.defender, damage, location)
        hit = _delivered(game, strike, critical, hit, front=from_front(game, strike))
        wound = yield from EDITION.of(game).wound(game, hit)
        stick_in_wound(game, strike, wound.injury)
        snap_lance(game, strike, hit)
    with unready_on_fall(game, strike.defender):
        yield from _apply_special_effect(game, strike.defender, location, critical)
    return wound


def injuries(game: Game, outcome: AttackResult) -> Iterator[PossibleInjury]:
    strike, sure = outcome.strike, Fraction(1)
    damage, victim, aimed = attack_damage(game, strike), game[strike.defender], strike.location
    if damage is None or aimed is None:
        yield PossibleInjury(0, False, sure)
        return
    front, row = from_front(game, strike), partial(_row, aimed.part, damage.type)
    for critical, share in (
        possible_rows(row) if outcome.critical else {ThirdCritical(): sure}
    ).items():
        if critical.graze or critical.special == "kills":
            yield PossibleInjury(critical.graze, False, share)
            continue
        for hit, chance in possible_hits(victim.id, damage, aimed):
            delivered = _delivered(game, strike, critical, hit, front=front)
            body = resistance(game, delivered)
            injury = 0 if damage.type == "fat" else body.injury(delivered.basic)
            yield PossibleInjury(injury, delivered.basic > body.dr, share * chance)


def _delivered(
    game: Game, strike: Strike, critical: ThirdCritical, hit: Hit, *, front: bool
) -> Hit:
    hit = hit.but(
        basic=hit.basic * critical.times,
        why=f" × {critical.times}" if critical.times > 1 else "",
        origin=comes_from(game.state, strike),
        from_front=front,
        armor="none" if critical.ignores_armor else "whole",
    )
    return as_dealt(strike, hit)


def _apply_special_effect(
    game: Game, victim: str, location: Location, critical: ThirdCritical
) -> Procedure[None]:
    figure = game[victim]
    if figure.has(Out.DEAD):
        return
    if critical.mark and not has_named(figure, critical.mark):
        mark = NAMED.make({"attack": critical.penalty}, label=critical.mark)
        game.add_effect(victim, mark, stack=True)
        working = f"{signed(critical.penalty)} to attack" if critical.penalty else ""
        game.note(f"{figure.name} is {critical.mark}.", victim, working=working, kind="condition")
    match critical.special:
        case "kills":
            game.note(f"{figure.name} is killed outright.", victim, kind="condition")
            put_out(game, victim, Out.DEAD)
        case "knocks out":
            knock_out(game, victim)
        case "stuns":
            stun_without_roll(game, victim, "the blow")
        case "numbs" | "cripples":
            earlier = crippling_at(figure, location)
            if earlier is None or earlier.ends:
                yield from cripple_and_stun(
                    game, victim, location, _NUMB_SECONDS if critical.special == "numbs" else 0
                )
        case "disarms":
            armed = zip(figure.grips, held(figure), strict=True)
            drop_held(game, victim, [grip.hand for grip, w in armed if not w.is_shield][:1])
        case "dazes" if not figure.out:
            game.add_effect(victim, DAZED.make({}, ends=figure.through_next_turn()))
