"""The one place where a figure's success roll gets the modifiers of its traits and conditions."""

from collections.abc import Callable, Hashable

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ROLL_TARGET
from passado.combat.base.roll_types import Attribute, Hazard, Purpose, SuccessRoll
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check
from passado.engine.rolls import Checked
from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.model.target import Target


def roll_target(
    game: Game,
    figure: Figure,
    attribute: Attribute | None,
    *purposes: Purpose,
    score: Target | None = None,
    weapon: Weapon | None = None,
    hazards: tuple[Hazard, ...] = (),
) -> Target:
    """Returns what a figure rolls against: an attribute, or else `score`, a skill or a defense."""
    if score is None:
        assert attribute
        score = Target.of(attribute, _level(game, figure, attribute))
    skill = "" if score.name == attribute else score.name
    roll = SuccessRoll(
        figure=figure,
        attribute=attribute,
        skill=skill,
        purposes=purposes,
        weapon=weapon,
        hazards=hazards,
    )
    return ROLL_TARGET.apply(game, roll, score)


def _level(game: Game, figure: Figure, attribute: Attribute) -> int:
    if attribute == "ST":
        return EDITION.of(game).strength(figure)
    level: int = getattr(figure.sheet, attribute.lower())
    return level


def against(
    game: Game, attribute: Attribute, *purposes: Purpose, skills: tuple[str, ...] = ()
) -> Callable[[Figure], Target]:
    """Returns a function that gives the best of an attribute and those skills a figure has."""

    def best(figure: Figure) -> Target:
        levels = figure.sheet.skills
        scores = [None, *(Target.of(name, levels[name]) for name in skills if name in levels)]
        targets = (roll_target(game, figure, attribute, *purposes, score=s) for s in scores)
        return max(targets, key=lambda target: target.value)

    return best


def roll_for(
    game: Game,
    figure_id: str,
    key: str,
    purpose: str,
    target: Callable[[Figure], Target],
    reads: Callable[[int], Hashable] = lambda margin: None,
) -> Procedure[Checked]:
    """Has a figure roll against one of its own scores, and returns the result.

    For a roll against HT, use `conditions.faltered.roll_ht`.
    """

    def question() -> Check:
        figure = game[figure_id]
        title = f"{figure.name} rolls {purpose}"
        return Check(key=key, figure=figure_id, title=title, target=target(figure), reads=reads)

    return game.check(question)
