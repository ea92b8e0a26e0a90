"""What fourth edition adds to a shot, and to answering one."""

from collections.abc import Iterator

from passado.combat.attacks.ranged_modifiers import BULK, scope_bonus, table_step
from passado.combat.base.attack_types import Aim, Defense, Strike
from passado.combat.base.hooks import DEFENSE_BARS, SHOT_TARGET
from passado.combat.planning.reach import line_to
from passado.combat.space.cover import LOWER_BODY, THROUGH, TRUNK, exposure_to
from passado.editions.fourth import derived
from passado.editions.fourth.maneuvers import MoveAndAttack
from passado.engine.game import Game
from passado.engine.rolls import is_critical
from passado.engine.ruleset import Phase
from passado.model.figure import Posture
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.model.target import Target

_YARDS = (2, 3, 5, 7, 10, 15)
_PARRY_MODIFIERS = {"Knife": -1, "Staff": 2}


def range_modifier(yards: float) -> int:
    return -table_step(yards, _YARDS)


def aim_bonus(mode: Mode, aim: Aim) -> dict[str, int]:
    return {
        "Acc": mode.missile.accuracy,
        "long aim": min(aim.turns - 1, 2),
        "braced": int(aim.braced),
        "scope": scope_bonus(mode, aim),
    }


def attack_is_critical(mode: Mode, total: int, score: int) -> bool:
    """Returns whether an attack roll is critical. Missing by 10 is no fumble with a missile."""
    return is_critical(total, score) and (mode.melee or total <= 6 or total >= 17)


def retrained(sheet: Sheet, weapon: Weapon) -> Weapon:
    def level(name: str) -> int:
        if name in derived.WEAPON_SKILLS:
            return derived.skill_level(name, sheet.dx, sheet.skills)
        return derived.named(sheet.skills, name) or sheet.dx - 5

    def relearned(mode: Mode) -> Mode:
        skill = level(mode.skill_name) - max(0, mode.min_st - sheet.st)
        burden = sheet.encumbrance if mode.fencing else 0
        parry = derived.parry(skill, mode.skill_name, sheet.traits) - burden
        parry += _PARRY_MODIFIERS.get(mode.skill_name, 0)
        return mode.but(skill=skill - burden, parry=mode.parry and parry)

    block = weapon.block and derived.block(level("Shield"), sheet.traits)
    return weapon.but(modes=tuple(map(relearned, weapon.modes)), block=block)


def _on_the_run(game: Game, strike: Strike, target: Target) -> Target:
    maneuver, bulk = strike.maneuver, strike.mode.missile.bulk
    if isinstance(maneuver, MoveAndAttack) and bulk < target.amount(maneuver.id):
        return target.without(maneuver.id).plus(bulk, "Bulk, on the move", BULK)
    return target


def _posture_and_cover(game: Game, strike: Strike, target: Target) -> Target:
    if strike.at:
        return target
    seen, posture = exposure_to(game, strike), game[strike.defender].posture
    part = strike.location.part if strike.location else Part.TORSO
    if posture is not Posture.STANDING and part in TRUNK | LOWER_BODY:
        target = target.plus(-2, f"target {posture}")
    if strike.location and seen.half_hidden(part) and THROUGH not in strike.options:
        target = target.plus(-2, "half exposed")
    return target


def _bars(game: Game, defense: Defense) -> Iterator[str]:
    strike, weapon, mode = defense.strike, defense.weapon, defense.mode
    if weapon is None or mode is None or strike.mode.melee or strike.mode.missile.thrown:
        return
    # Within reach, it is the shooter's weapon that is knocked aside.
    if not line_to(game.state, game[strike.defender], game[strike.attacker], weapon, mode):
        yield "a shot cannot be parried"


HOOKS = (
    SHOT_TARGET(_on_the_run, Phase.BASE),
    SHOT_TARGET(_posture_and_cover, Phase.BASE),
    DEFENSE_BARS(_bars),
)
