"""`Game`: a running rule's access to the state, and its means to change it and ask questions."""

from collections.abc import Callable, Generator, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple, cast

from passado.engine.questions import Check, Choice, Choose, Question, Roll
from passado.engine.rolls import Checked, RollTotal, Throw, seeded_faces
from passado.engine.ruleset import Ruleset, Setting
from passado.model.effect import Effect, EffectType
from passado.model.events import (
    EffectsChanged,
    Event,
    Note,
    NoteKind,
    Rolled,
    RollRecord,
    TurnsChanged,
)
from passado.model.figure import Figure
from passado.model.mentions import mentions_in
from passado.model.state import Rules, State
from passado.model.target import Target
from passado.model.turn import Turn
from passado.records import record

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
Q = TypeVar("Q", bound=Question)

Procedure = Generator[Question, Any, T]
Rulebook = Callable[[Rules], Ruleset]


@record
class Interruption:
    """A procedure sent in place of an answer. It runs, and then the question is asked again."""

    procedure: Procedure[None]


@record(eq=False)
class _Precondition:
    broken: Callable[[], str | None]
    subject: object


class _Abandoned(Exception):
    def __init__(self, precondition: _Precondition, reason: str) -> None:
        self.precondition = precondition
        self.reason = reason


class Game:
    """The state while a rule runs, with the means to change it and to ask questions.

    Rules hold ids across a `yield`, never figures, since the GM may have changed anything.
    """

    def __init__(
        self, state: State, rulebook: Rulebook, *, quiet: bool = False, parent: "Game | None" = None
    ) -> None:
        """`parent` is a game whose compiled rules are reused, if they are the same."""
        self.state = state
        self._figures = state.figures
        """The state's own, kept here because a model's attributes are slow to read."""
        self.quiet = quiet
        """Whether events and notes are discarded, because nobody will read them."""
        self.events: list[Event] = []
        self.typed: Throw | None = None
        """Dice given with a command or a choice, which its leading roll has not yet taken."""
        self._rulebook = rulebook
        self._rules = state.rules
        same = parent is not None and parent._rules is state.rules
        self.ruleset: Ruleset = parent.ruleset if parent and same else rulebook(state.rules)
        self._preconditions: list[_Precondition] = []
        self._first_live = 0
        self.memo: dict[Hashable, Any] = parent.memo if parent and parent.state is state else {}
        """What `per_state` functions have worked out from the present state."""

    def scratch(self, state: State | None = None, *, quiet: bool = False) -> "Game":
        """Returns a copy to try things on, optionally with another state."""
        return Game(state or self.state, self._rulebook, quiet=quiet or self.quiet, parent=self)

    def setting(self, setting: Setting) -> bool:
        return self.state.rules.settings.get(setting.id, setting.default)

    def __getitem__(self, figure_id: str) -> Figure:
        try:
            return self._figures[figure_id]
        except KeyError:
            return self.state.removed[figure_id]

    @property
    def turn(self) -> Turn:
        return self.state.turns[-1]

    def emit(self, event: Event) -> None:
        """Applies an event to the state, and records it."""
        state = self.state = event.apply(self.state)
        self._figures, self.memo = state.figures, {}
        if state.rules is not self._rules:
            self._rules, self.ruleset = state.rules, self._rulebook(state.rules)
        if not self.quiet:
            self.events.append(event)

    def change_turn(self, **changes: object) -> None:
        self.emit(TurnsChanged(turns=(*self.state.turns[:-1], self.turn.but(**changes))))

    def mark_used(self, *options: str) -> None:
        if new := [option for option in options if option not in self.turn.used]:
            self.change_turn(used=(*self.turn.used, *new))

    def add_effect(self, figure_id: str, effect: Effect, *, stack: bool = False) -> None:
        """Gives a figure an effect. It replaces any of its kind, unless `stack` is set."""
        kept = [e for e in self[figure_id].effects if stack or e.kind != effect.kind]
        self.emit(EffectsChanged(figure=figure_id, effects=(*kept, effect)))

    def replace_effect(self, figure_id: str, old: Effect, new: Effect | None) -> None:
        """Replaces a figure's first effect that equals `old`, or removes it if `new` is None."""
        effects = self[figure_id].effects
        at = effects.index(old)
        changed = (*effects[:at], *([new] if new else []), *effects[at + 1 :])
        self.emit(EffectsChanged(figure=figure_id, effects=changed))

    def remove_effects(
        self, figure_id: str, which: EffectType[Any] | Callable[[Effect], bool]
    ) -> None:
        """Removes the effects of a kind, or those that pass a test. It runs no hook."""
        if not (effects := self[figure_id].effects):
            return
        if isinstance(which, EffectType):
            kept = [effect for effect in effects if effect.kind != which.id]
        else:
            kept = [effect for effect in effects if not which(effect)]
        if len(kept) < len(effects):
            self.emit(EffectsChanged(figure=figure_id, effects=tuple(kept)))

    def note(
        self,
        text: str,
        figure: str | None = None,
        roll: Checked | RollTotal | None = None,
        *,
        working: str = "",
        kind: NoteKind = "action",
        secret: bool = False,
        secret_working: bool = False,
        public: str | None = None,
        for_npc: str | None = None,
        sides: tuple[str, ...] = (),
        rows: tuple[tuple[str, str], ...] = (),
    ) -> None:
        """Writes a line of the log. The players get `text`, but no `working` of an NPC's.

        If the text has a number that an onlooker could not know, give their sentence as `public`;
        or as `for_npc`, if the number is the figure's own. An empty one tells them nothing.
        """
        if self.quiet:
            return
        named = mentions_in(text, self.state.everyone)
        public_working = roll.public_working if isinstance(roll, Checked) else None
        self.emit(
            Note(
                kind=kind,
                text=text,
                working=working or (roll.working if roll else ""),
                public_working="" if secret_working else public_working,
                public=public if for_npc is None else for_npc,
                own_numbers=for_npc is not None,
                mentions=tuple(dict.fromkeys(f.id for each in named for f in each.figures)),
                sides=sides,
                figure=figure,
                secret=secret,
                roll=roll.record if roll else None,
                rows=rows,
            )
        )

    @contextmanager
    def requiring(self, broken: Callable[[], str | None], subject: object = None) -> Iterator[None]:
        """Abandons the block, with a note, once `broken` gives a reason. Rolls made stand."""
        precondition = _Precondition(broken, subject)
        self._preconditions.append(precondition)
        try:
            yield
        except _Abandoned as abandoned:
            if abandoned.precondition is not precondition:
                raise
            self.note(abandoned.reason)
        finally:
            self._preconditions.remove(precondition)

    def recheck(self) -> None:
        """Abandons the outermost `requiring` block whose precondition no longer holds, if any."""
        for precondition in self._preconditions[self._first_live :]:
            if reason := precondition.broken():
                raise _Abandoned(precondition, reason)

    @property
    def under_way(self) -> list[object]:
        """Returns the subjects of the open `requiring` blocks, outermost first."""
        return [precondition.subject for precondition in self._preconditions]

    def next_roll_id(self, key: str) -> str:
        return f"{key}#{self.state.rolls.get(key, 0) + 1}"

    def choose(self, build: Callable[[], Choose]) -> Procedure[Choice]:
        """Asks for a choice and returns it. `build` is called again after an interruption."""
        question, choice = yield from self._ask(build)
        return question.settle(choice)

    def check(self, build: Callable[[], Check]) -> Procedure[Checked]:
        """Makes a success roll and returns it. `build` is called again after an interruption."""
        question, throw = yield from self._ask(build)
        target = question.target.plus(throw.modifier, "GM")
        if target.cap:
            target = target.but(cap=target.cap.but(value=target.cap.value + throw.modifier))
        total, record = self._throw(question, throw, target)
        outcome = question.outcome(total, throw.modifier)
        record = record.but(result=outcome.described(with_margin=record.total is not None))
        return Checked(outcome.success, outcome.critical, outcome.margin, target, record, total)

    def roll(self, question: Roll) -> Procedure[RollTotal]:
        """Rolls dice for a number, and returns the total with its record."""
        _, throw = yield from self._ask(lambda: question)
        total, record = self._throw(question, throw, None)
        return RollTotal(total + throw.modifier, record)

    def _ask(self, build: Callable[[], Q]) -> Procedure[tuple[Q, Any]]:
        while True:
            self.recheck()
            question = build()
            reply = yield question
            if not isinstance(reply, Interruption):
                return question, reply
            # What was interrupted must not be abandoned from inside the interruption.
            first_live, self._first_live = self._first_live, len(self._preconditions)
            yield from reply.procedure
            self._first_live = first_live

    def _throw(
        self, question: Check | Roll, throw: Throw, target: Target | None
    ) -> tuple[int, RollRecord]:
        roll_id = self.next_roll_id(question.key)
        faces: tuple[int, ...] = ()
        if throw.real:
            total = question.real_total(throw)
        else:
            faces = seeded_faces(self.state.seed, roll_id, throw.reroll, question.dice.count)
            total = question.dice.total(sum(faces))
        self.emit(Rolled(key=question.key))
        shown = None if throw.said else total
        dice, by = str(question.dice), question.figure
        record = RollRecord(id=roll_id, dice=dice, total=shown, faces=faces, target=target, by=by)
        return total, record


