"""What injury does: shock, crippling, knockback, knockdown and death. And fatigue."""

from dataclasses import replace

from passado.combat.attacks.damage import log_wound, lose_hp
from passado.combat.attacks.injury import Assessment, assess
from passado.combat.base.attack_types import ARMS, HEAD, LEGS, Hit, Wound
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import INJURED, KNOCKBACK_ST, PAIN, WOUND_ROLLED
from passado.combat.base.injury_types import Dying, Injury, WoundRoll
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against, roll_for, roll_target
from passado.combat.body.body_types import anatomy
from passado.combat.body.held_items import drop_held
from passado.combat.body.hit_locations import matching_location
from passado.combat.movement.falling import collide
from passado.combat.movement.knockback import knock_back
from passado.combat.movement.swimming import is_swimming
from passado.combat.status.crippling import cripple
from passado.combat.status.death import DESTROYED_AT, check_death
from passado.combat.status.mooks import drop_if_beaten
from passado.combat.status.put_out import fall, put_out
from passado.conditions.corroded import corrode
from passado.conditions.faltered import roll_ht
from passado.conditions.shock import add_shock, coming_shock, log_shock
from passado.conditions.stunned import stun
from passado.dice import Dice
from passado.editions.fourth import body
from passado.editions.fourth.damage import resistance, spares_brain
from passado.engine.game import Game, Procedure
from passado.geometry import Hex
from passado.model.events import PointsChanged
from passado.model.figure import Figure, Out
from passado.model.sheet import Damage, Part
from passado.model.target import Target
from passado.wording import counted, number

_KNOCKDOWN = {Part.SKULL: -10, Part.EYE: -10, Part.FACE: -5, Part.VITALS: -5, Part.GROIN: -5}


