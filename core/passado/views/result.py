"""What the latest attack came to, with those before it in its turn."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import dropwhile, islice, takewhile

from passado.armory.attack_words import effect_lines
from passado.catalog import game_of
from passado.combat.attack import Attack, AttackPlanner
from passado.combat.attacks.areas import LayArea
from passado.combat.sequence.turns import EndTurn
from passado.engine.command import Command
from passado.engine.game import Game
from passado.engine.history import History, Step
from passado.errors import Refused
from passado.model.events import Event, Note, Rolled
from passado.model.sheet import Mode
from passado.model.state import State
from passado.records import record
from passado.views.attack_effects import reminder_lines
from passado.views.headline import Headline, harm_done, injuries_by_victim, injury_of

_LOOK_BACK = 20
_ATTACK_ROLLS = ("attack", "feint", "wrestle")
_SIDE_ROLLS = ("breakage", "riposte", "sweep")
"""Rolls that never settle an attack by themselves."""
_HEADINGS = ("round", "turn")


@record
class Result:
    attack: Attack
    notes: tuple[Note, ...]
    """Its notes from the attack roll on, without secret ones."""
    resumed: bool
    """Whether a Wait interrupted it, and it went on when that turn ended."""
    harm: Headline | None = None
    """What it and the `earlier` attacks did between them."""
    effects: tuple[str, ...] = ()
    """What the attack does beyond its damage."""
    reminders: tuple[str, ...] = ()
    earlier: tuple["Result", ...] = ()
    """The attacks before it in the same turn, first to last, each on its own."""

    @property
    def real_dice(self) -> dict[str, int]:
        """Returns the totals that were typed, by roll id."""
        rolls = (note.roll for note in self.notes if note.roll and not note.roll.faces)
        return {roll.id: roll.total for roll in rolls if roll.total is not None}

    @property
    def wound(self) -> Note | None:
        """Returns the note of its one wound, or None. A harmless one counts only if it is alone."""
        wounds = _worth_telling(self._wounds)
        return wounds[0] if len(wounds) == 1 else None

    @property
    def injuries(self) -> dict[str, list[int]]:
        """Returns the injury of each of the turn's wounds, by victim.

        Harmless hits are left out, unless there were no others.
        """
        wounds = [note for result in (*self.earlier, self) for note in result._wounds]
        return injuries_by_victim(_worth_telling(wounds))

    @property
    def headline(self) -> Headline:
        """Returns the harm that the turn has done, or else how this attack ended."""
        if self.harm and (self.harm.grave or self.earlier or not self.wound):
            return self.harm
        return replace(self._own_words, others=self.harm.others if self.harm else ())

    @property
    def summary(self) -> Headline:
        """Returns what it came to in a line, with its injury, for the card of a later attack."""
        if not self.wound:
            return self.headline
        return Headline(self.wound.text, self.wound.working)

    @property
    def rolls(self) -> list[Note]:
        """Returns the notes of its rolls, apart from its wound and any that is its headline.

        After earlier attacks, its wound or its outcome is among them, since those do not head it.
        """
        if self.earlier:
            outcome = self.wound or self._ending
            shown = (*self.asides, *self.consequences)
            rolled = [n for n in self.notes if n.roll or (n is outcome and n not in shown)]
        else:
            rolled = [note for note in self.notes if note.roll and note is not self.wound]
        told = (self.headline.text, self.headline.working)
        return [note for note in rolled if (note.text, note.working) != told]

    @property
    def asides(self) -> list[Note]:
        """Returns the notes on what happened to the attacker's weapon or footing with no roll."""
        own = (note for note in self._unrolled if note.figure == self.notes[0].figure)
        return [note for note in own if note.text != self.headline.text]

    @property
    def consequences(self) -> list[Note]:
        """Returns the notes on what its effects did to others with no roll."""
        told = (note for note in self._unrolled if note.figure != self.notes[0].figure)
        return [note for note in told if note.text != self.headline.text] if self.effects else []

    @property
    def _wounds(self) -> list[Note]:
        return [n for n in self.notes if n.rows and not _is_incidental(n, self.notes[0])]

    @property
    def _unrolled(self) -> list[Note]:
        """Returns the notes on conditions that came with no roll."""
        return [note for note in self.notes[1:] if note.kind == "condition" and not note.roll]

    @property
    def _own_words(self) -> Headline:
        if self.wound:
            return Headline(self.wound.text)
        note = self.notes[0] if self._wounds else self._ending
        return Headline(note.text, note.working)

    @property
    def _ending(self) -> Note:
        """Returns the last note that tells how the attack came out."""
        first, *later = self.notes
        return next((note for note in reversed(later) if not _is_incidental(note, first)), first)


