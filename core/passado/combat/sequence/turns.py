"""Whose turn it is: starting the fight, and ending turns."""

from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Literal

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    ACTS_FIRST,
    EACH_SECOND,
    FIGHT_ENDS,
    HOLDS_CLOCK,
    MANEUVERS_A_TURN,
    SECOND_ENDS,
    SITS_OUT,
    TURN_BEGINS,
    TURN_CLOSING,
    TURN_ENDS,
)
from passado.combat.base.maneuver import (
    ALL_OUT_DEFENSE,
    DO_NOTHING,
    MOVE,
    Maneuver,
    find_maneuver,
    maneuvers,
)
from passado.combat.body.steeds import is_steed
from passado.combat.maneuvers.move import keep_running
from passado.combat.planning.choose_maneuver import (
    acting,
    commit,
    exert,
    incapacity,
    why_not_allowed,
)
from passado.combat.planning.move_allowance import hexes_in
from passado.combat.sequence.joining import (
    fell_earlier,
    held_back,
    hold_back_other_rooms,
    mark_the_fallen,
    notice_foes,
    sees_a_foe,
)
from passado.combat.sequence.sides import title_for
from passado.combat.space.occupancy import make_room
from passado.combat.status.mooks import drop_if_beaten
from passado.conditions.definition import end_effects
from passado.conditions.elsewhere import ELSEWHERE
from passado.conditions.registry import (
    condition_of,
    ends_with_fighting,
    next_busy_second,
    preventing_action,
    type_of,
)
from passado.conditions.waiting import WAITING
from passado.engine.command import Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option
from passado.engine.rolls import Throw, seeded_faces
from passado.errors import Refused
from passado.model.effect import Effect
from passado.model.events import (
    ClockChanged,
    FightCounted,
    ManeuverChanged,
    TitleChanged,
    TurnsChanged,
)
from passado.model.figure import Figure, Out
from passado.model.state import UNTITLED, State
from passado.model.turn import Turn
from passado.wording import counted, listed


def initiative(game: Game, figure: Figure) -> tuple[float, ...]:
    """Returns a figure's sort key for the turn order, highest first. A seeded roll breaks ties."""
    draw = seeded_faces(game.state.seed, f"order/{figure.id}", 0, 8)
    return (bool(ACTS_FIRST.first(game, figure)), *EDITION.of(game).initiative(figure), *draw)


def _is_fighting(figure: Figure) -> bool:
    return not (figure.out or figure.has(ELSEWHERE))


def sides_standing(state: State) -> list[str]:
    """Returns the sides that still have a figure in the fight."""
    sides: list[str] = []
    for figure in state.figures.values():
        side = figure.tag.side
        if side not in sides and _is_fighting(figure) and not is_steed(state, figure):
            sides.append(side)
    return sides


def foes_are_met(state: State) -> bool:
    """Returns whether a fight begun now would have two sides, without calling in the unseen."""
    return len(sides_standing(state)) > 1 or any(sees_a_foe(state, f) for f in held_back(state))


def begin_fight(game: Game, *, anew: bool = False, by_rooms: bool = False) -> None:
    """Starts the clock, but no turn. A fight that has only just ended goes on, unless `anew`.

    With `by_rooms`, the foes who are shut off from the party are left out of it.
    """
    state = game.state
    if state.phase == "fighting":
        raise Refused("The fight has already started.")
    if not sides_standing(state):
        raise Refused("Put some figures on the map first.")
    if state.title == UNTITLED and (title := title_for(state.figures.values())):
        game.emit(TitleChanged(title=title))
    later = state.phase == "setup" or state.round > state.began + state.fight_seconds
    if another := bool(state.round) and (anew or later):
        mark_the_fallen(game)
    order = ", ".join(game[key].name for key in state.order if not fell_earlier(game[key]))
    if another:
        game.emit(FightCounted(fight=state.fight + 1, began=state.round, ended=None))
        game.note("A new fight begins.", working=order)
    else:
        if state.ended is not None:
            game.emit(FightCounted(fight=state.fight, began=state.began, ended=None))
        game.note("The fight goes on." if state.round else "The fight begins.", working=order)
    game.emit(ClockChanged(phase="fighting", round=state.round, gone=state.order))
    if another or not state.round:
        notice_foes(game)
        if by_rooms:
            hold_back_other_rooms(game)


