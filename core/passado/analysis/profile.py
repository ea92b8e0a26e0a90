"""A sheet's numbers as an edition plays them, outside any fight."""

from passado.analysis.bench import bench
from passado.combat.attacks.attack_modifiers import weapon_damage
from passado.combat.attacks.defense_modifiers import resting_defenses
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import DefenseKind
from passado.combat.body.held_items import reach_at_size
from passado.combat.gm.setup import AddFigure
from passado.combat.movement.flying import flight_of
from passado.combat.movement.high_speed import enhancement
from passado.combat.movement.swimming import water_move
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.sheet import Part, Sheet, Weapon
from passado.model.state import Rules
from passado.model.target import Target
from passado.records import record


@record
class SheetProfile:
    sheet: Sheet
    """The sheet, for display only: its damage and reach have bonuses that play would add again."""
    changes: tuple[str, ...]
    """What the edition had to convert."""
    dr: dict[Part, int]
    defenses: dict[DefenseKind, Target]
    """Its defenses with the weapon and shield that it starts with."""
    moves: dict[str, int | None]
    """Its yards a second: `ground`, `top` at its fastest on the ground, `air` and `water`."""


def profile(sheet: Sheet, rules: Rules) -> SheetProfile:
    game = bench(rules, AddFigure(sheet=sheet, hex=Hex(0, 0)))
    edition, (figure,) = EDITION.of(game), game.state.figures.values()
    dr = {location.part: edition.dr(game, figure, location.part) for location in edition.locations}
    weapons = tuple(_as_wielded(game, figure, weapon) for weapon in figure.sheet.weapons)
    played = figure.sheet.but(weapons=weapons)
    return SheetProfile(
        played, edition.adopt(sheet)[1], dr, resting_defenses(game, figure), _moves(game, figure)
    )


def _moves(game: Game, figure: Figure) -> dict[str, int | None]:
    edition, flight = EDITION.of(game), flight_of(game, figure)
    move = edition.move(game, figure)
    enhanced = int(move * enhancement(game, figure, "ground").factor)
    return {
        "ground": move,
        "top": max(enhanced, move + edition.sprint_bonus(move)) if move else 0,
        "air": flight.move if flight else None,
        "water": water_move(game, figure),
    }


def _as_wielded(game: Game, figure: Figure, weapon: Weapon) -> Weapon:
    modes = (
        mode.but(
            damage=weapon_damage(game, figure, weapon, mode),
            reach=reach_at_size(figure.sheet.size, weapon, mode.reach),
        )
        for mode in weapon.modes
    )
    return weapon.but(modes=tuple(modes))
