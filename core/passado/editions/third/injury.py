"""What injury does: shock, stun, crippling, knockout, knockback and death. And fatigue."""

from dataclasses import replace

from passado.combat.attacks.critical_misses import keep_footing
from passado.combat.attacks.damage import log_wound, lose_hp
from passado.combat.attacks.injury import assess
from passado.combat.base.attack_types import HEAD, Hit, Location, Wound
from passado.combat.base.hooks import INJURED, PAIN, WOUND_ROLLED
from passado.combat.base.injury_types import Dying, Injury, WoundRoll
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against
from passado.combat.body.body_types import anatomy
from passado.combat.body.hit_locations import matching_location
from passado.combat.movement.knockback import knock_back
from passado.combat.status.crippling import cripple
from passado.combat.status.death import check_death
from passado.combat.status.mooks import drop_if_beaten
from passado.combat.status.put_out import fall, put_out
from passado.conditions.faltered import roll_ht
from passado.conditions.shock import add_shock, log_shock
from passado.conditions.stunned import STUNNED, stun
from passado.editions.third import body
from passado.editions.third.damage import (
    BULLETS,
    LIMBS,
    WOUNDED,
    blinds,
    lost_to,
    reaches_brain,
    resistance,
)
from passado.editions.third.readiness import unready_on_fall
from passado.engine.game import Game, Procedure
from passado.geometry import Hex
from passado.model.events import PointsChanged
from passado.model.figure import Figure, Out
from passado.model.sheet import Damage, Part
from passado.wording import number

_DAMAGE_A_HEX = 8
_BETWEEN_DEATH_CHECKS = 5


def apply_damage(game: Game, hit: Hit) -> Procedure[Wound]:
    hit = replace(hit, location=matching_location(game, game[hit.victim], hit.location))
    before, kind = game[hit.victim], hit.damage.type
    assessed = assess(hit, resistance(game, hit))
    crippled = assessed.crippled or blinds(game, hit, assessed.penetrating)
    if kind == "fat":
        log_wound(game, hit, assessed.injury, assessed.rows, assessed.working, points="FP")
        tire(game, hit.victim, assessed.injury)
        return Wound(penetrating=assessed.penetrating)
    log_wound(game, hit, assessed.injury, assessed.rows, assessed.working)
    if hit.location.part in LIMBS and assessed.injury:
        _record_limb_injury(game, before, hit.location, assessed.injury)
    knocks = hit.knocks_back and kind in ("cr", "cut", *BULLETS)
    force = hit.past_cover * hit.damage.knockback
    hexes = force // _DAMAGE_A_HEX if knocks else 0
    with unready_on_fall(game, hit.victim):
        shock = yield from _take_injury(game, hit.victim, assessed.injury, hit.damage)
        if crippled:
            yield from cripple_and_stun(game, hit.victim, hit.location)
        knockout = yield from _knockout_check(game, hit, assessed.dr, assessed.injury)
        knockdown = yield from _major_wound_check(game, hit.victim, assessed.injury)
        if hexes and hit.origin:
            yield from _knockback(game, hit.victim, hit.origin, force)
    drop_if_beaten(game, hit.victim)
    major = crippled or 2 * assessed.injury > before.sheet.hp
    result = Wound(injury=assessed.injury, major=major, crippled=crippled, shock=shock)
    result = replace(result, penetrating=assessed.penetrating, knockback=hexes)
    return replace(result, knockdown=knockout or knockdown)


def injure(game: Game, figure_id: str, injury: int) -> Procedure[None]:
    before = game[figure_id]
    working = f"HP {number(before.hp)} → {number(before.hp - injury)}"
    game.note(
        f"{before.name} loses {injury} HP.",
        figure_id,
        working=working,
        kind="wound",
        for_npc=f"{before.name} is hurt.",
    )
    with unready_on_fall(game, figure_id):
        yield from _take_injury(game, figure_id, injury, None)
        yield from _major_wound_check(game, figure_id, injury)
    drop_if_beaten(game, figure_id)