class StartFight(Command):
    """Ends the setup, or takes up a fight that was ended."""

    kind = "start"
    by_rooms: bool = False
    """Whether to leave out the foes that walls and closed doors shut off from the party."""

    def run(self, game: Game) -> Procedure[None]:
        begin_fight(game, by_rooms=self.by_rooms)
        yield from next_turn(game)


class EndFight(Command):
    """Stops the clock, and settles fatigue and crippled limbs."""

    kind = "end-fight"

    def run(self, game: Game) -> Procedure[None]:
        state = game.state
        if state.phase != "fighting":
            raise Refused("No fight is under way.")
        game.emit(TurnsChanged(turns=()))
        game.emit(ClockChanged(phase="over", round=state.round, gone=()))
        game.emit(FightCounted(fight=state.fight, began=state.began, ended=state.round))
        standing = [figure.name for figure in state.figures.values() if _is_fighting(figure)]
        working = f"still in the fight: {listed(standing) or 'nobody'}"
        game.note(
            f"The fight ends after {counted(state.fight_seconds, 'second')}.", working=working
        )
        for figure_id in state.order:
            game.emit(ManeuverChanged(figure=figure_id, maneuver=None, turns=game[figure_id].turns))
            end_effects(game, figure_id, ends_with_fighting)
            if not (game[figure_id].has(Out.DEAD) or game[figure_id].has(ELSEWHERE)):
                yield from FIGHT_ENDS.run(game, figure_id)


class EndTurn(Command):
    """Ends the turn, as a Move or as Do Nothing if no maneuver was chosen."""

    kind = "end-turn"

    def run(self, game: Game) -> Procedure[None]:
        if game.state.phase == "fighting" and game.state.turn is None:
            yield from next_turn(game)
        elif (yield from _finish_turn(game)) and not _begin_next_maneuver(game):
            yield from leave_turn(game)


def _begin_next_maneuver(game: Game) -> bool:
    """Gives the acting figure a further maneuver, if it has one left. Returns whether it had."""
    figure, taken = acting(game), game.turn.earlier + 1
    count = MANEUVERS_A_TURN.apply(game, figure, 1)
    if taken >= count or figure.out or figure.has(WAITING) or game.turn.only is not None:
        return False
    turn = Turn(figure=figure.id, start=figure.hex, start_facing=figure.facing, earlier=taken)
    game.emit(TurnsChanged(turns=(*game.state.turns[:-1], turn)))
    game.emit(ManeuverChanged(figure=figure.id, maneuver=None, turns=figure.turns))
    text = f"{figure.name}’s turn goes on"
    game.note(
        f"{text}: maneuver {taken + 1} of {count}.", figure.id, kind="turn", for_npc=f"{text}."
    )
    return True


def _finish_turn(game: Game) -> Procedure[bool]:
    """Runs the end of a turn. Returns False if the GM has meanwhile ended it some other way."""
    figure_id, depth = acting(game).id, len(game.state.turns)

    def overtaken() -> str | None:
        same = len(game.state.turns) == depth and game.turn.figure == figure_id
        return None if same else f"{game[figure_id].name}’s turn is cut short."

    with game.requiring(overtaken):
        yield from TURN_CLOSING.run(game, figure_id)
        game.recheck()
        yield from _settle_maneuver(game, figure_id)
        if find_maneuver(game, game.turn.maneuver).family == ALL_OUT_DEFENSE:
            yield from exert(game, figure_id)
        if game.turn.only is None:
            yield from keep_running(game, figure_id)
        yield from TURN_ENDS.run(game, figure_id)
        game.recheck()
    return not overtaken()


def _settle_maneuver(game: Game, figure_id: str) -> Procedure[None]:
    turn, figure = game.turn, game[figure_id]
    if turn.only is not None:
        if turn.path or turn.maneuver:
            commit(game, find_maneuver(game, turn.only[0]), acted=True)
        else:
            game.note(f"{figure.name} lets the moment pass, and keeps waiting.", figure_id)
    elif turn.maneuver is None and not turn.path:
        commit(game, DO_NOTHING, acted=False)
        effect = preventing_action(figure)
        condition = condition_of(effect) if effect else None
        if effect and condition and condition.busy:
            game.note(f"{figure.name} is still {effect.label}.", figure_id)
        elif not figure.out:
            game.note(f"{figure.name} does nothing.", figure_id)
    elif turn.maneuver is None:
        maneuver = plain = (
            DO_NOTHING if any(stride.kind == "rise" for stride in turn.path) else MOVE
        )
        if hexes_in(turn.path) and _all_out_defenses_left(game):
            choice = yield from game.choose(lambda: _move_or_defend(game, figure_id, plain))
            maneuver = find_maneuver(game, choice.option)
        commit(game, maneuver, acted=False)
        if maneuver.family == ALL_OUT_DEFENSE:
            game.note(
                f"{figure.name} chooses {maneuver.label}.",
                figure_id,
                for_npc=f"{figure.name} chooses {maneuver.name}.",
            )


