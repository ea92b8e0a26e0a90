"""What was undone, and can be had back."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from passado.engine.history import History
from passado.wording import counted

_LONGEST = 70


@dataclass(frozen=True)
class Branch:
    end: int
    """The id of its last step."""
    words: str


def branches(history: History) -> Iterator[Branch]:
    """Each line of play but the one that stands, the latest first."""
    standing = {step.id for step in history.back_from(history.head)}
    parents = {step.parent for step in history.steps.values()}
    for last in reversed(history.steps.values()):
        if last.id not in parents and last.id not in standing:
            steps = list(takewhile(lambda s: s.id not in standing, history.back_from(last.id)))
            second = history.state_at(steps[-1].parent).round
            label = next((step.label for step in reversed(steps) if step.label), "A change")
            label = label if len(label) <= _LONGEST else f"{label[: _LONGEST - 1]}…"
            when = f"Round {second}" if second else "Setup"
            yield Branch(last.id, f"{when}: {label} ({counted(len(steps), 'step')})")
