"""What the latest attack came to."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import dropwhile, islice, takewhile

from passado.armory.attack_words import effect_lines
from passado.catalog import game_of
from passado.combat.attack import Attack, AttackPlanner
from passado.combat.attacks.areas import LayArea
from passado.combat.sequence.turns import EndTurn
from passado.engine.command import Command
from passado.engine.game import Game
from passado.engine.history import History
from passado.errors import Refused
from passado.model.events import Event, Note, Rolled
from passado.model.sheet import Mode
from passado.model.state import State
from passado.records import record
from passado.views.attack_effects import reminder_lines
from passado.views.headline import Headline, harm_done, injuries_by_victim

_LOOK_BACK = 20
_ATTACK_ROLLS = ("attack", "feint", "wrestle")


@record
class Result:
    attack: Attack
    notes: tuple[Note, ...]
    """Its notes from the attack roll on, without secret ones."""
    resumed: bool
    """Whether a Wait interrupted it, and it went on when that turn ended."""
    harm: Headline | None = None
    effects: tuple[str, ...] = ()
    """What the attack does beyond its damage."""
    reminders: tuple[str, ...] = ()

    @property
    def real_dice(self) -> dict[str, int]:
        """Returns the totals that were typed, by roll id."""
        rolls = (note.roll for note in self.notes if note.roll and not note.roll.faces)
        return {roll.id: roll.total for roll in rolls if roll.total is not None}

    @property
    def wound(self) -> Note | None:
        """Returns the note of its wound, or None unless there was exactly one."""
        wounds = [note for note in self.notes if note.rows]
        return wounds[0] if len(wounds) == 1 else None

    @property
    def injuries(self) -> dict[str, list[int]]:
        """Returns the injury of each hit, by victim."""
        return injuries_by_victim(self.notes)

    @property
    def headline(self) -> Headline:
        """Returns the harm that it did, or else how it ended."""
        note = self.wound or (self.notes[0] if self.injuries else self._ending)
        if self.harm and (self.harm.grave or not self.wound):
            return self.harm
        return Headline(note.text, "" if note.rows else note.working)

    @property
    def rolls(self) -> list[Note]:
        """Returns the notes of its rolls, apart from its wound and any that is its headline."""
        told = (self.headline.text, self.headline.working)
        rolled = (note for note in self.notes if note.roll and note is not self.wound)
        return [note for note in rolled if (note.text, note.working) != told]

    @property
    def asides(self) -> list[Note]:
        """Returns the notes on what happened to the attacker's weapon or footing with no roll."""
        attacker = self.notes[0].figure
        own = (note for note in self.notes[1:] if note.figure == attacker)
        return [note for note in own if note.kind == "condition" and not note.roll]

    @property
    def consequences(self) -> list[Note]:
        """Returns the notes on what its effects did to others with no roll."""
        others = (note for note in self.notes if note.figure != self.notes[0].figure)
        told = [note for note in others if note.kind == "condition" and not note.roll]
        return [note for note in told if note.text != self.headline.text] if self.effects else []

    @property
    def _ending(self) -> Note:
        asides = self.asides
        return next(note for note in reversed(self.notes) if note not in asides)


def _attack_roll(event: Event) -> bool:
    return isinstance(event, Rolled) and event.key in _ATTACK_ROLLS


def latest_attack(history: History) -> Result | None:
    """Returns the result of the latest command if it is an attack that has been rolled, or None."""
    steps = history.command_at(history.head)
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
    told = takewhile(lambda note: note.kind not in ("round", "turn"), notes)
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
