"""A suggested turn for the acting figure."""

from collections.abc import Hashable
from dataclasses import dataclass

from passado.analysis.odds import attack_odds
from passado.combat.aiming import attack_target
from passado.combat.attack import Attack, Openings
from passado.combat.blows import Strike
from passado.combat.exchange import grazes
from passado.combat.hands import lame, missiles
from passado.combat.holds import entangled
from passado.combat.maneuver import ALL_OUT_DEFENSE, find_maneuver
from passado.engine.command import Command
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.state import State
from passado.model.turn import Stride
from passado.tactics.appraisal import best_defense, landing
from passado.tactics.deciding import decide
from passado.tactics.knowledge import FEW, belief, known_foes, outlook
from passado.tactics.mind import Mind, Plan
from passado.wording import capitalized, percent

_MOST_REMEMBERED = 20_000


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    commands: tuple[Command, ...]
    """In order, without the final `EndTurn`."""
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
    mind, plan = thought
    *before, last = plan.commands
    attack = last if isinstance(last, Attack) else None
    there = (mind.after(*(before if attack else plan.commands)) or mind).game
    summary = capitalized(plan.words)
    if attack:
        openings = Openings(there, attack)
        opening = openings.best()
        there = openings.after(opening.strides)
        if not (opening.strike.feint or opening.strike.at or opening.strike.technique):
            summary += f", {percent(_lands(there, opening.strike))} to land"
    figure = there[mind.me.id]
    return Suggestion(
        commands=plan.commands,
        strides=there.turn.path[len(mind.turn.path) :],
        hex=figure.hex,
        facing=figure.facing,
        foe=plan.foe,
        summary=summary,
        reason=plan.reason,
    )


def _lands(game: Game, strike: Strike) -> float:
    """As the attack card has it. Walking the dice is slow, so it is kept for the odd cases."""
    foe = game[strike.defender]
    guarded = find_maneuver(game, foe.maneuver).name == ALL_OUT_DEFENSE
    # The card assumes that no player's figure retreats, whoever rolls for it.
    stands = foe.tag.player and not foe.tag.player_rolls
    if guarded or stands or grazes(game, strike) or not (strike.mode.melee and strike.location):
        return float(attack_odds(game, strike).lands)
    score = best_defense(game, strike)[1]
    return landing(attack_target(game, strike).value, score)


def _unknown(state: State, figure: Figure, foes: tuple[str, ...]) -> bool:
    return len(state.foes_of(figure)) > len(foes)


def _worth_fighting(game: Game, foes: tuple[str, ...]) -> tuple[str, ...]:
    """A foe who is down and done for can wait, while any other fights on."""

    def beaten(foe: Figure) -> bool:
        down = foe.posture.sprawled and (foe.hp <= 0 or lame(foe))
        return down and not (missiles(foe) or entangled(foe))

    # The rest of a turn's blows may be bound to the foe of the first.
    able = () if game.turn.acted else tuple(key for key in foes if not beaten(game[key]))
    return able or foes


def _think(game: Game) -> tuple[Mind, Plan] | None:
    state, figure = game.state, game.state.actor
    if figure is None:
        return None
    foes = known_foes(state, figure)
    marks = _worth_fighting(game, foes)
    mind = Mind(belief(game, figure, foes), marks)
    plan = decide(mind)
    if plan and _unknown(state, figure, foes) and not Mind(game, marks).after(*plan.commands):
        # It would walk into somebody that it knew nothing of, and so must go round.
        everyone = tuple(foe.id for foe in state.foes_of(figure))
        mind = Mind(belief(game, figure, everyone), marks)
        plan = decide(mind)
    return (mind, plan) if plan else None


class Tactician:
    """Suggests turn after turn of one fight, and never thinks the same thing through twice."""

    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[tuple[Command, ...], State]] = {}
        """Each keeps the state whose sheets and map are in its key by identity."""

    def commands(self, game: Game) -> tuple[Command, ...]:
        """Those of `suggest`."""
        state, figure = game.state, game.state.actor
        if figure is None or len(state.figures) > FEW:
            return _commands(game)
        foes = known_foes(state, figure)
        if _unknown(state, figure, foes):
            return _commands(game)
        key = outlook(game, figure, foes)
        known = self._known.get(key)
        if known is None:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            known = self._known[key] = _commands(game), state
        return known[0]


def _commands(game: Game) -> tuple[Command, ...]:
    thought = _think(game)
    return thought[1].commands if thought else ()
