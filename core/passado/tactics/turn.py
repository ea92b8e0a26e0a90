"""A suggested turn for the acting figure."""

from dataclasses import dataclass

from passado.analysis.odds import attack_odds
from passado.combat.attack import Attack, AttackPlanner
from passado.combat.attacks.attack_modifiers import attack_target
from passado.combat.attacks.defense import retreats_by_default
from passado.combat.attacks.resolve_melee import grazes
from passado.combat.base.attack_types import Strike
from passado.combat.base.maneuver import ALL_OUT_DEFENSE, find_maneuver
from passado.combat.body.held_items import missiles
from passado.combat.body.holds import in_close_combat_or_hold
from passado.conditions.crippled import lame
from passado.engine.command import Command
from passado.engine.game import Game
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.state import State
from passado.model.turn import Stride
from passado.tactics.attack_value import best_defense, landing
from passado.tactics.caching import Cache, key_of
from passado.tactics.context import Mind, Plan
from passado.tactics.knowledge import belief, known_foes
from passado.tactics.priorities import decide
from passado.wording import capitalized, percent

_FEW = 6
"""With more figures than this, no state is likely to come twice."""


@dataclass(frozen=True, kw_only=True)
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
    """For the rest of the turn. None if nobody is acting, or nothing is left but to end it."""
    thought = _think(game)
    if thought is None:
        return None
    mind, plan, commands = thought
    *before, last = plan.commands
    attack = last if isinstance(last, Attack) else None
    there = (mind.after(*(before if attack else plan.commands)) or mind).game
    summary = capitalized(plan.words)
    if attack:
        openings = AttackPlanner(there, attack)
        opening = openings.best()
        there = openings.after(opening.strides)
        if not (opening.strike.feint or opening.strike.at or opening.strike.technique):
            summary += f", {percent(_lands(there, opening.strike))} to land"
    figure = there[mind.me.id]
    return Suggestion(
        commands=commands,
        strides=there.turn.path[len(mind.turn.path) :],
        hex=figure.hex,
        facing=figure.facing,
        foe=plan.foe,
        summary=summary,
        reason=plan.reason,
    )


def _lands(game: Game, strike: Strike) -> float:
    """The chance that the attack card gives. Only the odd cases take the slow, exact way."""
    foe = game[strike.defender]
    guarded = find_maneuver(game, foe.maneuver).family == ALL_OUT_DEFENSE
    # `best_defense` expects a retreat of whoever Passado rolls for, and the card may not.
    differs = retreats_by_default(foe) == foe.tag.player_rolls
    if guarded or differs or grazes(game, strike) or not (strike.mode.melee and strike.location):
        return float(attack_odds(game, strike).lands)
    score = best_defense(game, strike)[1]
    return landing(attack_target(game, strike).value, score)


def _worth_fighting(game: Game, foes: tuple[str, ...]) -> tuple[str, ...]:
    """A foe who is down and done for can wait, while any other fights on."""

    def beaten(foe: Figure) -> bool:
        down = foe.posture.sprawled and (foe.hp <= 0 or lame(foe))
        return down and not (missiles(foe) or in_close_combat_or_hold(foe))

    # The rest of a turn's blows may be bound to the foe of the first.
    able = () if game.turn.acted else tuple(key for key in foes if not beaten(game[key]))
    return able or foes


def _playable(game: Game, commands: tuple[Command, ...]) -> tuple[Command, ...]:
    """The commands up to the first whose outcome is open, or none if the rules would refuse one.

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
    """Whether the turn that was under way still is, with nobody interrupting it."""
    was, actor = before.actor, now.actor
    if was is None or actor is None or len(before.turns) != len(now.turns):
        return False
    return (was.id, was.turns) == (actor.id, actor.turns)


def _think(game: Game) -> tuple[Mind, Plan, tuple[Command, ...]] | None:
    """A plan that the rules allow, with the commands of it that can be given now."""
    state, figure = game.state, game.state.actor
    if figure is None:
        return None
    foes = known_foes(state, figure)
    marks = _worth_fighting(game, foes)
    everyone = tuple(foe.id for foe in state.foes_of(figure))
    # If it would walk into somebody that it knew nothing of, it thinks again and goes round.
    for present in dict.fromkeys((foes, everyone)):
        mind = Mind(belief(game, figure, present), marks)
        if (plan := decide(mind)) is None:
            return None
        if commands := _playable(game, plan.commands):
            return mind, plan, commands
    return None


class SuggestionCache:
    """Suggests turn after turn of one fight, and plans once for each state that is believed."""

    def __init__(self) -> None:
        self._plans = Cache[tuple[Command, ...]](20_000)

    def commands(self, game: Game) -> tuple[Command, ...]:
        """Returns the commands that `suggest` would give."""
        state, figure = game.state, game.state.actor
        if figure is None or len(state.figures) > _FEW:
            return _commands(game)
        foes = known_foes(state, figure)
        believed, marks = belief(game, figure, foes), _worth_fighting(game, foes)

        def planned() -> tuple[Command, ...]:
            plan = decide(Mind(believed, marks))
            return plan.commands if plan else ()

        commands = self._plans.get((key_of(believed.state), marks), planned)
        # What the figure does not know, such as a foe's Wait, may differ this time.
        return commands and (_playable(game, commands) or _commands(game))


def _commands(game: Game) -> tuple[Command, ...]:
    thought = _think(game)
    return thought[2] if thought else ()
