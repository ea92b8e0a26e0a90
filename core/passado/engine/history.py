"""Every step of a fight, undone ones included, and the state after any of them."""

from collections.abc import Iterable, Iterator
from typing import Any

from cachetools import LRUCache

from passado.model.base import Frozen
from passado.model.events import Event, Note
from passado.model.state import State

ORIGIN = 0
"""The step id that stands for the fight before its first step."""

_KEEP_EVERY = 100
_RECENT = 8


class Step(Frozen):
    """One input and the events that it caused."""

    id: int
    parent: int
    label: str
    input: dict[str, Any]
    """The input, left as JSON so that a step loads even if its command no longer exists."""
    events: tuple[Event, ...]
    asks: bool = False
    """Whether it stopped at a question, so that the next step continues the same command."""

    @property
    def notes(self) -> list[Note]:
        return [event for event in self.events if isinstance(event, Note)]

    def apply(self, state: State) -> State:
        for event in self.events:
            state = event.apply(state)
        return state


class History:
    """A tree of steps. `head` is where the fight stands, and redo leads from there to `tip`."""

    def __init__(
        self, origin: State, steps: Iterable[Step] = (), head: int = ORIGIN, tip: int = ORIGIN
    ) -> None:
        self.origin = origin
        self.steps = {step.id: step for step in steps}
        """Every step by id, in the order that they were made."""
        self.head = head
        self.tip = tip
        self._kept = {ORIGIN: origin}
        self._recent: LRUCache[int, State] = LRUCache(_RECENT)

    @property
    def next_id(self) -> int:
        return next(reversed(self.steps), ORIGIN) + 1

    def add(self, step: Step) -> None:
        self.steps[step.id] = step
        self.head = self.tip = step.id

    def back_from(self, step_id: int) -> Iterator[Step]:
        """Yields a step and those that led to it, latest first."""
        while step_id != ORIGIN:
            step = self.steps[step_id]
            yield step
            step_id = step.parent

    def line(self) -> list[Step]:
        """Returns the steps that lead to `head`, first to last."""
        return list(self.back_from(self.head))[::-1]

    def replay(self) -> Iterator[tuple[Step, State]]:
        """Yields each step that leads to `head`, with the state after it."""
        state = self.origin
        for step in self.line():
            state = step.apply(state)
            yield step, state

    def keep(self, state: State) -> None:
        """Keeps the state at `head`, so that undoing to it replays nothing."""
        self._recent[self.head] = state
        if self.head % _KEEP_EVERY == 0:
            self._kept[self.head] = state

    def state_at(self, step_id: int) -> State:
        unfolded = []
        while step_id not in self._recent and step_id not in self._kept:
            unfolded.append(self.steps[step_id])
            step_id = unfolded[-1].parent
        state = self._recent[step_id] if step_id in self._recent else self._kept[step_id]
        for count, step in enumerate(reversed(unfolded), 1):
            state = step.apply(state)
            if count % _KEEP_EVERY == 0:
                self._kept[step.id] = state
            if count > len(unfolded) - _RECENT:
                self._recent[step.id] = state
        return state

    def command_at(self, step_id: int) -> list[Step]:
        """Returns the steps of the command that a step belongs to, up to and including it."""
        steps: list[Step] = []
        for step in self.back_from(step_id):
            if steps and not step.asks:
                break
            steps.append(step)
        return steps[::-1]

    @property
    def undone(self) -> Step | None:
        """Returns the step that redo would bring back."""
        if self.head == self.tip:
            return None
        return next((step for step in self.back_from(self.tip) if step.parent == self.head), None)
