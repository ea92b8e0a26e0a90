"""The numbers of an attack: what it rolls against, what it may do, and why it may not be made."""

from collections.abc import Iterator

from passado.combat.attacks.maledictions import malediction_target
from passado.combat.attacks.ranged_modifiers import (
    add_ranged_modifiers,
    massed,
    shot_bars,
    shot_options,
    strikes_as_one,
)
from passado.combat.base.attack_types import ARMS, LARGE_SHIELD, Location, Strike
from passado.combat.base.hooks import (
    ATTACK_BARS,
    ATTACK_DAMAGE,
    ATTACK_OPTIONS,
    ATTACK_TARGET,
    EITHER_HAND,
    SHOT_TARGET,
    WEAPON_DAMAGE,
    Wielding,
)
from passado.combat.base.maneuver import Pace
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.body.body_types import anatomy
from passado.combat.body.held_items import shield_of, unusable
from passado.combat.body.holds import touching
from passado.combat.planning.reach import is_wild, line_of
from passado.combat.space.occupancy import on_bad_footing
from passado.conditions.close_combat import engaged
from passado.engine.game import Game, per_state
from passado.engine.questions import Option
from passado.model.damage_kinds import with_kinds
from passado.model.figure import Figure, Posture
from passado.model.sheet import Damage, Mode, Part, Weapon
from passado.model.target import Target

LOCATION = "location"
OFF_HAND = "off-hand"
TOO_HARD = "effective skill is under 3"
WILD_SWING_CAP = 9


def posture_penalty(posture: Posture) -> int:
    return 0 if posture is Posture.STANDING else -4 if posture.sprawled else -2


def in_off_hand(game: Game, figure: Figure, weapon: Weapon) -> bool:
    """Returns whether a figure takes the off hand's penalty with a weapon."""
    grip = figure.grip(weapon.id)
    if grip is None or grip.hand not in ("off", "extra") or weapon.is_shield:
        return False
    return not EITHER_HAND.first(game, figure)


@per_state
def weapon_damage(game: Game, figure: Figure, weapon: Weapon, mode: Mode) -> Damage | None:
    """Returns a weapon's damage in a figure's hands, or None if it is left to the GM."""
    return mode.damage and WEAPON_DAMAGE.apply(game, Wielding(figure, weapon, mode), mode.damage)


@per_state
def weapon_skill(game: Game, figure: Figure, weapon: Weapon, mode: Mode) -> Target:
    """Returns a figure's weapon skill with the modifiers that do not depend on the target."""
    name = weapon.name if weapon.natural else mode.skill_name or weapon.name
    target = Target.of(name, mode.skill)
    if mode.melee:
        target = target.plus(posture_penalty(figure.posture), figure.posture)
    if in_off_hand(game, figure, weapon):
        target = target.plus(-4, "off hand", OFF_HAND)
    if mode.melee and (shield := shield_of(figure)) and shield.large_shield:
        target = target.plus(-2, "large shield", LARGE_SHIELD)
    if on_bad_footing(game, figure):
        target = target.plus(-2, "bad footing")
    return roll_target(game, figure, "DX", Purpose.ATTACK, score=target, weapon=weapon)


def location_penalty(defender: Figure, location: Location) -> int:
    shield = shield_of(defender)
    grip = defender.grip(shield.id) if shield else None
    behind_shield = grip and location.grips and grip.hand == location.hand(defender.sheet)
    return location.penalty * (2 if behind_shield else 1)


