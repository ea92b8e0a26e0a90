"""What the latest attack came to."""

from dataclasses import dataclass
from itertools import islice, takewhile

from passado.combat.attack import Attack, Openings
from passado.engine.command import Command
from passado.engine.game import Game
from passado.engine.history import History
from passado.errors import Refused
from passado.model.events import Note, Rolled

_LOOK_BACK = 20
_ATTACK_ROLLS = ("attack", "feint")


@dataclass(frozen=True)
class Result:
    attack: Attack
    notes: tuple[Note, ...]
    """From the attack roll on, without secrets."""
    real_total: int | None
    """What was typed for the attack roll, if it was made with real dice."""

    @property
    def wound(self) -> Note | None:
        return next((note for note in self.notes if note.rows), None)

    @property
    def headline(self) -> Note:
        """The last thing that befell anyone, or else how the blow ended."""
        grave = [note for note in self.notes if note.kind == "condition" and note.roll]
        return grave[-1] if grave else self.wound or self.notes[-1]


def latest_attack(history: History) -> Result | None:
    """If the latest command was an attack that has been rolled, finished or not."""
    steps = history.command_at(history.head)
    try:
        command = Command.load(steps[0].input.get("command") or {}) if steps else None
    except Refused:
        return None
    if not isinstance(command, Attack):
        return None
    events = [event for step in steps for event in step.events]
    rolled = (i for i, e in enumerate(events) if isinstance(e, Rolled) and e.key in _ATTACK_ROLLS)
    since = events[next(rolled, len(events)) :]
    notes = tuple(event for event in since if isinstance(event, Note) and not event.secret)
    if not notes:
        return None
    roll = notes[0].roll
    return Result(command, notes, roll.total if roll and not roll.faces else None)


def latest_contest(history: History) -> tuple[Note, ...]:
    """How a duel's latest contest ended, if nothing has happened since but choices and talk."""
    for step in islice(history.back_from(history.head), _LOOK_BACK):
        if any(isinstance(event, Rolled) for event in step.events):
            notes = [n for each in history.command_at(step.id) for n in each.notes if not n.secret]
            rolled = [i for i, n in enumerate(notes) if n.roll and n.roll.id.startswith("contest#")]
            after = notes[rolled[-1] + 1 :] if rolled else []
            return tuple(takewhile(lambda note: note.kind not in ("round", "turn"), after))
    return ()


def next_blow(game: Game, result: Result) -> Attack | None:
    """A further attack that the acting figure can still make: on the same foe, if it may."""
    turn, actor = game.state.turn, game.state.actor
    if turn is None or actor is None or not (turn.acted and turn.blows):
        return None
    foes = sorted(
        game.state.foes_of(actor),
        key=lambda foe: (foe.id != result.attack.foe, foe.hex.distance(actor.hex)),
    )
    attacks = (Attack(foe=foe.id) for foe in foes)
    return next((attack for attack in attacks if not Openings(game, attack).best().refusal), None)
