"""The branches of the history that were undone, and can be restored."""

from collections.abc import Iterator
from itertools import takewhile

from passado.engine.history import History, Step
from passado.records import record
from passado.views.eliding import elided
from passado.wording import counted

_LONGEST = 52


@record
class Branch:
    end: int
    """The id of its last step."""
    words: str


def branches(history: History) -> Iterator[Branch]:
    """Yields each branch of the history but the current one, latest first."""
    standing = {step.id for step in history.back_from(history.head)}
    parents = {step.parent for step in history.steps.values()}
    for last in reversed(history.steps.values()):
        if last.id not in parents and last.id not in standing:
            steps = list(takewhile(lambda s: s.id not in standing, history.back_from(last.id)))
            second = history.state_at(steps[-1].parent).fight_seconds
            when = f"Round {second}" if second else "Setup"
            story = " → ".join(elided(words, _LONGEST) for words in _summary(steps[::-1]))
            yield Branch(last.id, f"{when}: {story} ({counted(len(steps), 'step')})")


def _summary(steps: list[Step]) -> list[str]:
    """Returns a few phrases on how a branch began and how it ended."""
    notes = [note for step in steps for note in step.notes]
    deeds = [note for note in notes if note.kind not in ("round", "turn", "gm")] or notes
    if not deeds:
        return ["A change"]
    first = deeds[0]
    last = next((note for note in reversed(deeds) if note.roll or note.rows), deeds[-1])
    told = [first] if last is first else [first, last]
    gist = [note.text.removesuffix(".") for note in told]
    if last is first and last.roll and last.roll.total is not None:
        gist.append(f"rolled {last.roll.total}")
    return [*gist, "unfinished"] if steps[-1].asks else gist