def _all_out_defenses_left(game: Game) -> list[Maneuver]:
    return [
        m for m in maneuvers(game) if m.family == ALL_OUT_DEFENSE and not why_not_allowed(game, m)
    ]


def _move_or_defend(game: Game, figure_id: str, plain: Maneuver) -> Choose:
    return Choose(
        key="end-turn",
        figure=figure_id,
        title=f"{game[figure_id].name} could still defend all-out",
        detail="The move was short enough.",
        options=tuple(
            Option(id=maneuver.id, label=maneuver.label, detail=maneuver.summary)
            for maneuver in (plain, *_all_out_defenses_left(game))
        ),
        default=plain.id,
    )


def leave_turn(game: Game) -> Procedure[None]:
    """Drops the turn under way, and goes back to the one it interrupted or on to the next."""
    _drop_turn(game)
    if game.state.turns:
        yield from _resume(game)
    else:
        yield from next_turn(game)


def _drop_turn(game: Game) -> None:
    figure = acting(game)
    # A Wait puts off the action, and with it the end of this turn's shock, feint or evaluation.
    if not figure.has(WAITING):
        _expire(game, figure.id, "end")
    game.emit(TurnsChanged(turns=game.state.turns[:-1]))


def _resume(game: Game) -> Procedure[None]:
    figure, rest = acting(game), game.turn.interrupted
    if figure.out:
        yield from leave_turn(game)
        return
    game.note(f"{figure.name}’s turn goes on.", figure.id, kind="turn")
    if rest is None:
        return
    game.change_turn(interrupted=None)
    if figure.hex != rest.at or incapacity(figure):
        game.note(f"{figure.name} is stopped short.", figure.id)
        return
    game.typed = Throw.model_validate(rest.dice) if rest.dice else None
    procedure = Command.load(rest.command).procedure(game)
    try:
        question = next(procedure, None)
    except Refused as refusal:
        game.note(f"{figure.name} cannot go on.", figure.id, working=str(refusal))
        return
    # From here on a refusal is of an answer or an edit, and is for the GM to hear.
    with suppress(StopIteration):
        while question:
            question = procedure.send((yield question))


def next_turn(game: Game) -> Procedure[None]:
    while sides_standing(game.state) and not game.state.turns:
        notice_foes(game)
        state = game.state
        due = next((key for key in state.order if key not in state.gone), None)
        if due is None:
            yield from SECOND_ENDS.run(game, None)
            if HOLDS_CLOCK.first(game, None):
                return
            game.emit(ClockChanged(phase="fighting", round=state.round + 1, gone=()))
            game.note(f"Round {game.state.fight_seconds}.", kind="round")
            yield from _begin_second(game)
        elif state[due].out or SITS_OUT.first(game, state[due]):
            pass_over(game, due)
        else:
            yield from begin_turn(game, due, f"{state[due].name}’s turn.")
            if _passes_unasked(game, due) and (yield from _finish_turn(game)):
                _drop_turn(game)


def _passes_unasked(game: Game, figure_id: str) -> bool:
    """Returns whether a turn ends by itself because its figure is stunned.

    It does not if nobody else can act, so that the GM paces the fight.
    """
    state = game.state
    helpless = preventing_action(state[figure_id])
    if state.actor is not state[figure_id] or not helpless or type_of(helpless).momentary:
        return False
    return any(not incapacity(f) and not SITS_OUT.first(game, f) for f in state.figures.values())


def leave_turns(game: Game, figure_ids: Container[str] | None = None) -> None:
    """Cuts short some figures' turns, or everyone's, and starts no other."""
    turns = game.state.turns
    kept = tuple(t for t in turns if figure_ids is not None and t.figure not in figure_ids)
    for turn in turns:
        if turn not in kept:
            _expire(game, turn.figure, "end")
    if kept != turns:
        game.emit(TurnsChanged(turns=kept))


