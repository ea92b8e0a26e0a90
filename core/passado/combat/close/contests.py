"""The contests of close combat."""

from collections.abc import Callable

from passado.combat.attacks.resolve_melee import technique_sentence
from passado.combat.base.attack_types import Contest, Strike
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against, roll_target
from passado.combat.status.contests import margin_of_victory, outcome_for
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, whole_margin
from passado.engine.rolls import Checked
from passado.model.figure import Figure
from passado.model.target import Target

GRAPPLING_SKILLS = ("Judo", "Sumo Wrestling", "Sumo", "Wrestling")


def strength(game: Game, figure: Figure, *purposes: Purpose) -> Target:
    return roll_target(game, figure, "ST", Purpose.GRAPPLING, *purposes)


def best(*targets: Target) -> Target:
    return max(targets, key=lambda target: target.value)


def grappling_target(game: Game, figure: Figure, *, acting: bool) -> Target:
    """Returns a figure's best of ST, DX and a grappling skill.

    Shock counts only if it is `acting`.
    """
    purposes = () if acting else (Purpose.REACTION,)
    agility = against(game, "DX", *purposes, skills=GRAPPLING_SKILLS)
    return best(strength(game, figure), agility(figure))


def hold_contest(
    game: Game, strike: Strike, scores: Callable[[], Contest], deed: str, *, leading: bool = False
) -> Procedure[tuple[int, Checked]]:
    """Rolls a contest, and returns the attacker's margin of victory and the attacker's roll."""
    attacker, defender = strike.attacker, strike.defender
    reads = (lambda margin: None) if scores().regular else whole_margin
    mine = yield from game.check(
        lambda: Check(
            key="wrestle",
            figure=attacker,
            title=deed,
            target=scores().mine,
            leading=leading,
            reads=reads,
        )
    )
    game.note(f"{deed}.", attacker, mine)
    theirs = yield from game.check(
        lambda: Check(
            key="resist",
            figure=defender,
            title=f"{game[defender].name} resists",
            target=scores().theirs,
            reads=reads,
        )
    )
    margin = margin_of_victory(scores(), mine, theirs)
    game.note(
        outcome_for(game[defender].name, scores(), -margin),
        defender,
        theirs,
        public=outcome_for(game[defender].name, scores(), -margin, by_how_much=False),
    )
    return margin, mine


def roll_technique_contest(game: Game, strike: Strike) -> Procedure[int]:
    """Rolls the contest that replaces a technique's attack, and returns the margin of victory."""
    assert strike.technique
    scores = strike.technique.contest
    assert scores
    deed = technique_sentence(game, strike)
    margin, _ = yield from hold_contest(
        game, strike, lambda: scores(game, strike), deed, leading=True
    )
    return margin
