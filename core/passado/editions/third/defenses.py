"""Third edition's Parry and Block: how often, against what, and at what cost."""

import math
from collections.abc import Iterator

from passado.combat.attacks.critical_misses import CriticalMiss, fumble_defense, risk_breakage
from passado.combat.base.attack_types import Defense, RolledDefense, Strike
from passado.combat.base.hooks import DEFENSE_BARS, DEFENSE_COSTS, DEFENSE_MADE, DEFENSE_TARGET
from passado.combat.base.maneuver import find_maneuver
from passado.combat.body.held_items import shield_of, unready
from passado.combat.planning.choose_maneuver import defenses_made
from passado.combat.planning.reach import arc, line_of, shield_side
from passado.conditions.grappled import free_hands
from passado.editions.third import derived
from passado.editions.third.fumbles import fumble
from passado.editions.third.readiness import after_parry, unready_on_fall
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon
from passado.model.target import Target
from passado.wording import counted

_BREAKS_ON = {"cheap": 4, "good": 2, "fine": 1, "very fine": 0}


def is_critical(total: int, score: int) -> bool:
    return total <= 4 or total >= 17


def _fences(figure: Figure, mode: Mode | None) -> bool:
    """Returns whether a weapon has the fencing parry, as the figure is loaded and shielded."""
    shield = shield_of(figure)
    handy = shield is None or shield.shield_bonus <= derived.SMALL_SHIELD_PD
    return mode is not None and mode.fencing and handy and figure.sheet.encumbrance <= derived.LIGHT


def beside_shield(figure: Figure, mode: Mode, target: Target) -> Target:
    """Returns a Parry with the penalties for a shield in the other hand."""
    if mode.fencing and figure.sheet.encumbrance <= derived.LIGHT and not _fences(figure, mode):
        target = target.plus(
            mode.skill // 2 - 2 * mode.skill // 3, "for fencing with so big a shield"
        )
    shield = shield_of(figure)
    return target.plus(-1 if shield and shield.large_shield else 0, "large shield")


def _bare_handed(game: Game, defense: Defense, target: Target) -> Target:
    strike = defense.strike
    if not (defense.weapon and defense.weapon.natural) or strike.weapon.natural:
        return target
    parries, line = derived.bare_parries(game[defense.defender].sheet), line_of(game.state, strike)
    best = max(parries.values())
    if line is None or line.yards:
        parries.pop("Brawling", None)
    swing = {
        name: -3 if strike.mode.swung and name not in derived.MARTIAL_ARTS else 0
        for name in parries
    }
    skill = max(parries, key=lambda name: parries[name] + swing[name])
    target = target.plus(parries[skill] - best, f"by {skill} against a weapon")
    return target.plus(swing[skill], "bare hand against a swing")


def _uses(game: Game, figure: Figure, weapon: Weapon, mode: Mode | None) -> float:
    """Returns how many times a turn something can parry or block."""
    maneuver = find_maneuver(game, figure.maneuver)
    all_out = maneuver.second_defense or bool(maneuver.increased)
    if _fences(figure, mode):
        return math.inf if all_out else 2
    return (len(free_hands(figure)) if weapon.natural else 1) * (2 if all_out else 1)


def _bars(game: Game, defense: Defense) -> Iterator[str]:
    figure, weapon, mode = game[defense.defender], defense.weapon, defense.mode
    if weapon is None:
        return
    uses = _uses(game, figure, weapon, mode)
    if defenses_made(figure).count(defense.id) >= uses:
        yield f"only {counted(uses, defense.kind, 'parries' if mode else 'blocks')} a turn"
    if mode and mode.skill_name == "Knife" and defense.strike.mode.flail:
        yield "a knife cannot parry a flail"
    if weapon.natural and arc(game.state, defense.strike) is shield_side(figure):
        yield "struck from the shield side"


def _costs(game: Game, defense: Defense) -> Iterator[str]:
    if defense.mode and after_parry(game[defense.defender], defense.mode):
        yield "unreadies it"


def breaks_on(game: Game, strike: Strike, weapon: Weapon) -> int:
    outweighed = 0 < 3 * weapon.weight <= strike.weapon.weight
    return _BREAKS_ON[weapon.quality] if outweighed and game[strike.defender].grip(weapon.id) else 0


def _made(game: Game, defended: RolledDefense) -> Procedure[None]:
    defense, roll = defended.defense, defended.roll
    strike, weapon, mode = defense.strike, defense.weapon, defense.mode
    figure = game[defense.defender]
    if weapon and mode:
        if turns := after_parry(figure, mode):
            unready(game, figure.id, weapon.id, turns)
            text = f"{figure.name}’s {weapon.noun} is unready after the parry."
            game.note(text, figure.id, kind="condition")
        if roll.fumble:
            yield from fumble(
                CriticalMiss(game, figure.id, strike.attacker, weapon, mode, parrying=True)
            )
        elif roll.success:
            yield from risk_breakage(game, strike, weapon)
    elif roll.fumble:
        with unready_on_fall(game, figure.id):
            fumble_defense(game, defense)
    if roll.critical_success and strike.mode.melee:
        yield from fumble(
            CriticalMiss(game, strike.attacker, figure.id, strike.weapon, strike.mode)
        )


HOOKS = (
    DEFENSE_TARGET(_bare_handed, Phase.BASE),
    DEFENSE_BARS(_bars),
    DEFENSE_COSTS(_costs),
    DEFENSE_MADE(_made, Phase.BASE),
)
