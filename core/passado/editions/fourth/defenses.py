"""What fourth edition adds to a defense."""

import math
from collections.abc import Iterator

from passado.combat.attacks.attack_modifiers import weapon_damage, weapon_skill
from passado.combat.attacks.critical_misses import CriticalMiss, fumble_defense, risk_breakage
from passado.combat.attacks.damage import roll_hit
from passado.combat.attacks.feint import feint_penalty
from passado.combat.base.attack_types import Defense, RolledDefense, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    DEFENSE_BARS,
    DEFENSE_DECLARED,
    DEFENSE_MADE,
    DEFENSE_TARGET,
    MASTERY,
    RETREAT_BARS,
    Wielding,
)
from passado.combat.base.maneuver import DefenseKind
from passado.combat.base.success_rolls import roll_for
from passado.combat.body.body_types import has_hands
from passado.combat.body.held_items import has_swung, ready_modes, shield_of
from passado.combat.body.limbs_at_risk import striking_limb
from passado.combat.maneuvers.move import SPRINTED
from passado.combat.planning.choose_maneuver import defenses_made
from passado.combat.status.extra_effort import clear_pending_effort
from passado.conditions.crippled import useless_hands
from passado.conditions.critical_results import GUARD_DOWN, TORN, torn_muscle
from passado.conditions.grappled import free_hands
from passado.editions.fourth.attacks import overstrain, weakness
from passado.editions.fourth.bare_hands import bare_parry
from passado.editions.fourth.derived import MARTIAL_ARTS, TWO_HANDED_PARRIES
from passado.editions.fourth.fumbles import fumble
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.model.figure import Figure
from passado.model.memo import memoized
from passado.model.sheet import Part, Weapon
from passado.model.target import Target
from passado.wording import number

_BRITTLENESS = {"cheap": 2, "good": 0, "fine": -1, "very fine": -2}


@memoized
def shield_bonus(figure: Figure) -> int:
    shield = shield_of(figure)
    grip = figure.grip(shield.id) if shield else None
    if shield is None or grip is None or grip.unready or figure.out:
        return 0
    crippled = grip.hand in useless_hands(figure, Part.ARM)
    return max(0, shield.shield_bonus - (1 if crippled else 0))


def retreat_bonus(figure: Figure, defense: Defense) -> int:
    if bare := bare_parry(figure, defense if defense.retreat else defense.but(retreat=True)):
        return bare.retreat_bonus
    fencing = defense.mode is not None and defense.mode.fencing
    return 3 if defense.kind is DefenseKind.DODGE or fencing else 1


