"""The side rolls of a contest: stunts, tricks, and allies who fight as one."""

from collections.abc import Callable

from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.body.skills import rollable, skill_target
from passado.combat.movement.stunts import slides_from, swings_from
from passado.combat.space.occupancy import obstacle
from passado.duel.footwork import move_by_stunt
from passado.duel.plans import NO_REPEATS, Duel, Stunt, Trick, duel_of, store_duel
from passado.engine.game import Game, Procedure
from passado.engine.questions import whole_margin
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.figure import Figure
from passado.model.state import State
from passado.model.target import Target

_Destination = Callable[[State, Hex, Hex], Hex | None]
"""Gives the hex that a stunt ends in, from the fighter's hex and the prop's."""


def _onto(state: State, at: Hex, prop: Hex) -> Hex | None:
    return prop if prop != at else None


def _past(state: State, at: Hex, prop: Hex) -> Hex | None:
    beside = (to for to in prop.neighbors() if not obstacle(state, to))
    return max(beside, key=at.distance, default=None)


def _by_rope(state: State, at: Hex, prop: Hex) -> Hex | None:
    swings = swings_from(state.battlefield, at) or swings_from(state.battlefield, prop)
    return max((to for to in swings if not obstacle(state, to)), key=at.distance, default=None)


def _down_the_rail(state: State, at: Hex, prop: Hex) -> Hex | None:
    return next(reversed(slides_from(state.battlefield, prop)), None)


_PROPS: dict[Terrain, tuple[str, str, _Destination | None]] = {
    Terrain.BARREL: ("Kicks a barrel at the foe’s legs", "DX", None),
    Terrain.CRATE: ("Springs onto a crate", "Acrobatics", _onto),
    Terrain.TABLE: ("Vaults over the table", "Acrobatics", _past),
    Terrain.BOULDER: ("Fights from the top of the boulder", "Acrobatics", _onto),
    Terrain.PILLAR: ("Ducks around the pillar", "DX", _past),
    Terrain.TREE: ("Lets a branch whip back", "DX", None),
    Terrain.STAIRS: ("Takes the higher step", "Tactics", _onto),
    Terrain.BANISTER: ("Slides down the banister", "Acrobatics", _down_the_rail),
    Terrain.ROPE: ("Swings on the rope", "Acrobatics", _by_rope),
    Terrain.CHANDELIER: ("Swings from the chandelier", "Acrobatics", _by_rope),
    Terrain.MUD: ("Flicks mud at the foe’s eyes", "DX", None),
    Terrain.SHALLOWS: ("Kicks up a sheet of water", "DX", None),
}
_PROP_YARDS = 3


def suggested_stunts(state: State, at: Hex) -> list[Stunt]:
    """Returns stunts that use the nearby terrain, nearest first."""
    stunts: dict[Terrain, Stunt] = {}
    for prop in sorted(at.within(_PROP_YARDS), key=at.distance):
        if (terrain := state.battlefield.at(prop)) in _PROPS and terrain not in stunts:
            words, skill, destination = _PROPS[terrain]
            to = destination(state, at, prop) if destination else None
            stunts[terrain] = Stunt(words=words, skill=skill, negated_with="DX", to=to)
    return list(stunts.values())


def _tried(figure_id: str, foe: str, stunt: Stunt) -> tuple[str, str, str]:
    return figure_id, foe, " ".join(stunt.words.casefold().strip(" .!").split())


def repeats(duel: Duel, figure_id: str, foe: str, stunt: Stunt) -> int:
    return duel.stunts.count(_tried(figure_id, foe, stunt))


def stunt_bar(game: Game, figure_id: str, foe: str, stunt: Stunt) -> str | None:
    seen = repeats(duel_of(game.state), figure_id, foe, stunt)
    return f"{game[foe].name} has seen that one" if seen and game.setting(NO_REPEATS) else None


def stunt_target(game: Game, duel: Duel, figure: Figure, foe: str, stunt: Stunt) -> Target:
    penalty = -2 * repeats(duel, figure.id, foe, stunt)
    return skill_target(game, figure, stunt.skill, Purpose.LONG_TASK).plus(penalty, "tried before")