def _worth_telling(wounds: list[Note]) -> list[Note]:
    """Returns the wounds that did injury, or all of them if none did."""
    return [note for note in wounds if injury_of(note)] or wounds


def _is_incidental(note: Note, attack: Note) -> bool:
    """Returns whether a note tells of a risk that came to nothing, or of a routine after-effect."""
    if note.rows:
        return note.figure == attack.figure and not injury_of(note)
    if note.roll is None:
        return note.figure == attack.figure and note.kind == "condition" and not note.working
    if note.roll.key == "balance":
        return note.roll.succeeded
    return note.roll.key in _SIDE_ROLLS and note.kind == "action"


def _attack_roll(event: Event) -> bool:
    return isinstance(event, Rolled) and event.key in _ATTACK_ROLLS


def latest_attack(history: History) -> Result | None:
    """Returns the result of the latest command if it is an attack that has been rolled, or None."""
    steps = history.command_at(history.head)
    if (result := _result_of(history, steps)) is None:
        return None
    earlier: list[Result] = []
    since, whole = steps, steps
    for command in _earlier_commands(history, steps):
        since = [*command, *since]
        if attack := _result_of(history, command):
            earlier, whole = [attack, *earlier], since
    if not earlier:
        return result
    harm = harm_done(history.state_at(whole[0].parent), whole)
    return replace(result, harm=harm, earlier=tuple(earlier))


def _earlier_commands(history: History, steps: list[Step]) -> Iterator[list[Step]]:
    """Yields the steps of each command before one, latest first, back to its turn's first action.

    It goes back no further than an interruption.
    """
    while not any(note.kind in _HEADINGS for step in steps for note in step.notes):
        turn = history.state_at(steps[0].parent).turn
        if not (turn and turn.acted and (steps := history.command_at(steps[0].parent))):
            return
        yield steps


def _result_of(history: History, steps: list[Step]) -> Result | None:
    """Returns the result of one command alone, or None unless it is an attack that was rolled."""
    events = [event for step in steps for event in step.events]
    stored = (steps[0].input.get("command") if steps else None) or {}
    resumed = stored.get("do") == EndTurn.kind and any(map(_attack_roll, events))
    if resumed:
        before = history.state_at(steps[0].parent).turns[-2:-1]
        stored = next((turn.interrupted.command for turn in before if turn.interrupted), {})
    try:
        command = Command.load(stored)
    except Refused:
        return None
    if not isinstance(command, Attack):
        return None
    rolled = (i for i, e in enumerate(events) if _attack_roll(e))
    since = events[next(rolled, len(events)) :]
    notes = tuple(event for event in since if isinstance(event, Note) and not event.secret)
    if not notes:
        return None
    start = history.state_at(steps[0].parent)
    harm, mode = harm_done(start, steps), _mode_used(start, command, resumed)
    if mode is None:
        return Result(command, notes, resumed, harm)
    effects, reminders = tuple(effect_lines(mode)), tuple(reminder_lines(mode))
    return Result(command, notes, resumed, harm, effects, reminders)


