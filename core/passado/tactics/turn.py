"""A suggested turn for the acting figure."""

from collections.abc import Iterator
from functools import partial

from passado.analysis.odds import attack_odds
from passado.combat.attack import Attack, AttackPlanner
from passado.combat.attacks.attack_modifiers import attack_target
from passado.combat.attacks.defense import retreats_by_default
from passado.combat.attacks.resolve_melee import grazes
from passado.combat.base.attack_types import Strike
from passado.combat.base.maneuver import ALL_OUT_DEFENSE, find_maneuver
from passado.combat.body.held_items import missiles
from passado.combat.body.holds import in_close_combat_or_hold
from passado.combat.body.steeds import is_steed
from passado.conditions.crippled import lame
from passado.engine.command import Command
from passado.engine.game import Game
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.state import State
from passado.model.turn import Stride
from passado.records import record
from passado.tactics.attack_value import best_defense, chance_to_land
from passado.tactics.caching import Cache, key_of
from passado.tactics.context import Context, TurnPlan
from passado.tactics.knowledge import game_as_known, known_foes
from passado.tactics.priorities import decide
from passado.traits.registry import has_trait
from passado.traits.temper import BLOODLUST
from passado.wording import capitalized, percent

_FEW = 6
"""The most figures for which plans are cached. With more, no state is likely to come twice."""


@record(kw_only=True)
class Suggestion:
    commands: tuple[Command, ...]
    """What to do now, in order. None of them can be refused, however the dice fall.

    They stop at the first that rolls dice, asks or is interrupted. The other fields tell of the
    whole plan, and the next suggestion takes up the rest of it.
    """
    strides: tuple[Stride, ...]
    hex: Hex
    facing: int
    foe: str | None
    summary: str
    reason: str


def suggest(game: Game) -> Suggestion | None:
    """Returns a suggestion for the rest of the turn, or None if nobody is acting or it is done."""
    thought = _think(game)
    if thought is None:
        return None
    context, plan, commands = thought
    *before, last = plan.commands
    attack = last if isinstance(last, Attack) else None
    there = (context.after(*(before if attack else plan.commands)) or context).game
    summary = capitalized(plan.words)
    if attack:
        planner = AttackPlanner(there, attack)
        attack_plan = planner.best()
        there = planner.after(attack_plan.strides)
        if not (attack_plan.strike.feint or attack_plan.strike.at or attack_plan.strike.technique):
            summary += f", {percent(_lands(there, attack_plan.strike))} to land"
    figure = there[context.me.id]
    return Suggestion(
        commands=commands,
        strides=there.turn.path[len(context.turn.path) :],
        hex=figure.hex,
        facing=figure.facing,
        foe=plan.foe,
        summary=summary,
        reason=plan.reason,
    )


def _lands(game: Game, strike: Strike) -> float:
    """Returns the attack card's chance to land. Only unusual cases take the slow, exact way."""
    foe = game[strike.defender]
    guarded = find_maneuver(game, foe.maneuver).family == ALL_OUT_DEFENSE
    # `best_defense` expects a retreat of whoever Passado rolls for, and the card may not.
    differs = retreats_by_default(foe) == foe.tag.player_rolls
    if guarded or differs or grazes(game, strike) or not (strike.mode.melee and strike.location):
        return float(attack_odds(game, strike).lands)
    score = best_defense(game, strike)[1]
    return chance_to_land(attack_target(game, strike).value, score)


def _worth_fighting(game: Game, foes: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the foes worth attacking: one that is down and beaten waits while others fight on.

    Bloodlust spares nobody.
    """
    if has_trait(game[game.turn.figure].sheet.traits, BLOODLUST):
        return foes

    def beaten(foe: Figure) -> bool:
        down = foe.posture.sprawled and (foe.hp <= 0 or lame(foe))
        return down and not (missiles(foe) or in_close_combat_or_hold(foe))

    foes = tuple(key for key in foes if not is_steed(game.state, game[key]))
    # The rest of a turn's blows may be bound to the foe of the first.
    able = () if game.turn.acted else tuple(key for key in foes if not beaten(game[key]))
    return able or foes


def playable(game: Game, commands: tuple[Command, ...]) -> tuple[Command, ...]:
    """Returns the commands up to the first whose outcome is open, or () if the rules would refuse
    one.

    They are tried on the real fight, since a plan is made from only what its figure knows.
    """
    trial = game.scratch(quiet=True)
    for count, command in enumerate(commands, 1):
        try:
            question = next(command.procedure(trial), None)
        except Refused:
            return ()
        if question or not same_turn(game.state, trial.state):
            return commands[:count]
    return commands


def same_turn(before: State, now: State) -> bool:
    """Returns whether the turn that was under way still is, with nobody interrupting it."""
    was, actor = before.actor, now.actor
    if was is None or actor is None or len(before.turns) != len(now.turns):
        return False
    same_maneuver = before.turns[-1].earlier == now.turns[-1].earlier
    return same_maneuver and (was.id, was.turns) == (actor.id, actor.turns)


def _think(game: Game) -> tuple[Context, TurnPlan, tuple[Command, ...]] | None:
    """Returns the context, a plan that the rules allow, and its commands to give now, or None."""
    for believed, marks in _beliefs(game):
        if (plan := decide(context := Context(believed, marks))) is None:
            return None
        if commands := playable(game, plan.commands):
            return context, plan, commands
    return None


def _beliefs(game: Game) -> Iterator[tuple[Game, tuple[str, ...]]]:
    """Yields the fight as the acting figure knows it, with the foes that it means to fight.

    It then yields the fight with everyone in it, so that a figure who would walk into somebody
    that it knew nothing of can think again and go round.
    """
    state, figure = game.state, game.state.actor
    if figure is None:
        return
    foes = known_foes(state, figure)
    marks = _worth_fighting(game, foes)
    yield game_as_known(game, figure, foes), marks
    if (everyone := tuple(foe.id for foe in state.foes_of(figure))) != foes:
        yield game_as_known(game, figure, everyone), marks


class SuggestionCache:
    """A cache of suggestions for one fight, keyed by the state that each figure believes in."""

    def __init__(self) -> None:
        self._plans = Cache[tuple[Command, ...]](20_000)

    def plans(self, game: Game) -> Iterator[tuple[Command, ...]]:
        """Yields the commands of each plan in turn. `suggest` gives the first that is playable."""
        for believed, marks in _beliefs(game):
            plan = partial(_commands, believed, marks)
            few = len(game.state.figures) <= _FEW
            commands = self._plans.get((key_of(believed.state), marks), plan) if few else plan()
            if not commands:
                return
            yield commands


def _commands(believed: Game, marks: tuple[str, ...]) -> tuple[Command, ...]:
    plan = decide(Context(believed, marks))
    return plan.commands if plan else ()
