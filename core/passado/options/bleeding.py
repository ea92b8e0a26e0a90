"""Bleeding: an open wound takes a HT roll each minute, and costs HP until it stops."""

from typing import TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import EACH_SECOND, WOUNDED, Wounded
from passado.combat.base.injury_types import PIERCING
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.body.body_types import anatomy
from passado.conditions.afflictions import MINUTE
from passado.conditions.definition import Badge, ConditionDef, GmOption, end_effect
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Rule
from passado.model.effect import Effect
from passado.model.figure import Figure, Out
from passado.model.target import Target
from passado.options import BASIC_SET

_SUCCESSES_TO_STOP = 3


class Bleeding(TypedDict):
    due: int
    """The second of the next roll."""
    successes: int
    """How many rolls have been made in a row."""


def bleed(game: Game, figure_id: str) -> None:
    """Starts a figure bleeding. A new wound on one that bleeds already starts its count again."""
    earlier = BLEEDING.of(game[figure_id])
    due = earlier["due"] if earlier else game.state.round + MINUTE
    game.add_effect(figure_id, BLEEDING.make(Bleeding(due=due, successes=0)))


def _open_wound(game: Game, wounded: Wounded) -> None:
    figure, kind = game[wounded.hit.victim], wounded.hit.damage.type
    opens = kind in ("cut", *PIERCING) or (kind in ("burn", "cor") and wounded.wound.major)
    if opens and wounded.wound.injury and anatomy(game, figure).bleeds and not figure.has(Out.DEAD):
        if not figure.has(BLEEDING):
            game.note(f"{figure.name} is bleeding.", figure.id, kind="condition")
        bleed(game, figure.id)


def _each_minute(effect: Effect, game: Game, figure: Figure) -> Procedure[None]:
    bleeding = BLEEDING.read(effect)
    if game.state.round < bleeding["due"]:
        return

    def health(figure: Figure) -> Target:
        lost = figure.sheet.hp - figure.hp
        return roll_target(game, figure, "HT", Purpose.REACTION).plus(-(lost // 5), "wounds")

    roll = yield from roll_for(game, figure.id, "bleed", "against bleeding", health)
    successes = bleeding["successes"] + 1 if roll.success else 0
    result = "loses no more blood" if roll.success else "loses blood"
    game.note(f"{figure.name} {result}.", figure.id, roll, kind="condition")
    if roll.critical_success or successes == _SUCCESSES_TO_STOP:
        end_effect(game, figure.id, effect, logged=True)
        return
    rest = Bleeding(due=game.state.round + MINUTE, successes=successes)
    game.add_effect(figure.id, BLEEDING.make(rest))
    if not roll.success:
        yield from EDITION.of(game).injure(game, figure.id, 3 if roll.critical else 1)


BLEEDING = ConditionDef(
    "bleeding",
    Bleeding,
    label="bleeding",
    carried=True,
    visible=True,
    badge=Badge("bleeding", rank=35),
    hooks=(EACH_SECOND.own(_each_minute),),
    idle_until=lambda bleeding: bleeding["due"],
    gm_options=(GmOption("bleeding", "Bleeding", bleed),),
)

RULE = Rule(
    id="bleeding",
    title="Bleeding",
    summary="Cuts, stabs, shots and major burns bleed: a HT roll each minute, or 1 HP is lost.",
    source=BASIC_SET,
    rulings=(
        "The roll is at −1 for every 5 HP lost, and a critical failure costs 3 HP.",
        "A critical success, or three successes in a row, stops it.",
        "A new wound starts the count of successes again.",
    ),
    hooks=(WOUNDED(_open_wound),),
)
