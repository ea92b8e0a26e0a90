"""The `Edition` of third edition, which gathers its tables and hooks."""

from collections.abc import Iterator
from contextlib import AbstractContextManager

from passado.combat import close_combat as close
from passado.combat.attacks import height_modifiers
from passado.combat.base.attack_types import (
    Aim,
    AttackResult,
    Defense,
    Hit,
    Location,
    Strike,
    Wound,
)
from passado.combat.base.edition import Edition, EditionTerms
from passado.combat.base.hooks import ALLOWANCE
from passado.combat.base.injury_types import PossibleInjury, Prediction
from passado.combat.base.maneuver import MANEUVERS
from passado.combat.space.occupancy import SLOW
from passado.dice import Dice
from passado.editions.third import (
    arms,
    attacks,
    body,
    damage,
    defenses,
    hits,
    injury,
    maneuvers,
    missiles,
    passive,
    readiness,
    recovery,
)
from passado.editions.third.conversion import convert
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.geometry import Hex
from passado.model.battlefield import STEPS, Terrain
from passado.model.figure import Figure
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.model.target import Target

_FASTEST_FALL = 50
"""The yards after which a fall gets no worse."""


class Third(Edition):
    number = 3
    drops_fumbled_draw = False
    title = "Third edition"
    words = EditionTerms(fp="Fatigue", shield_bonus="PD", posture="Position")
    bad_footing = 0
    plain_rules = ("acrobatic-dodge",)
    hooks = (
        MANEUVERS(lambda game, _, offered: maneuvers.MANEUVERS, Phase.BASE),
        ALLOWANCE(maneuvers.round_charge_down, Phase.BASE),
        *attacks.HOOKS,
        *height_modifiers.HOOKS,
        *close.HOOKS,
        *defenses.HOOKS,
        *missiles.HOOKS,
        *passive.HOOKS,
        *recovery.HOOKS,
    )
    locations = body.LOCATIONS
    random_locations = body.RANDOM_LOCATIONS

    def adopt(self, sheet: Sheet) -> tuple[Sheet, tuple[str, ...]]:
        if sheet.edition == self.number:
            return sheet, ()
        if sheet.source is None:
            return convert(sheet)
        written, changes = super().adopt(sheet)
        return written.but(source=sheet.but(portrait="")), changes

    def range_modifier(self, yards: float) -> int:
        return missiles.range_modifier(yards)

    def halves_damage(self, mode: Mode, yards: int) -> bool:
        return missiles.past_half_range(mode, yards)

    def aim_bonus(self, mode: Mode, aim: Aim, yards: int) -> dict[str, int]:
        return missiles.aim_bonus(mode, aim, yards)

    def retrained(self, sheet: Sheet, weapon: Weapon) -> Weapon:
        return arms.retrained(sheet, weapon)

    def initiative(self, figure: Figure) -> tuple[float, ...]:
        return figure.sheet.move, figure.sheet.basic_speed

    def unhindered_move(self, figure: Figure) -> int:
        return body.move(figure)

    def dodge(self, figure: Figure) -> int:
        return body.dodge(figure)

    def strength(self, figure: Figure) -> int:
        return body.strength(figure)

    def dr(self, game: Game, figure: Figure, part: Part) -> int:
        return sum(damage.protection(game, figure, part))

    def protection_text(self, game: Game, figure: Figure) -> str:
        dr = super().protection_text(game, figure)
        return f"PD {damage.armor_pd(figure, Part.TORSO)}, {dr}"

    def hp_and_fp_conditions(self, figure: Figure) -> list[str]:
        worn = {"reeling": body.reeling(figure), "very tired": body.very_tired(figure)}
        return [name for name, so in worn.items() if so]

    def step(self, move: int) -> int:
        return 1

    def sprint_bonus(self, move: int) -> int:
        return 1

    def broad_jump(self, sheet: Sheet, move: int, run: int) -> int:
        return max(sheet.st, sheet.skills.get("Jumping", 0)) - 3 + run

    def high_jump(self, sheet: Sheet, move: int, run: int) -> int:
        return 3 * max(sheet.st, sheet.skills.get("Jumping", 0)) - 10 + (24 if run >= 4 else 0)

    def fall_dice(self, hp: int, yards: int, *, hard: bool) -> Dice:
        yards = min(yards, _FASTEST_FALL)
        less = 4 if yards <= 2 else 3 if yards <= 4 else 2
        return Dice(yards, -yards * (less if hard else less + 1))

    def ground_cost(self, terrain: Terrain, cost: int) -> int:
        if terrain in (*STEPS, Terrain.SHALLOWS):
            return 2 * cost
        return cost + 1 if terrain in SLOW else cost

    def shield_bonus(self, figure: Figure) -> int:
        return passive.shield_bonus(figure)

    def passive_defense(self, game: Game, strike: Strike) -> Target | None:
        return passive.passive_defense_target(game, strike)

    def parry(self, figure: Figure, mode: Mode, target: Target) -> Target:
        return defenses.beside_shield(figure, mode, target)

    def retreat_bonus(self, figure: Figure, defense: Defense) -> int:
        return 3

    def defense_is_critical(self, total: int, score: int) -> bool:
        return defenses.is_critical(total, score)

    def one_handed(self, figure: Figure, mode: Mode) -> bool:
        return False

    def ready_turns(self, figure: Figure, weapon: Weapon, mode: Mode) -> int:
        return readiness.after_attack(figure, mode) if figure.grip(weapon.id) else 0

    def unready_on_fall(self, game: Game, figure_id: str) -> AbstractContextManager[None]:
        return readiness.unready_on_fall(game, figure_id)

    def grazes_torso(self, location: Location, mode: Mode) -> bool:
        return attacks.grazes_torso(location, mode)

    def breaks_on(self, game: Game, strike: Strike, weapon: Weapon) -> int:
        return defenses.breaks_on(game, strike, weapon)

    def stay_conscious(self, game: Game, figure_id: str) -> Procedure[None]:
        return recovery.stay_conscious(game, figure_id)

    def apply_hit(self, game: Game, outcome: AttackResult) -> Procedure[Wound]:
        return hits.apply_hit(game, outcome)

    def predict(self, game: Game, hit: Hit) -> Prediction:
        body = damage.resistance(game, hit)
        return Prediction(body.dr, body.injury(hit.basic))

    def injuries(self, game: Game, outcome: AttackResult) -> Iterator[PossibleInjury]:
        return hits.injuries(game, outcome)

    def apply_damage(self, game: Game, hit: Hit) -> Procedure[Wound]:
        return injury.apply_damage(game, hit)

    def shove(self, game: Game, figure_id: str, origin: Hex, basic: int) -> Procedure[int]:
        return injury.shove(game, figure_id, origin, basic)

    def injure(self, game: Game, figure_id: str, amount: int) -> Procedure[None]:
        return injury.injure(game, figure_id, amount)

    def tire(self, game: Game, figure_id: str, fatigue: int) -> Procedure[None]:
        injury.tire(game, figure_id, fatigue)
        yield from ()