def _mode_used(before: State, command: Attack, resumed: bool) -> Mode | None:
    """Returns the mode that an attack was made with, or None if there is nothing to say of it."""
    turn = before.turns[-2 if resumed else -1]
    weapons = [w for w in before[turn.figure].sheet.weapons if command.weapon in (None, w.id)]
    modes = [mode for weapon in weapons for mode in weapon.modes]
    if command.technique or not any(effect_lines(m) or any(reminder_lines(m)) for m in modes):
        return None
    if resumed:
        return next(iter(modes[command.mode or 0 :]), None)
    try:
        strike = AttackPlanner(game_of(before), command).best().strike
    except Refused:
        return None
    return None if strike.feint or strike.technique else strike.mode


@record
class Report:
    """What came of an area, a spell or a duel's contest."""

    harm: Headline | None
    notes: tuple[Note, ...]
    gist: int = 0
    """The index of the note that heads it if nobody was harmed."""

    @property
    def headline(self) -> Headline:
        return self.harm or Headline(self.notes[self.gist].text)

    @property
    def lines(self) -> list[str]:
        """Returns the sentences that are not its headline."""
        return [note.text for note in self.notes if self.harm or note is not self.notes[self.gist]]

    @property
    def injuries(self) -> dict[str, int]:
        """Returns the whole injury to each victim."""
        return {victim: sum(hits) for victim, hits in injuries_by_victim(self.notes).items()}


def _report(history: History, step_id: int, notes: Iterable[Note]) -> Report:
    """Returns the report of a command, given its notes. Those of the next turn are left out."""
    told = takewhile(lambda note: note.kind not in _HEADINGS, notes)
    steps = history.command_at(step_id)
    return Report(harm_done(history.state_at(steps[0].parent), steps), tuple(told))


def latest_area(history: History) -> Report | None:
    """Returns what came of the latest command if it laid damage over an area, or else None."""
    steps = history.command_at(history.head)
    if not steps or (steps[0].input.get("command") or {}).get("do") != LayArea.kind:
        return None
    return _report(history, history.head, (note for step in steps for note in step.notes))


def latest_casting(history: History) -> Report | None:
    """Returns what came of a spell that the latest command rolled, or None if it rolled none."""
    events = (event for step in history.command_at(history.head) for event in step.events)
    since = dropwhile(lambda event: not (isinstance(event, Rolled) and event.key == "cast"), events)
    notes = [event for event in since if isinstance(event, Note)]
    return _report(history, history.head, notes) if notes else None


def nothing_rolled(history: History) -> bool:
    """Returns whether the open command can be taken back with no dice lost and no edit undone."""
    first, *later = history.command_at(history.head)
    rolled = any(isinstance(e, Rolled) for step in (first, *later) for e in step.events)
    return not rolled and not any("command" in step.input for step in later)


def latest_contest(history: History) -> Report | None:
    """Returns what came of a duel's latest contest, or None if anything has been rolled since."""
    for step in islice(history.back_from(history.head), _LOOK_BACK):
        if any(isinstance(event, Rolled) for event in step.events):
            notes = [n for each in history.command_at(step.id) for n in each.notes if not n.secret]
            if not any(note.roll and note.roll.key == "contest" for note in notes):
                return None
            after = dropwhile(lambda note: note.roll is None, notes)
            told = (n for n in after if not (n.roll and n.roll.key == "location"))
            return replace(_report(history, step.id, told), gist=-1)
    return None


def next_blow(game: Game, result: Result) -> Attack | None:
    """Returns the acting figure's next attack this turn, on the same foe if it may, or None."""
    turn, actor = game.state.turn, game.state.actor
    if turn is None or actor is None or not (turn.acted and turn.blows):
        return None
    foes = sorted(
        game.state.foes_of(actor),
        key=lambda foe: (foe.id != result.attack.foe, foe.hex.distance(actor.hex)),
    )
    attacks = (Attack(foe=foe.id) for foe in foes)
    return next(
        (attack for attack in attacks if not AttackPlanner(game, attack).best().refusal), None
    )