@per_state
def attack_target(game: Game, strike: Strike) -> Target:
    """Returns what an attack rolls against, with all of its modifiers."""
    maneuver, location, technique = strike.maneuver, strike.location, strike.technique
    if technique and technique.contest:
        return technique.contest(game, strike).mine
    if strike.mode.malediction:
        return malediction_target(game, strike)
    attacker, defender = game[strike.attacker], game[strike.defender]
    target = weapon_skill(game, attacker, strike.weapon, strike.mode)
    if technique:
        target = technique.aim(game, strike, target)
    elif location:
        target = target.plus(location.penalty, location.name, LOCATION)
        if location.part in ARMS:
            shielded = location_penalty(defender, location) - location.penalty
            target = target.plus(shielded, "behind the shield", LOCATION)
    if engaged(defender) and not strike.at and not touching(attacker, defender):
        target = target.plus(-2, "into close combat")
    if not strike.mode.melee:
        target = add_ranged_modifiers(game, strike, target).plus(strike.modifier, "GM")
        target = target if strike.at else ATTACK_TARGET.apply(game, strike, target)
        return SHOT_TARGET.apply(game, strike, target)
    running = (technique and technique.running) or strike.mode.charges
    exempt = running and maneuver.pace is Pace.FULL
    if is_wild(game.state, strike):
        # The Wild Swing penalty replaces the maneuver's own modifier.
        target = target.plus(-5, "Wild Swing").capped(WILD_SWING_CAP, "Wild Swing")
    elif not exempt:
        target = target.plus(maneuver.to_hit, maneuver.variant or maneuver.name)
    if maneuver.skill_cap is not None and not exempt:
        target = target.capped(maneuver.skill_cap, maneuver.name)
    if (line := line_of(game.state, strike)) and line.past_foe:
        target = target.plus(-4, "past a foe")
    return ATTACK_TARGET.apply(game, strike, target.plus(strike.modifier, "GM"))


def attack_damage(game: Game, strike: Strike) -> Damage | None:
    damage: Damage | None
    if strike.technique and strike.technique.damage:
        damage = strike.technique.damage(game, strike)
    else:
        damage = weapon_damage(game, game[strike.attacker], strike.weapon, strike.mode)
    if damage and strikes_as_one(game, strike):
        damage = massed(damage, strike.mode.missile.pellets)
    marks = (*strike.weapon.kinds, *strike.kinds)
    return damage and ATTACK_DAMAGE.apply(game, strike, with_kinds(damage, marks))


def strengthened(damage: Damage) -> Damage:
    """Returns damage with the bonus of a strong attack: +2, or +1 a die if that is more."""
    return damage.but(dice=damage.dice.plus(max(2, damage.dice.count)))


def attack_options(game: Game, strike: Strike) -> list[Option]:
    if (strike.technique and strike.technique.contest) or strike.sure or strike.mode.malediction:
        return []
    return ATTACK_OPTIONS.all(game, strike) if strike.mode.melee else [*shot_options(game, strike)]


def _blow_bars(game: Game, strike: Strike) -> Iterator[str]:
    if reason := unusable(game, game[strike.attacker], strike.weapon, strike.mode):
        yield reason
    line = line_of(game.state, strike)
    if line is None:
        yield f"{game[strike.defender].name} is out of reach"
    elif is_wild(game.state, strike):
        if strike.feint:
            yield "a feint needs the foe in front"
        if not strike.mode.swung and line.yards > 1:
            yield "a wild thrust reaches only one yard"


def location_bars(game: Game, strike: Strike) -> Iterator[str]:
    """Yields the reasons why an attack cannot be aimed at its location, and any from hooks."""
    if strike.location and strike.location.part is not Part.TORSO and not strike.target_weapon:
        foe, part = game[strike.defender], strike.location.part
        body = anatomy(game, foe)
        if part in body.lacks or (part is Part.VITALS and not body.vitals):
            yield f"{f'a {body.name} body' if body.uniform else foe.name} has no {part}"
    yield from ATTACK_BARS.all(game, strike)


def attack_bars(game: Game, strike: Strike) -> Iterator[str]:
    """Yields each reason why an attack cannot be made."""
    yield from (_blow_bars if strike.mode.melee else shot_bars)(game, strike)
    if strike.technique:
        yield from strike.technique.bars(game, strike)
    yield from location_bars(game, strike)
    if strike.feint:
        return
    offered = {each.id: each for each in (attack_options(game, strike) if strike.options else ())}
    for option_id, level in strike.options.items():
        option = offered.get(option_id)
        if option_id in strike.inherited:
            continue
        if option is None or not 1 <= level <= max(1, len(option.levels)):
            yield f"{option_id!r} is not an option for this attack"
        elif option.reason:
            yield f"no {option.label}: {option.reason}"
    contested = strike.technique and strike.technique.contest
    if not (contested or strike.sure) and attack_target(game, strike).value < 3:
        yield TOO_HARD


def aims_at(strike: Strike, *parts: Part) -> bool:
    """Returns whether a plain attack, not a technique, is aimed at one of some parts."""
    return not strike.technique and strike.location is not None and strike.location.part in parts
