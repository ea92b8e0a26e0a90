"""The fight as one figure knows it. A suggestion is made from nothing else."""

from passado.catalog import game_of
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import ALL_OUT_DEFENSE, find_maneuver
from passado.combat.powers.lasting_harm import can_harm
from passado.combat.space.lasting import HARMFUL, WARY
from passado.combat.space.sight import sight
from passado.conditions.elsewhere import ELSEWHERE
from passado.conditions.registry import type_of
from passado.engine.game import Game
from passado.model.figure import Figure, Morale
from passado.model.state import State
from passado.options.concentrated_defense import believed_guard
from passado.tactics.distances import distances_for

EARSHOT = 12
"""The yards within which a foe is heard, whatever is in the way."""


def known_foes(state: State, figure: Figure) -> tuple[str, ...]:
    """Returns the ids of the foes who are not hidden, and whom its side can hear or see."""
    friends = [f for f in state.figures.values() if f.side == figure.side and not f.out]

    def sees(friend: Figure, foe: Figure) -> bool:
        in_line = distances_for(state).sees(friend.hex, foe.hex)
        return in_line and sight(game_of(state), friend, foe).finds

    return tuple(
        foe.id
        for foe in state.foes_of(figure)
        if not (foe.tag.hidden or foe.has(ELSEWHERE))
        and (
            any(friend.hex.distance(foe.hex) <= EARSHOT for friend in friends)
            or any(sees(friend, foe) for friend in friends)
        )
    )


def apparent_hp(game: Game, figure: Figure) -> int:
    """Returns the HP that a figure seems to have: full, 1 if its wounds slow it, or 0."""
    if figure.hp <= 0 or figure.hp == figure.sheet.hp:
        return max(figure.hp, 0)
    worn_down, whole = EDITION.of(game).hp_and_fp_conditions, figure.but(hp=figure.sheet.hp)
    return whole.hp if worn_down(figure) == worn_down(whole) else 1


def _apparent(game: Game, observer: Figure, figure: Figure) -> Figure:
    hp = apparent_hp(game, figure)
    shown = [e for e in figure.effects if type_of(e).informs_tactics]
    if figure is observer:
        # Only this morale turns on a wound too slight to slow it.
        hp = figure.hp if figure.tag.morale is Morale.TIMID else hp
        return figure.but(hp=hp, effects=tuple(shown))
    shown = [e for e in shown if not e.secret and type_of(e).known_to_foes]
    if guard := believed_guard(observer, figure.id):
        shown.append(guard)
    maneuver = find_maneuver(game, figure.maneuver)
    telling = maneuver.family == ALL_OUT_DEFENSE or not maneuver.keeps_defenses
    return figure.but(hp=hp, effects=tuple(shown), maneuver=maneuver.id if telling else None)


def _present(state: State, observer: Figure, foes: tuple[str, ...]) -> list[Figure]:
    everyone = state.figures.values()
    return [f for f in everyone if f.side == observer.side or f.id in foes or f.out]


def game_as_known(game: Game, observer: Figure, foes: tuple[str, ...]) -> Game:
    """Returns the game as a figure knows it: only the named foes, no secrets, and no seed."""
    state = game.state
    figures = {f.id: _apparent(game, observer, f) for f in _present(state, observer, foes)}
    # Effects may name the others, so they are shelved where no rule looks for a figure.
    shelved = {key: f for key, f in state.figures.items() if key not in figures}
    removed = {**state.removed, **shelved}
    if state.lasting:
        # An area that cannot harm it is no reason to go round.
        lasting = {
            key: it
            for key, it in state.lasting.items()
            if it.type == "light" or it.kind not in HARMFUL or can_harm(game, it, observer)
        }
        wary = figures[observer.id]
        figures[observer.id] = wary.but(effects=(*wary.effects, WARY.make({})))
        state = state.but(lasting=lasting)
    return game.scratch(state.but(figures=figures, removed=removed, seed=0, rolls={}), quiet=True)