def apply_damage(game: Game, hit: Hit) -> Procedure[Wound]:
    hit = replace(hit, location=matching_location(game, game[hit.victim], hit.location))
    before = game[hit.victim]
    assessed, kind = assess(hit, resistance(game, hit)), hit.damage.type
    if kind == "fat":
        log_wound(game, hit, assessed.injury, assessed.rows, assessed.working, points="FP")
        yield from tire(game, hit.victim, assessed.injury)
        return Wound(penetrating=assessed.penetrating)
    log_wound(game, hit, assessed.injury, assessed.rows, assessed.working)
    lose_hp(game, hit.victim, assessed.injury)
    if kind == "cor" and hit.past_cover >= 5:
        corrode(game, hit.victim, hit.location, hit.past_cover // 5)
    knocks = hit.knocks_back and (kind == "cr" or (kind == "cut" and not assessed.penetrating))
    force = hit.past_cover * hit.damage.knockback
    yards, working = _knockback_yards(game, before, force) if knocks else (0, "")
    result = yield from _apply_injury_effects(game, before, hit, assessed, hit.damage)
    if yards and hit.origin:
        yield from _knockback(game, hit.victim, hit.origin, yards, working)
    return replace(result, penetrating=assessed.penetrating, knockback=yards)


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
    lose_hp(game, figure_id, injury)
    damage = Damage(dice=Dice(0, injury), type="tox")
    hit = Hit(victim=figure_id, basic=injury, damage=damage, location=EDITION.of(game).torso)
    yield from _apply_injury_effects(
        game, before, hit, Assessment(injury=injury, penetrating=injury), None
    )


def _apply_injury_effects(
    game: Game, before: Figure, hit: Hit, assessed: Assessment, cause: Damage | None
) -> Procedure[Wound]:
    if not assessed.injury:
        return Wound()
    victim, sheet, part = before.id, before.sheet, hit.location.part
    major = (
        2 * assessed.injury > sheet.hp
        or assessed.crippled
        or (hit.major and assessed.penetrating > 0)
    )
    yield from _death_checks(game, Dying(game[victim], assessed.injury, cause))
    numbed = hit.numbing and part in (*ARMS, *LEGS) and anatomy(game, before).limbs
    if (assessed.crippled or numbed) and not game[victim].has(Out.DEAD):
        how = "destroyed" if assessed.destroyed else "crippled" if assessed.crippled else "numbed"
        seconds = 0 if assessed.crippled else max(2, 16 - sheet.ht)
        yield from cripple(game, victim, hit.location, how, seconds, announced=True)
    result = Wound(injury=assessed.injury, major=major, crippled=assessed.crippled)
    if game[victim].out:
        yield from INJURED.run(game, Injury(victim, assessed.injury))
        return result
    if body.reeling(game[victim]) and not body.reeling(before):
        scores = f"Move {body.move(game[victim])}, Dodge {body.dodge(game[victim])}"
        game.note(
            f"{before.name} is reeling.",
            victim,
            working=f"{scores} before any shield",
            kind="condition",
        )
    result = replace(result, shock=_shock(game, hit, assessed.injury))
    jarred = part in (*HEAD, Part.VITALS) and assessed.injury >= _injury_per_shock(before)
    build = anatomy(game, before)
    if build.faints and (major or (jarred and build.is_tender(part))):
        result = replace(result, knockdown=(yield from _knockdown(game, hit, major)))
    drop_if_beaten(game, victim)
    yield from INJURED.run(game, Injury(victim, assessed.injury))
    return result


def _injury_per_shock(figure: Figure) -> int:
    return max(1, figure.sheet.hp // 10)


def _is_vulnerable(game: Game, figure: Figure, part: Part) -> bool:
    return anatomy(game, figure).is_tender(part) and (part is not Part.GROIN or figure.sheet.male)


def _shock(game: Game, hit: Hit, injury: int) -> int:
    figure = game[hit.victim]
    if not (pain := PAIN.apply(game, figure, 1)):
        return 0
    part, per_point = hit.location.part, _injury_per_shock(figure)
    low_blow = part is Part.GROIN and hit.damage.type == "cr" and _is_vulnerable(game, figure, part)
    doubled = low_blow or hit.numbing or pain > 1
    penalty = add_shock(
        game, figure.id, injury, lambda total: -min(4, total // per_point), doubled=doubled
    )
    if penalty != coming_shock(figure):
        log_shock(game, figure, penalty)
    return penalty


def _knockdown(game: Game, hit: Hit, major: bool) -> Procedure[int]:
    victim, part = hit.victim, hit.location.part

    def steadiness(figure: Figure) -> Target:
        tender = _is_vulnerable(game, figure, part) and not spares_brain(part, hit.damage.type)
        penalty = _KNOCKDOWN.get(part, 0) if major and tender else 0
        return roll_target(game, figure, "HT", Purpose.KNOCKDOWN).plus(penalty, hit.location.name)

    roll = yield from roll_ht(
        game, victim, "knockdown", "against knockdown", steadiness, lambda margin: margin <= -5
    )
    name, cause = game[victim].name, "a major wound" if major else f"the blow to the {part}"
    if roll.success:
        game.note(f"{name} bears {cause} without being stunned.", victim, roll)
    elif roll.critical or roll.margin <= -5:
        game.note(f"{name} is knocked out by {cause}.", victim, roll, kind="condition")
        put_out(game, victim, Out.UNCONSCIOUS)
    else:
        falls = "" if game[victim].posture.lying else ", and falls"
        game.note(f"{name} is stunned by {cause}{falls}.", victim, roll, kind="condition")
        stun(game, victim, "HT")
        fall(game, victim)
        drop_held(game, victim)
    if major:
        yield from WOUND_ROLLED.run(game, WoundRoll(victim, "knockdown", roll))
    return roll.target.value


def _death_checks(game: Game, dying: Dying) -> Procedure[None]:
    figure, full = dying.figure, dying.figure.sheet.hp
    yield from check_death(game, dying, range(-full, -5 * full, -full), lingers_within=2)
    gone = figure.hp <= -DESTROYED_AT * full < figure.hp + dying.injury
    if gone and game[figure.id].has(Out.DEAD):
        working = f"HP {number(figure.hp)} is at or past −{DESTROYED_AT} × {full}"
        text = f"{figure.name}’s body is destroyed."
        game.note(text, figure.id, working=working, kind="condition")


def _knockback_yards(game: Game, figure: Figure, basic: int) -> tuple[int, str]:
    """Returns the yards of knockback, and their working."""
    resisting = figure.sheet.hp if figure.out or not figure.sheet.st else figure.sheet.st
    resisting = KNOCKBACK_ST.apply(game, figure, resisting)
    return basic // max(1, resisting - 2), f"{basic} damage ÷ ({resisting} − 2)"


def shove(game: Game, victim: str, origin: Hex, basic: int) -> Procedure[int]:
    yards, working = _knockback_yards(game, game[victim], basic)
    if yards:
        yield from _knockback(game, victim, origin, yards, working)
    return yards


def _knockback(game: Game, victim: str, origin: Hex, yards: int, working: str) -> Procedure[None]:
    collision = yield from knock_back(game, victim, origin, yards, working)
    if collision and collision.figure:
        hp = {key: game[key].sheet.hp for key in (victim, collision.figure)}
        # The one who is struck deals no more than the one who strikes.
        yield from collide(game, victim, yards, hard=False, hp=min(hp.values()))
        yield from collide(game, collision.figure, yards, hard=False, hp=hp[victim])
        yield from _keep_balance(game, collision.figure, 1)
    elif collision:
        yield from collide(game, victim, yards, hard=True)
    yield from _keep_balance(game, victim, yards)


def _keep_balance(game: Game, victim: str, yards: int) -> Procedure[None]:
    if game[victim].posture.lying or game[victim].mount or is_swimming(game.state, game[victim]):
        return

    def balance(figure: Figure) -> Target:
        best = against(game, "DX", Purpose.REACTION, Purpose.BALANCE, skills=("Acrobatics", "Judo"))
        return best(figure).plus(1 - yards, f"for {counted(yards, 'yard')}")

    roll = yield from roll_for(game, victim, "balance", "to stay up", balance)
    game.note(f"{game[victim].name} {'stays up' if roll.success else 'falls'}.", victim, roll)
    if not roll.success:
        fall(game, victim)


def tire(game: Game, figure_id: str, fatigue: int) -> Procedure[None]:
    before = game[figure_id]
    if not before.sheet.fp:
        return
    fp = max(before.fp - fatigue, -before.sheet.fp)
    game.emit(PointsChanged(figure=figure_id, hp=before.hp, fp=fp))
    figure = game[figure_id]
    if body.very_tired(figure) and not body.very_tired(before):
        scores = f"Move {body.move(figure)}, Dodge {body.dodge(figure)}, ST {body.strength(figure)}"
        game.note(f"{figure.name} is very tired.", figure_id, working=scores, kind="condition")
    if overdrawn := max(0, fatigue - max(0, before.fp)):
        yield from injure(game, figure_id, overdrawn)
    if fatigue and fp <= -figure.sheet.fp and not game[figure_id].out:
        game.note(f"{figure.name} passes out from exhaustion.", figure_id, kind="condition")
        put_out(game, figure_id, Out.UNCONSCIOUS)