def per_state(function: Callable[[Game, *Ts], T]) -> Callable[[Game, *Ts], T]:
    """Makes a function of a game and some frozen values run once, until the game's state changes.

    The values are told apart by identity, and callers share the result.
    """

    # The values are kept with the result, so that their ids are not reused.
    def of_any(game: Game, *values: *Ts) -> Any:
        key = function, *map(id, values)
        if (kept := game.memo.get(key)) is None:
            kept = game.memo[key] = function(game, *values), values
        return kept[0]

    # Nearly every call has one value or two, and takes half the time if they are not packed.
    def of_one(game: Game, value: object) -> Any:
        key = function, id(value)
        if (kept := game.memo.get(key)) is None:
            kept = game.memo[key] = untyped(game, value), value
        return kept[0]

    def of_two(game: Game, first: object, second: object) -> Any:
        key = function, id(first), id(second)
        if (kept := game.memo.get(key)) is None:
            kept = game.memo[key] = untyped(game, first, second), first, second
        return kept[0]

    untyped: Callable[..., T] = function
    by_count: dict[int, Callable[..., T]] = {1: of_one, 2: of_two}
    once = by_count.get(function.__code__.co_argcount - 1, of_any)
    return cast("Callable[[Game, *Ts], T]", wraps(function)(once))
