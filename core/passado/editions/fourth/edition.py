"""The `Edition` of fourth edition, which gathers its tables and hooks."""

import math
from collections.abc import Iterator

from passado.combat import close_combat as close
from passado.combat.attacks import height_modifiers
from passado.combat.base.attack_types import (
    HEAD,
    Aim,
    AttackResult,
    Defense,
    Hit,
    Location,
    Strike,
    Wound,
)
from passado.combat.base.edition import Edition
from passado.combat.base.injury_types import PossibleInjury, Prediction
from passado.combat.base.maneuver import MANEUVERS
from passado.combat.space.occupancy import SLOW
from passado.editions.fourth import (
    attacks,
    body,
    damage,
    defenses,
    hits,
    injury,
    maneuvers,
    missiles,
    recovery,
)
from passado.editions.fourth.bare_hands import best_bare_parry
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.figure import Figure
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.model.target import Target


class Fourth(Edition):
    number = 4
    title = "Fourth edition"
    plain_rules = (
        "deceptive-attack",
        "dual-weapon-attack",
        "rapid-strike",
        "stop-thrust",
        "dodge-and-drop",
        "dive-for-cover",
        "acrobatic-dodge",
        "sacrificial-dodge",
        "feverish-defense",
        "flurry-of-blows",
        "mighty-blows",
    )
    plain_settings = (
        "deceptive-attack.scale",
        "dual-weapon-attack.off-hand",
        "stop-thrust.yards-moved",
        "mighty-blows.attack-only",
        "dive-for-cover.drop",
    )
    hooks = (
        MANEUVERS(lambda game, _, offered: maneuvers.MANEUVERS, Phase.BASE),
        *attacks.HOOKS,
        *height_modifiers.HOOKS,
        *close.HOOKS,
        *defenses.HOOKS,
        *missiles.HOOKS,
        *recovery.HOOKS,
    )
    locations = body.LOCATIONS
    random_locations = body.RANDOM_LOCATIONS

    def from_behind(self, location: Location) -> Location:
        return self.location(Part.SKULL) if location.part is Part.FACE else location

    def strength(self, figure: Figure) -> int:
        return body.strength(figure)

    def range_modifier(self, yards: float) -> int:
        return missiles.range_modifier(yards)

    def halves_damage(self, mode: Mode, yards: int) -> bool:
        return mode.missile.half_range is not None and yards >= mode.missile.half_range

    def aim_bonus(self, mode: Mode, aim: Aim, yards: int) -> dict[str, int]:
        return missiles.aim_bonus(mode, aim)

    def attack_is_critical(self, mode: Mode, total: int, score: int) -> bool:
        return missiles.attack_is_critical(mode, total, score)

    def shield_stops(self, mode: Mode) -> bool:
        return not mode.firearm

    def retrained(self, sheet: Sheet, weapon: Weapon) -> Weapon:
        return missiles.retrained(sheet, weapon)

    def initiative(self, figure: Figure) -> tuple[float, ...]:
        return figure.sheet.basic_speed, figure.sheet.dx

    def unhindered_move(self, figure: Figure) -> int:
        return body.move(figure)

    def dodge(self, figure: Figure) -> int:
        return body.dodge(figure)

    def dr(self, game: Game, figure: Figure, part: Part) -> int:
        return sum(damage.protection(game, figure, part, ""))

    def hp_and_fp_conditions(self, figure: Figure) -> list[str]:
        worn = {"reeling": body.reeling(figure), "very tired": body.very_tired(figure)}
        return [name for name, so in worn.items() if so]

    def step(self, move: int) -> int:
        return max(1, math.ceil(move / 10))

    def sprint_bonus(self, move: int) -> int:
        return max(1, move // 5)

    def ground_cost(self, terrain: Terrain, cost: int) -> int:
        return cost + 1 if terrain in SLOW else cost

    def shield_bonus(self, figure: Figure) -> int:
        return defenses.shield_bonus(figure)

    def retreat_bonus(self, figure: Figure, defense: Defense) -> int:
        return defenses.retreat_bonus(figure, defense)

    def one_handed(self, figure: Figure, mode: Mode) -> bool:
        return attacks.one_handed(figure, mode)

    def ready_turns(self, figure: Figure, weapon: Weapon, mode: Mode) -> int:
        return attacks.ready_turns(figure, weapon, mode)

    def grazes_torso(self, location: Location, mode: Mode) -> bool:
        return location.part in (*HEAD, Part.GROIN, Part.NECK, Part.VITALS)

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

    def resting_bare_parry(self, figure: Figure, on_sheet: int, target: Target) -> Target:
        return best_bare_parry(figure, on_sheet, swung=False, retreat=False).applied_to(target)

    def apply_damage(self, game: Game, hit: Hit) -> Procedure[Wound]:
        return injury.apply_damage(game, hit)

    def shove(self, game: Game, figure_id: str, origin: Hex, basic: int) -> Procedure[int]:
        return injury.shove(game, figure_id, origin, basic)

    def injure(self, game: Game, figure_id: str, amount: int) -> Procedure[None]:
        return injury.injure(game, figure_id, amount)

    def tire(self, game: Game, figure_id: str, fatigue: int) -> Procedure[None]:
        return injury.tire(game, figure_id, fatigue)
