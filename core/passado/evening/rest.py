"""Time that passes between fights: FP come back, the fallen wake, and conditions run on."""

from collections.abc import Sequence
from typing import TypedDict

from pydantic import Field

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import REST_SECONDS
from passado.combat.base.success_rolls import against
from passado.combat.sequence.turns import pass_seconds
from passado.combat.space.occupancy import make_room
from passado.combat.status.healing import restore_fp
from passado.combat.status.put_out import put_out
from passado.conditions.faltered import roll_ht
from passado.conditions.out_of_the_fight import OUT
from passado.engine.command import Command
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.magic.energy import recovery_seconds, seconds_to_refill
from passado.model.attack_effects import MINUTE
from passado.model.effect import EffectType
from passado.model.figure import Figure, Out
from passado.model.state import State
from passado.wording import duration, listed, number

HOUR = 60 * MINUTE
LONGEST_REST = 24 * 60
"""In minutes."""


class Elapsed(TypedDict):
    seconds: int


_RESTED = EffectType("rested", Elapsed, momentary=False, informs_tactics=False)
"""The rest that has not yet come to a whole FP."""
_LYING = EffectType("lying", Elapsed, momentary=False, informs_tactics=False)
"""The time that a fallen figure has lain since the fight, or since it last rolled."""


def between_fights(state: State) -> None:
    """Raises `Refused` unless a fight has ended and no other has begun."""
    if state.phase != "over":
        raise Refused("End the fight first." if state.round else "No fight has been fought yet.")


def companions(state: State, side: str) -> list[Figure]:
    """Returns the living figures of a side that are on the map."""
    everyone = state.figures.values()
    return [f for f in everyone if f.side == side and not (f.has(Out.DEAD) or f.fled)]


def seconds_a_point(game: Game, figure: Figure) -> int:
    """Returns the seconds of rest that give a figure back 1 FP."""
    usual, by_magic = REST_SECONDS.apply(game, figure, 10 * MINUTE), recovery_seconds(figure.sheet)
    return min(usual, by_magic) if by_magic < 10 * MINUTE else usual


def minutes_to_recover(game: Game, figures: Sequence[Figure]) -> int:
    """Returns the minutes of rest after which some figures all have their energy back."""

    def seconds(figure: Figure) -> int:
        rested = _RESTED.of(figure)
        needed = (figure.sheet.fp - figure.fp) * seconds_a_point(game, figure)
        needed -= rested["seconds"] if rested else 0
        return max(needed, seconds_to_refill(figure, game.state.round))

    return min(LONGEST_REST, -(-max(map(seconds, figures), default=0) // MINUTE))


def pass_time(game: Game, seconds: int, side: str, working: str = "") -> Procedure[None]:
    """Runs the clock while a side rests. `working` is the id of one who is busy meanwhile."""
    until = game.state.round + seconds
    while (left := until - game.state.round) > 0:
        fallen = (f for f in companions(game.state, side) if _wait_to_wake(f))
        step = min([left, *(max(1, _wait_to_wake(f) - _lain(f)) for f in fallen)])
        yield from pass_seconds(game, game.state.round + step)
        for figure in companions(game.state, side):
            if figure.id != working:
                _recover(game, figure, step)
            yield from _lie(game, figure.id, step)


def _recover(game: Game, figure: Figure, seconds: int) -> None:
    rested, rate = _RESTED.of(figure), seconds_a_point(game, figure)
    points, rest = divmod(seconds + (rested["seconds"] if rested else 0), rate)
    if gained := points and restore_fp(game, figure.id, points):
        fp = EDITION.of(game).words.fp
        working = f"1 for each {duration(rate)} · {fp} {number(figure.fp)} → {figure.fp + gained}"
        text = f"{figure.name} regains {gained} {fp}."
        game.note(text, figure.id, working=working, kind="condition", for_npc="")
    if figure.fp + gained < figure.sheet.fp:
        game.add_effect(figure.id, _RESTED.make({"seconds": rest}))
    elif rested:
        game.remove_effects(figure.id, _RESTED)


def _wait_to_wake(figure: Figure) -> int:
    """Returns the seconds between a fallen figure's chances, or 0 if time alone changes nothing."""
    if figure.has(Out.MORTALLY_WOUNDED):
        return HOUR // 2
    fainted = figure.effect(OUT[Out.UNCONSCIOUS])
    if fainted is None or fainted.ends or (figure.sheet.fp and figure.fp <= 0):
        return 0
    return 15 * MINUTE if figure.hp > 0 else HOUR if figure.hp > -figure.sheet.hp else 12 * HOUR


def _lain(figure: Figure) -> int:
    lying = _LYING.of(figure)
    return lying["seconds"] if lying else 0


def _lie(game: Game, figure_id: str, seconds: int) -> Procedure[None]:
    figure = game[figure_id]
    wait, lain = _wait_to_wake(figure), _lain(figure) + seconds
    if wait > lain:
        game.add_effect(figure_id, _LYING.make({"seconds": lain}))
        return
    game.remove_effects(figure_id, _LYING)
    if figure.has(Out.MORTALLY_WOUNDED):
        yield from _cling_to_life(game, figure_id)
    elif wait:
        yield from _wake(game, figure_id)


def _cling_to_life(game: Game, figure_id: str) -> Procedure[None]:
    roll = yield from roll_ht(game, figure_id, "death", "to cling to life", against(game, "HT"))
    name = game[figure_id].name
    result = (
        "pulls through" if roll.critical_success else "clings to life" if roll.success else "dies"
    )
    game.note(f"{name} {result}.", figure_id, roll, kind="condition")
    if roll.critical_success:
        OUT[Out.MORTALLY_WOUNDED].end(game, figure_id)
        put_out(game, figure_id, Out.UNCONSCIOUS)
    elif not roll.success:
        put_out(game, figure_id, Out.DEAD)


def _wake(game: Game, figure_id: str) -> Procedure[None]:
    figure, roll = game[figure_id], None
    if figure.hp <= 0:
        roll = yield from roll_ht(game, figure_id, "wake", "to wake", against(game, "HT"))
    wakes = roll is None or roll.success
    result = "comes round" if wakes else "does not wake"
    game.note(f"{figure.name} {result}.", figure_id, roll, kind="condition")
    if wakes:
        OUT[Out.UNCONSCIOUS].end(game, figure_id)
        make_room(game, figure_id)


class Rest(Command):
    """Has a side rest after a fight, while every duration, poison and fire on the map runs on."""

    kind = "rest"
    side: str
    minutes: int = Field(ge=1, le=LONGEST_REST)

    def run(self, game: Game) -> Procedure[None]:
        between_fights(game.state)
        if not (resting := companions(game.state, self.side)):
            raise Refused(f"Nobody of the {self.side} side is left to rest.")
        verb = "rest" if resting[1:] else "rests"
        names = listed([figure.name for figure in resting])
        game.note(f"{names} {verb} for {duration(self.minutes * MINUTE)}.")
        yield from pass_time(game, self.minutes * MINUTE, self.side)