def pull_stunt(game: Game, figure_id: str, foe: str, stunt: Stunt) -> Procedure[int]:
    """Rolls a stunt, and returns what it adds to the contest."""
    name, other = game[figure_id].name, game[foe].name
    roll = yield from roll_for(
        game,
        figure_id,
        "stunt",
        "for the stunt",
        lambda figure: stunt_target(game, duel_of(game.state), figure, foe, stunt),
    )
    duel = duel_of(game.state)
    store_duel(game, duel.but(stunts=(*duel.stunts, _tried(figure_id, foe, stunt))))
    words = stunt.words.rstrip(" .!")
    if not roll.success:
        cost = stunt.consequence.rstrip(" .") or "−1 to the contest"
        game.note(f"{name} tries a stunt: {words}. It goes wrong: {cost}.", figure_id, roll)
        return 0 if stunt.consequence else -1
    game.note(f"{name} pulls a stunt: {words}.", figure_id, roll)
    if stunt.to:
        move_by_stunt(game, figure_id, stunt.to, foe)
    answer = yield from roll_for(
        game,
        foe,
        "negate",
        "against the stunt",
        lambda f: skill_target(game, f, stunt.negated_with, Purpose.LONG_TASK),
    )
    result = "is equal to it" if answer.success else f"is thrown by it: +1 for {name}"
    game.note(f"{other} {result}.", foe, answer)
    return 0 if answer.success else 1


def play_trick(game: Game, figure_id: str, foe: str, trick: Trick) -> Procedure[bool]:
    """Rolls the contest of a ruse, and returns whether the foe is fooled."""
    name, other = game[figure_id].name, game[foe].name
    attempt = yield from roll_for(
        game,
        figure_id,
        "trick",
        "for the ruse",
        lambda f: skill_target(game, f, trick.skill, Purpose.LONG_TASK),
        whole_margin,
    )
    aim = trick.words.rstrip(" .") or f"to lead {other} on"
    game.note(f"{name} has another aim: {aim}.", figure_id, attempt, secret=game[figure_id].npc)
    answer = yield from roll_for(
        game,
        foe,
        "resist-trick",
        "to see through it",
        lambda figure: skill_target(game, figure, trick.resisted_with, Purpose.LONG_TASK),
        whole_margin,
    )
    fooled = attempt.margin > answer.margin
    game.note(f"{other} {'falls for it' if fooled else 'is not taken in'}.", foe, answer)
    return fooled


def _tactics(figure: Figure) -> int:
    return rollable(figure.sheet)["Tactics"]


def _roll_to_coordinate(
    game: Game, attacker: str, lone: str, allies: list[str], penalty: int
) -> Procedure[bool]:
    def tactics(figure: Figure) -> Target:
        level = min(_tactics(figure), max(_tactics(game[ally]) for ally in allies))
        skill = Target.of("Tactics", level)
        return roll_target(game, figure, "IQ", Purpose.LONG_TASK, score=skill).plus(
            penalty, "strangers" if penalty == -2 else "other traditions"
        )

    attempt = yield from roll_for(
        game, attacker, "coordinate", "to coordinate", tactics, whole_margin
    )
    game.note(f"{game[attacker].name} tries to fight in concert.", attacker, attempt)
    answer = yield from roll_for(
        game,
        lone,
        "divide",
        "to keep them apart",
        lambda f: skill_target(game, f, "Tactics", Purpose.LONG_TASK),
        whole_margin,
    )
    won = attempt.margin > answer.margin
    result = f"is outmaneuvered: +1 for {game[attacker].name}" if won else "keeps them apart"
    game.note(f"{game[lone].name} {result}.", lone, answer)
    return won


def coordinate(game: Game, lone: str, penalty: int) -> Procedure[None]:
    """Has each attacker roll the lower of its own Tactics and its best ally's, to coordinate."""
    attackers, winners = duel_of(game.state).foes_of(lone), []
    for attacker in attackers:
        allies = [other for other in attackers if other != attacker]
        if (yield from _roll_to_coordinate(game, attacker, lone, allies, penalty)):
            winners.append(attacker)
    duel = duel_of(game.state)
    store_duel(game, duel.but(coordinated={**duel.coordinated, lone: tuple(winners)}))
