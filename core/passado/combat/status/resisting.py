"""Rolling to resist a poison, an affliction or a spell, and being immune to one."""

from collections.abc import Callable, Hashable, Iterable, Mapping

from passado.combat.base.hooks import IMMUNITY
from passado.combat.base.roll_types import Attribute, Hazard, Purpose
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.conditions.faltered import roll_ht
from passado.engine.game import Game, Procedure
from passado.engine.rolls import Checked
from passado.model.figure import Figure
from passado.model.target import Target


def immunity(game: Game, figure: Figure, hazards: Iterable[Hazard]) -> str | None:
    """Returns the name of the trait that makes a figure immune to any of some hazards, or None."""
    return next(filter(None, (IMMUNITY.first(game, (figure, each)) for each in hazards)), None)


def is_unaffected(game: Game, figure_id: str, hazards: Iterable[Hazard]) -> bool:
    """Returns whether a figure is immune to any of some hazards, and logs it if so."""
    figure = game[figure_id]
    if why := immunity(game, figure, hazards):
        game.note(f"{figure.name} is not affected.", figure_id, working=why, kind="condition")
    return why is not None


def resistance_target(
    game: Game, figure: Figure, attribute: Attribute, hazards: tuple[Hazard, ...]
) -> Target:
    """Returns what a figure resists some hazards with, before the attack's own modifier."""
    return roll_target(game, figure, attribute, Purpose.REACTION, hazards=hazards)


def resist(
    game: Game,
    figure_id: str,
    attribute: Attribute,
    modifier: int,
    hazards: tuple[Hazard, ...],
    *,
    what: str = "it",
    key: str = "resist-effect",
    reads: Callable[[int], Hashable] = lambda margin: None,
    others: Mapping[str, int] | None = None,
    partly: bool = False,
) -> Procedure[Checked | None]:
    """Makes and logs a roll to resist `what`. Returns None, with no roll, for one who is immune.

    Pass `reads=whole_margin` if the margin of failure matters. `others` are further modifiers,
    by label. `partly` says that success only lessens the harm.
    """
    if is_unaffected(game, figure_id, hazards):
        return None

    def target(figure: Figure) -> Target:
        label = what.removeprefix("the ") if what != "it" else "potency"
        score = resistance_target(game, figure, attribute, hazards).plus(modifier, label)
        for why, amount in (others or {}).items():
            score = score.plus(amount, why)
        return score

    make_roll = roll_ht if attribute == "HT" else roll_for
    roll = yield from make_roll(game, figure_id, key, f"to resist {what}", target, reads)
    result = ("partly resists" if partly else "resists") if roll.success else "fails to resist"
    game.note(f"{game[figure_id].name} {result} {what}.", figure_id, roll, kind="condition")
    return roll