def _parry(game: Game, defense: Defense, target: Target) -> Target:
    figure, mode = game[defense.defender], defense.mode
    if mode is None or defense.weapon is None:
        return target
    earlier, bare = defenses_made(figure).count(defense.id), bare_parry(figure, defense)
    if bare and defense.weapon.natural is Part.HAND and bare.skill not in TWO_HANDED_PARRIES:
        # The hands take turns, and each keeps its own count.
        earlier //= max(1, len(free_hands(figure))) if has_hands(figure.sheet) else 1
    if earlier:
        master = bool(MASTERY.first(game, Wielding(figure, defense.weapon, mode)))
        each = 1 if mode.fencing and master else 2 if mode.fencing or master else 4
        target = target.plus(-earlier * each, "parried before")
    tired = mode.skill + weakness(figure, mode)
    target = target.plus(tired // 2 - mode.skill // 2, "too tired for the weapon")
    target = target.plus(
        (tired + torn_muscle(figure, defense.weapon)) // 2 - tired // 2, TORN.label
    )
    return bare.applied_to(target) if bare else target


def _guard_down(game: Game, defense: Defense, target: Target) -> Target:
    if not (game[defense.defender].has(GUARD_DOWN) and defense.strike.mode.melee):
        return target
    return target.plus(
        feint_penalty(game[defense.strike.attacker], defense.defender), "feint again"
    )


def _weight(game: Game, strike: Strike) -> float:
    if strike.technique and strike.technique.running:
        return game[strike.attacker].sheet.st
    return game[strike.attacker].sheet.st / 10 if strike.weapon.natural else strike.weapon.weight


def breaks_on(game: Game, strike: Strike, weapon: Weapon) -> int:
    ratio = math.floor(_weight(game, strike) / weapon.weight) if weapon.weight else 0
    return ratio - 1 + _BRITTLENESS[weapon.quality] if ratio >= 3 else 0


def _bars(game: Game, defense: Defense) -> Iterator[str]:
    figure, weapon, mode = game[defense.defender], defense.weapon, defense.mode
    if defense.kind is DefenseKind.BLOCK and defense.id in defenses_made(figure):
        yield "one block a turn"
    if weapon is None or mode is None:
        return
    if has_swung(figure, weapon.id):
        yield f"the {weapon.noun} is unbalanced, and has attacked"
    grip = figure.grip(weapon.id)
    limit = figure.sheet.basic_lift * (2 if grip and grip.hand == "both" else 1)
    if (weight := _weight(game, defense.strike)) > limit:
        yield f"a blow of {number(weight)} lb is too heavy"
    if breaks_on(game, defense.strike, weapon) > 6:
        yield f"the {weapon.noun} would shatter without stopping it"


def _retreat_bars(game: Game, figure: Figure) -> Iterator[str]:
    if figure.has(SPRINTED):
        yield "no retreat after sprinting"


def _made(game: Game, defended: RolledDefense) -> Procedure[None]:
    defense, roll = defended.defense, defended.roll
    strike, weapon, mode = defense.strike, defense.weapon, defense.mode
    figure = game[defense.defender]
    if roll.fumble:
        if weapon and mode:
            yield from fumble(
                CriticalMiss(game, figure.id, strike.attacker, weapon, mode, parrying=True)
            )
        else:
            fumble_defense(game, defense)
        yield from overstrain(game, figure.id, roll.record.id)
    if roll.success and weapon and mode and not weapon.natural:
        if strike.bare:
            yield from _cut_the_limb(game, defense, weapon)
        yield from risk_breakage(game, strike, weapon)
    if roll.critical_success and strike.mode.melee:
        yield from fumble(
            CriticalMiss(game, strike.attacker, figure.id, strike.weapon, strike.mode)
        )


def _cut_the_limb(game: Game, defense: Defense, weapon: Weapon) -> Procedure[None]:
    """Rolls for a weapon that has parried a bare limb to wound it."""
    strike, parrier = defense.strike, defense.defender
    mode = next((m for w, m in ready_modes(game, game[parrier]) if w == weapon and m.damage), None)
    damage = weapon_damage(game, game[parrier], weapon, mode) if mode else None
    if mode is None or damage is None:
        return
    penalty = -4 if strike.mode.skill_name in MARTIAL_ARTS else 0
    limb = striking_limb(game, game[strike.attacker], strike.weapon)
    roll = yield from roll_for(
        game,
        parrier,
        "riposte",
        f"to strike the {limb.name}",
        lambda f: weapon_skill(game, f, weapon, mode).plus(penalty, strike.mode.skill_name),
    )
    deed = "catches" if roll.success else "just misses"
    text = f"{game[parrier].name}’s parry {deed} {game[strike.attacker].name}’s {limb.name}."
    game.note(text, parrier, roll)
    if roll.success:
        hit = yield from roll_hit(game, parrier, strike.attacker, damage, limb)
        yield from EDITION.of(game).wound(game, hit)


HOOKS = (
    DEFENSE_TARGET(_parry, Phase.BASE),
    DEFENSE_TARGET(_guard_down, Phase.BASE),
    DEFENSE_BARS(_bars),
    DEFENSE_DECLARED(lambda game, d: clear_pending_effort(game, d.defender, "defense"), Phase.BASE),
    RETREAT_BARS(_retreat_bars),
    DEFENSE_MADE(_made, Phase.BASE),
)