def _knockback(game: Game, victim: str, origin: Hex, basic: int) -> Procedure[None]:
    working = f"{basic} damage ÷ {_DAMAGE_A_HEX}"
    collision = yield from knock_back(game, victim, origin, basic // _DAMAGE_A_HEX, working)
    if not game[victim].mount:
        yield from keep_footing(game, victim)
    if collision and collision.figure:
        yield from keep_footing(game, collision.figure)


def shove(game: Game, victim: str, origin: Hex, basic: int) -> Procedure[int]:
    if hexes := basic // _DAMAGE_A_HEX:
        with unready_on_fall(game, victim):
            yield from _knockback(game, victim, origin, basic)
    return hexes


def stun_without_roll(game: Game, figure_id: str, cause: str) -> None:
    """Stuns a figure with no roll, and logs it."""
    figure = game[figure_id]
    if not anatomy(game, figure).faints:
        return
    if not figure.out and not figure.has(STUNNED):
        game.note(f"{figure.name} is stunned by {cause}.", figure_id, kind="condition")
    stun(game, figure_id, "HT")


def knock_out(game: Game, figure_id: str, working: str = "") -> None:
    if not anatomy(game, game[figure_id]).faints:
        return
    if not game[figure_id].out:
        text = f"{game[figure_id].name} is knocked out."
        game.note(text, figure_id, working=working, kind="condition")
    put_out(game, figure_id, Out.UNCONSCIOUS)


def cripple_and_stun(
    game: Game, figure_id: str, location: Location, seconds: int = 0
) -> Procedure[None]:
    """Cripples a limb or blinds an eye, which always stuns."""
    if game[figure_id].has(Out.DEAD):
        return
    how = "blinded" if location.part is Part.EYE else "numbed" if seconds else "crippled"
    yield from cripple(game, figure_id, location, how, seconds, announced=True)
    stun_without_roll(game, figure_id, "the wound")


def _record_limb_injury(game: Game, figure: Figure, limb: Location, injury: int) -> None:
    lost = (WOUNDED.of(figure) or {}) | {limb.id: lost_to(figure, limb) + injury}
    game.add_effect(figure.id, WOUNDED.make(lost))


def _take_injury(game: Game, victim: str, injury: int, cause: Damage | None) -> Procedure[int]:
    """Takes HP, applies death checks, reeling and shock, and returns the shock."""
    before = game[victim]
    if not injury:
        return 0
    lose_hp(game, victim, injury)
    lines = range(-before.sheet.hp, game[victim].hp - 1, -_BETWEEN_DEATH_CHECKS)
    yield from check_death(game, Dying(game[victim], injury, cause), lines)
    figure = game[victim]
    if figure.out:
        yield from INJURED.run(game, Injury(victim, injury))
        return 0
    if body.reeling(figure) and not body.reeling(before):
        scores = f"Move {body.move(figure)}, Dodge {body.dodge(figure)}"
        game.note(
            f"{figure.name} is reeling.",
            victim,
            working=f"{scores} before any PD",
            kind="condition",
        )
    shock = 0
    if pain := PAIN.apply(game, figure, 1):
        shock = add_shock(game, victim, injury, lambda total: -total * pain)
        log_shock(game, figure, shock)
    yield from INJURED.run(game, Injury(victim, injury))
    return shock


def _knockout_check(game: Game, hit: Hit, dr: int, injury: int) -> Procedure[int | None]:
    """Applies a knockout from a hit to the head or vitals.

    Returns the HT roll's target, or None.
    """
    victim, part, kind = hit.victim, hit.location.part, hit.damage.type
    build = anatomy(game, game[victim])
    if not (build.faints and build.is_tender(part)):
        return None
    full, brain = game[victim].sheet.hp, reaches_brain(part, kind, tight_beam=hit.tight_beam)
    if brain and 2 * injury > full:
        knock_out(game, victim, f"{injury} to the brain is over half of {full} HP")
    jarring = part in HEAD or (part is Part.VITALS and kind == "cr")
    if game[victim].out or not jarring or hit.basic < dr:
        return None
    roll = yield from roll_ht(
        game, victim, "knockout", "against a knockout", against(game, "HT", Purpose.KNOCKDOWN)
    )
    name, blow = game[victim].name, f"the blow to the {hit.location.name}"
    if not roll.success:
        game.note(f"{name} is knocked out by {blow}.", victim, roll, kind="condition")
        put_out(game, victim, Out.UNCONSCIOUS)
        return roll.target.value
    game.note(f"{name} stays conscious after {blow}.", victim, roll)
    if brain and 3 * injury > full:
        stun_without_roll(game, victim, blow)
    return roll.target.value


def _major_wound_check(game: Game, victim: str, injury: int) -> Procedure[int | None]:
    """Stuns a figure that lost over half its HP at once, and has it roll not to fall.

    Returns the target of that roll, or None if there was none.
    """
    figure = game[victim]
    if figure.out or 2 * injury <= figure.sheet.hp or not anatomy(game, figure).faints:
        return None
    stun_without_roll(game, victim, "so heavy a wound")
    if game[victim].posture.lying:
        return None
    roll = yield from roll_ht(
        game, victim, "knockdown", "against knockdown", against(game, "HT", Purpose.KNOCKDOWN)
    )
    fate = "stays up" if roll.success else "is knocked down"
    game.note(f"{game[victim].name} {fate}.", victim, roll, kind="condition")
    if not roll.success:
        fall(game, victim)
    yield from WOUND_ROLLED.run(game, WoundRoll(victim, "knockdown", roll))
    return roll.target.value


def tire(game: Game, figure_id: str, fatigue: int) -> None:
    before = game[figure_id]
    if not fatigue or not before.sheet.fp:
        return
    game.emit(PointsChanged(figure=figure_id, hp=before.hp, fp=max(0, before.fp - fatigue)))
    figure = game[figure_id]
    if figure.fp <= 1:
        fate = "collapses" if figure.fp else "passes out"
        if not figure.out:
            game.note(f"{figure.name} {fate} from exhaustion.", figure_id, kind="condition")
        put_out(game, figure_id, Out.COLLAPSED if figure.fp else Out.UNCONSCIOUS)
    elif body.very_tired(figure) and not body.very_tired(before):
        working = f"Move {body.move(figure)}"
        game.note(f"{figure.name} is very tired.", figure_id, working=working, kind="condition")
