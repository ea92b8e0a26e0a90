"""The fight as one figure knows it. A suggestion is made from nothing else."""

from bisect import bisect_left

from passado.catalog import game_of
from passado.combat.base.edition import EDITION, Edition
from passado.combat.base.maneuver import ALL_OUT_DEFENSE, maneuvers
from passado.combat.powers.lasting_harm import can_harm
from passado.combat.space.lasting import HARMFUL, WARY
from passado.combat.space.sight import sight
from passado.conditions.elsewhere import ELSEWHERE
from passado.conditions.registry import type_of
from passado.engine.game import Game
from passado.geometry import Hex
from passado.magic.spellbook import spells_of
from passado.model.figure import Figure, Morale
from passado.model.memo import memoized
from passado.model.sheet import Sheet
from passado.model.state import State
from passado.options.concentrated_defense import believed_guards, usual_guard
from passado.tactics.distances import distances_for

EARSHOT = 12
"""The yards within which a foe is heard, whatever is in the way."""


def known_foes(state: State, figure: Figure) -> tuple[str, ...]:
    """Returns the ids of the foes who are not hidden, and whom its side can hear or see."""
    friends = [f for f in state.figures.values() if f.side == figure.side and not f.out]
    posts = sorted(friend.hex for friend in friends)

    def is_heard(at: Hex) -> bool:
        # Only those in the columns within earshot need be measured.
        first, last = (bisect_left(posts, (at.q + by,)) for by in (-EARSHOT, EARSHOT + 1))
        return any(at.distance(post) <= EARSHOT for post in posts[first:last])

    def sees(friend: Figure, foe: Figure) -> bool:
        in_line = distances_for(state).sees(friend.hex, foe.hex)
        return in_line and sight(game_of(state), friend, foe).finds

    return tuple(
        foe.id
        for foe in state.foes_of(figure)
        if not (foe.tag.hidden or foe.has(ELSEWHERE))
        and (is_heard(foe.hex) or any(sees(friend, foe) for friend in friends))
    )


def _apparent_hp(edition: Edition, figure: Figure) -> int:
    """Returns the HP that a figure seems to have: full, 1 if its wounds slow it, or 0."""
    if figure.hp <= 0 or figure.hp == figure.sheet.hp:
        return max(figure.hp, 0)
    worn_down, whole = edition.hp_and_fp_conditions, figure.but(hp=figure.sheet.hp)
    return whole.hp if worn_down(figure) == worn_down(whole) else 1


@memoized
def _heals(sheet: Sheet) -> bool:
    return any(spell.played and spell.row.heals for spell in spells_of(sheet))


def _as_it_sees_itself(edition: Edition, figure: Figure) -> Figure:
    # Only this morale turns on a wound too slight to slow it.
    hp = figure.hp if figure.tag.morale is Morale.TIMID else _apparent_hp(edition, figure)
    return figure.but(hp=hp, effects=tuple(e for e in figure.effects if type_of(e).informs_tactics))


@memoized
def _as_others_see_it(figure: Figure, edition: Edition, telling: bool, guard: str | None) -> Figure:
    """`telling` is whether its maneuver shows, and `guard` is the area that it seems to guard."""
    types = ((effect, type_of(effect)) for effect in figure.effects if not effect.secret)
    shown = [effect for effect, it in types if it.informs_tactics and it.known_to_foes]
    if guard:
        shown.append(usual_guard(guard))
    hp, maneuver = _apparent_hp(edition, figure), figure.maneuver if telling else None
    return figure.but(hp=hp, effects=tuple(shown), maneuver=maneuver)


def _present(state: State, observer: Figure, foes: tuple[str, ...]) -> list[Figure]:
    side = observer.side
    return [f for key, f in state.figures.items() if key in foes or f.side == side or f.out]


def game_as_known(game: Game, observer: Figure, foes: tuple[str, ...]) -> Game:
    """Returns the game as a figure knows it: only the named foes, no secrets, and no seed."""
    state = game.state
    edition, guards = EDITION.of(game), believed_guards(observer)
    telling = {m.id for m in maneuvers(game) if not m.keeps_defenses or m.family == ALL_OUT_DEFENSE}
    figures = {
        f.id: _as_it_sees_itself(edition, f)
        if f is observer
        else _as_others_see_it(f, edition, f.maneuver in telling, guards.get(f.id))
        for f in _present(state, observer, foes)
    }
    if _heals(observer.sheet):
        # A healer looks to its friends' wounds.
        friends = (f for f in state.figures.values() if f.side == observer.side)
        figures |= {f.id: figures[f.id].but(hp=f.hp) for f in friends if f.hp > 0}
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