def _living(game: Game) -> list[Figure]:
    return [
        figure
        for figure in game.state.figures.values()
        if not (figure.has(Out.DEAD) or figure.fled)
    ]


def _begin_second(game: Game) -> Procedure[None]:
    """Runs `EACH_SECOND` for every figure on the map that is not dead."""
    for figure_id in game.state.order:
        figure = game.state.figures.get(figure_id)
        if figure and not (figure.has(Out.DEAD) or figure.fled):
            yield from EACH_SECOND.run(game, figure)


def pass_seconds(game: Game, until: int) -> Procedure[None]:
    """Runs the clock to the end of a second. Nobody acts, but conditions tick and run out."""
    _pass_turns(game, game.state.round)
    while (now := game.state.round) < until:
        busy = (next_busy_second(game, figure) for figure in _living(game))
        second = min([until, *filter(None, busy), *_expiries(game)])
        if second > now + 1:
            _pass_turns(game, second - 1)
        game.emit(ClockChanged(phase=game.state.phase, round=second, gone=()))
        if game.state.phase == "fighting":
            game.note(f"Round {game.state.fight_seconds}.", kind="round")
        yield from _begin_second(game)
        _pass_turns(game, second)


def _expiries(game: Game) -> Iterator[int]:
    """Yields the seconds in which lasting conditions run out, counted from a second's end."""
    for figure in game.state.figures.values():
        for effect in figure.effects:
            if effect.ends and not type_of(effect).momentary:
                yield game.state.round + max(1, effect.ends.turn - game[effect.ends.figure].turns)


def _pass_turns(game: Game, until: int) -> None:
    """Lets everyone's turns go by, up to the end of a second."""
    state = game.state
    for figure in state.figures.values():
        if idle := until - state.round + (0 if figure.id in state.gone else 1):
            game.emit(ManeuverChanged(figure=figure.id, maneuver=None, turns=figure.turns + idle))
            _expire(game, figure.id, "end")
    game.emit(ClockChanged(phase=state.phase, round=until, gone=state.order))


def pass_over(game: Game, figure_id: str) -> None:
    """Lets a figure's turn go by: its effects run out as if it had taken it."""
    _count_turn(game, figure_id)
    _expire(game, figure_id, "end")


def _count_turn(game: Game, figure_id: str) -> None:
    state = game.state
    if figure_id not in state.gone:
        game.emit(ClockChanged(phase=state.phase, round=state.round, gone=(*state.gone, figure_id)))
    game.emit(ManeuverChanged(figure=figure_id, maneuver=None, turns=state[figure_id].turns + 1))
    _expire(game, figure_id, "start")


def begin_turn(game: Game, figure_id: str, heading: str) -> Procedure[None]:
    figure = game[figure_id]
    _count_turn(game, figure_id)
    turn = Turn(figure=figure_id, start=figure.hex, start_facing=figure.facing)
    game.emit(TurnsChanged(turns=(*game.state.turns, turn)))
    game.note(heading, figure_id, kind="turn")
    drop_if_beaten(game, figure_id)
    if not game[figure_id].out:
        yield from TURN_BEGINS.run(game, figure_id)
    if game[figure_id].out and game.state.turn == turn:
        _expire(game, figure_id, "end")
        game.emit(TurnsChanged(turns=game.state.turns[:-1]))


def _expire(game: Game, figure_id: str, at: Literal["start", "end"]) -> None:
    """Ends every effect, on anyone, that runs out by this point of a figure's turn."""
    turns = game[figure_id].turns

    def over(effect: Effect) -> bool:
        ends = effect.ends
        if ends is None or ends.figure != figure_id:
            return False
        return ends.turn < turns or (ends.turn == turns and at in (ends.at, "end"))

    figures = game.state.figures.items()
    due = {key: other for key, other in figures for e in other.effects if e.ends and over(e)}
    for key, other in due.items():
        end_effects(game, key, over, logged=True)
        if other.out and not game[key].out:
            make_room(game, key)


def imagine_turn(game: Game, figure_id: str) -> Game:
    """Returns a scratch game in which the present turn is over and a given figure's has begun."""
    there = game.scratch()
    while there.state.turns:
        _drop_turn(there)
    _count_turn(there, figure_id)
    figure = there[figure_id]
    turn = Turn(figure=figure_id, start=figure.hex, start_facing=figure.facing)
    there.emit(TurnsChanged(turns=(turn,)))
    return there
