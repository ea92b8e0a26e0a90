"""A sheet's numbers as an edition plays them, outside any fight."""

from dataclasses import dataclass

from passado.analysis.bench import bench
from passado.combat.attacks.defense_modifiers import resting_defenses
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import DefenseKind
from passado.combat.gm.setup import AddFigure
from passado.geometry import Hex
from passado.model.sheet import Part, Sheet
from passado.model.state import Rules
from passado.model.target import Target


@dataclass(frozen=True)
class Profile:
    sheet: Sheet
    changes: tuple[str, ...]
    """What the edition had to convert."""
    dr: dict[Part, int]
    defenses: dict[DefenseKind, Target]
    """With the weapon and shield that the fighter starts with."""


def profile(sheet: Sheet, rules: Rules) -> Profile:
    game = bench(rules, AddFigure(sheet=sheet, hex=Hex(0, 0)))
    edition, (figure,) = EDITION.of(game), game.state.figures.values()
    dr = {location.part: edition.dr(figure, location.part) for location in edition.locations}
    return Profile(figure.sheet, edition.adopt(sheet)[1], dr, resting_defenses(game, figure))
