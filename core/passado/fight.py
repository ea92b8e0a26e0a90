"""A fight in play: what the window and scripts use."""

import logging
import secrets
import time
from pathlib import Path
from types import TracebackType
from typing import Self

from passado import catalog
from passado.combat.sequence.figure_names import Meet
from passado.engine.command import Command, on_map
from passado.engine.history import ORIGIN, History, Step
from passado.engine.questions import Choice, Question
from passado.engine.rolls import Throw
from passado.engine.runner import Input, Runner
from passado.errors import BadFile, FileBusy, Refused
from passado.files import real_path
from passado.model.events import Event, Joined, Note, RollRecord
from passado.model.state import UNTITLED, Rules, State
from passado.player_view.first_sightings import FirstSightings
from passado.storage import schema
from passado.storage.fight_file import FightFile
from passado.storage.reading import read_history
from passado.traits import luck
from passado.wording import listed

Dice = Throw | int | str | None
"""Real dice: a total, what a player said ("made it", "by 3"), or a `Throw`."""


_log = logging.getLogger(__name__)


class Fight:
    """A fight in play. Each input is one step, taken whole or, if the rules raise, not at all.

    A fight that has a file saves every step as it is taken. A step that cannot be saved raises
    `BadFile`. It stays in memory, and the next save that works writes it.
    """

    state: State
    outdated: bool
    """Whether the open command no longer plays as it was recorded. The record is kept."""
    _runner: Runner

    def __init__(self, history: History, file: FightFile | None = None) -> None:
        self.history = history
        self._file = file
        self._first_sightings = FirstSightings()
        self.save_error: BadFile | None = None
        """Why the file is behind the fight, if it is."""
        self.interactive = False
        """Set by the window, where a step neither waits for a lock nor raises `save_error`."""
        self._closed = False
        self._arrive()

    @classmethod
    def new(
        cls,
        title: str = UNTITLED,
        rules: Rules | str = catalog.DEFAULT_PRESET,
        seed: int | None = None,
    ) -> Self:
        """Returns a fight on an empty map, in memory. `rules` may be the name of a preset."""
        rules = catalog.preset(rules) if isinstance(rules, str) else catalog.checked(rules)
        seed = secrets.randbits(48) if seed is None else seed
        return cls(History(State(title=title, rules=rules, seed=seed)))

    @classmethod
    def open(cls, path: Path | str) -> Self:
        """Opens a fight to play on, and holds its file until `close`."""
        return cls.open_within(path, schema.LOCK_WAIT)

    @classmethod
    def open_within(cls, path: Path | str, seconds: float) -> Self:
        """Opens a fight as `open` does, but raises `FileBusy` if a lock lasts over `seconds`."""
        file, history = FightFile.open(Path(path), seconds)
        try:
            return cls(history, file)
        except Refused as refusal:
            file.close()
            raise BadFile(f"{path}: {refusal}") from None

    @classmethod
    def read(cls, path: Path | str) -> Self:
        """Returns a copy of a fight in memory. The file is not touched."""
        try:
            return cls(read_history(Path(path)))
        except Refused as refusal:
            raise BadFile(f"{path}: {refusal}") from None

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    def save_as(self, path: Path | str, *, overwrite: bool = False) -> None:
        """Writes the whole fight to a file, and saves there from now on."""
        if self._file and real_path(Path(path)) == self._file.path:
            self.check_file()
            if error := self.save_error:
                if isinstance(error, FileBusy) or (self._file.path.exists() and not overwrite):
                    raise error
                self._file.rewrite(self.history, self.state, overwrite=overwrite)
        else:
            file = FightFile.create(Path(path), self.history, self.state, overwrite=overwrite)
            if self._file:
                self._file.close()
            self._file = file
        self.save_error, self._closed = None, False

    def check_file(self) -> None:
        """Saves whatever the file lacks, and brings `save_error` up to date. It never raises."""
        if self._file and not self.save_error:
            self._file.wait = schema.BRIEF_WAIT
            try:
                if self._file.holds(self.history):
                    return
            except FileBusy:
                # A lock takes nothing away from what has been saved.
                return
            except BadFile:
                # The save below meets the same fault, or takes back a save that was cut off.
                pass
        self._save()

    def close(self) -> None:
        """Saves whatever the file lacks, and lets go of it. No more steps can be taken.

        If that fails it raises `BadFile`, and `save_as` or another `close` can still keep them.
        """
        self.check_file()
        if self._file and self.save_error:
            self._file.close()
            self._closed = True
            raise self.save_error
        self.release()

    def release(self) -> None:
        """Closes the fight with no try at saving, for a GM who has chosen to give it up."""
        if self._file:
            self._file.close()
            self._file, self.save_error, self._closed = None, None, True

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    @property
    def question(self) -> Question | None:
        """Returns the question that must be answered before play goes on, or None."""
        return self._runner.question

    @property
    def log(self) -> list[Note]:
        """Returns the lines of the log, without those that have been undone."""
        return [note for step in self.history.line() for note in step.notes]

    def do(self, command: Command, dice: Dice = None) -> None:
        """Gives a command, with real dice for its first roll if there are any."""
        self._take(Input(command=command.stored(), throw=_throw(dice)))

    def choose(self, choice: Choice | str | None = None, dice: Dice = None) -> None:
        """Answers an open choice: by default, with the preselected option."""
        if not isinstance(choice, Choice):
            choice = Choice(option=choice or getattr(self.question, "default", ""))
        self._take(Input(choice=choice, throw=_throw(dice)))

    def roll(self, dice: Dice = None) -> None:
        """Answers an open roll. With no dice, Passado rolls."""
        self._take(Input(throw=_throw(dice) or Throw()))

    @property
    def can_undo(self) -> bool:
        return self.history.head != ORIGIN

    @property
    def can_redo(self) -> bool:
        return self.history.undone is not None

    def undo(self) -> None:
        if not self.can_undo:
            raise Refused("There is nothing to undo.")
        self.go_to(self.history.steps[self.history.head].parent)

    def redo(self) -> None:
        step = self.history.undone
        if step is None:
            raise Refused("There is nothing to redo.")
        self.go_to(step.id)

    def go_to(self, step_id: int) -> None:
        """Makes the fight as it was after a step. What followed can be redone."""
        self._go_to(step_id)
        self._save_step()

    def _go_to(self, step_id: int) -> None:
        self._require_open()
        history = self.history
        if step_id != ORIGIN and step_id not in history.steps:
            raise Refused(f"This fight has no step {step_id}.")
        if step_id != ORIGIN and all(s.id != step_id for s in history.back_from(history.tip)):
            history.tip = step_id
        history.head = step_id
        self._arrive()

    def restart_turn(self) -> None:
        """Undoes this turn so far."""
        for step in self.history.back_from(self.history.head):
            if any(note.kind == "turn" for note in step.notes):
                if step.id == self.history.head:
                    raise Refused("This turn has only just begun.")
                self.go_to(step.id)
                return
        raise Refused("There is no turn to restart.")

    @property
    def open_command(self) -> Command | None:
        """Returns the command that is asking the open question, or None."""
        steps = self.history.command_at(self.history.head) if self.question else ()
        command = Input.model_validate(steps[0].input).command if steps else None
        return None if command is None else Command.load(command)

    def take_back_command(self) -> tuple[Command, Throw | None]:
        """Undoes the whole latest command, and returns it with any real dice typed for it."""
        steps = self.history.command_at(self.history.head)
        if not steps:
            raise Refused("There is nothing to take back.")
        first = Input.model_validate(steps[0].input)
        if first.command is None:
            raise Refused("There is nothing to take back.")
        command = Command.load(first.command)
        self.go_to(steps[0].parent)
        return command, first.throw

    def revise(self, roll_id: str, dice: Dice = None, modifier: int = 0) -> None:
        """Goes back to a roll, and sets its dice, gives it a modifier or, with neither, rerolls it.

        The steps after that one are undone.
        """
        step, _, record = self._find_roll(roll_id)
        given = Input.model_validate(step.input)
        earlier = given.revised.get(roll_id, Throw())
        throw = _throw(dice)
        if throw is None and modifier:
            same = Throw(total=record.total) if record.total is not None else given.throw
            throw = earlier if record.faces else same or Throw()
        throw = (throw or Throw(reroll=earlier.reroll + 1)).but(
            modifier=modifier or earlier.modifier
        )
        self._retake(step, given.but(revised={**given.revised, roll_id: throw}))

    def use_luck(self, figure_id: str, roll_id: str, totals: tuple[int, ...] = ()) -> None:
        """Goes back to a roll, and keeps whichever of it and two more is best for a lucky figure.

        `totals` are real dice for those two. The steps after the roll's are undone.
        """
        figure, now = on_map(self._runner.game, figure_id), int(time.time())
        step, note, record = self._find_roll(roll_id)
        if not luck.can_change(figure, note):
            raise Refused(f"{figure.name} has no Luck for that roll.")
        if reason := luck.why_not_yet(figure, now):
            raise Refused(f"{figure.name} cannot use Luck: {reason}.")
        totals = totals or luck.rerolls(self.state.seed, record)
        better = luck.better_total(figure, record, totals)
        kept = "the first roll" if better is None else better
        cost = luck.SpendLuck(
            figure=figure_id,
            now=now,
            working=f"rolls again: {listed([*map(str, totals)])}; {kept} stands",
            on_an_npc=self.state[record.by or figure_id].npc,
        )
        given = Input.model_validate(step.input)
        given = given.but(costs=(*given.costs, cost.stored()))
        if better is not None:
            # Dice that were given with the step are those of its first roll.
            first = next(each.roll for each in step.notes if each.roll) is record
            earlier = given.revised.get(roll_id) or (first and given.throw) or Throw()
            throw = Throw(total=better, modifier=earlier.modifier, by_rule=True)
            given = given.but(revised={**given.revised, roll_id: throw})
        self._retake(step, given)

    def _find_roll(self, roll_id: str) -> tuple[Step, Note, RollRecord]:
        for step in self.history.back_from(self.history.head):
            for note in step.notes:
                if note.roll and note.roll.id == roll_id:
                    return step, note, note.roll
        raise Refused("That roll is no longer in the log.")

    def _retake(self, step: Step, given: Input) -> None:
        """Takes an input in place of an earlier step. If that fails, nothing has changed."""
        head, tip = self.history.head, self.history.tip
        self._go_to(step.parent)
        try:
            self._take(given)
        except BadFile:
            raise
        except Exception:
            self.history.tip = tip
            self._go_to(head)
            raise

    def _take(self, given: Input) -> None:
        self._require_open()
        if self.outdated and given.command is None:
            raise Refused("That action was begun under other rules, and cannot be carried on.")
        try:
            given, events = self._feed(given.but(before=None, after=None))
        except Exception:
            self._resume()
            raise
        if self.outdated:
            self.outdated = False
            note = Note(kind="gm", text="An action begun under other rules is left unfinished.")
            self._record(Input(), (note,), asks=False)
        if events or self.question or self._asking:
            self._record(given, events, asks=self.question is not None)
            self.history.keep(self._runner.game.state)
        self.state = self._runner.game.state
        self._save_step()

    def _feed(self, given: Input) -> tuple[Input, tuple[Event, ...]]:
        """Runs an input, and has the players meet whoever it brings into their sight.

        Returns the input as it must be replayed, and the events.
        """
        start = self._runner.game.state
        events = self._runner.feed(given)
        meet = (
            self._first_sightings.in_step(start, events, self._runner.game.state)
            if events
            else None
        )
        if meet is None:
            return given, events
        if meet.names and not any(isinstance(event, Joined) for event in events):
            # Run again with the new numbers, so that the step's own sentences use them.
            self._resume()
            given, meet = given.but(before=Meet(names=meet.names).stored()), Meet(met=meet.met)
            events = self._runner.feed(given)
        given = given.but(after=meet.stored())
        return given, events + self._runner.edit(given.after)

    def _record(self, given: Input, events: tuple[Event, ...], *, asks: bool) -> None:
        history = self.history
        notes = (event for event in events if isinstance(event, Note))
        label = next((note.text for note in sorted(notes, key=lambda note: note.secret)), "")
        history.add(
            Step(
                id=history.next_id,
                parent=history.head,
                label=label,
                input=given.model_dump(mode="json", exclude_defaults=True),
                events=events,
                asks=asks,
            )
        )

    @property
    def _asking(self) -> bool:
        head = self.history.steps.get(self.history.head)
        return head is not None and head.asks

    def _arrive(self) -> None:
        self.state = self.history.state_at(self.history.head)
        self._resume()

    def _resume(self) -> None:
        """Rebuilds the runner. A generator cannot be saved, so an open command is run again."""
        self._runner = Runner(catalog.game_of(self.state))
        self.outdated = False
        if not self._asking:
            return
        steps = self.history.command_at(self.history.head)
        runner = Runner(catalog.game_of(self.history.state_at(steps[0].parent)))
        try:
            self.outdated = not all(
                _results(runner.feed(Input.model_validate(step.input))) == _results(step.events)
                and runner.question
                for step in steps
            )
        except Refused:
            self.outdated = True
        except Exception:
            # Whatever a rule makes of it today, the fight must open.
            _log.exception("The open action could not be played again.")
            self.outdated = True
        if not self.outdated:
            self._runner, self.state = runner, runner.game.state

    def _require_open(self) -> None:
        if self._closed:
            raise Refused("This fight is closed, so the step would not be saved. Open it again.")

    def _save(self) -> None:
        if self._file:
            self._file.wait = schema.BRIEF_WAIT if self.interactive else schema.LOCK_WAIT
            try:
                self._file.save(self.history, self.state)
                self.save_error = None
            except BadFile as error:
                self.save_error = error

    def _save_step(self) -> None:
        self._save()
        if self.save_error and not self.interactive:
            raise self.save_error


def _throw(dice: Dice) -> Throw | None:
    if isinstance(dice, str):
        return Throw.parse(dice)
    return Throw(total=dice) if isinstance(dice, int) else dice


def _results(events: tuple[Event, ...]) -> list[object]:
    """Returns events without their wording, which may change from one version to the next."""
    return [
        (
            event.roll
            and (event.roll.id, event.roll.total, event.roll.target and event.roll.target.value)
        )
        if isinstance(event, Note)
        else event
        for event in events
    ]
