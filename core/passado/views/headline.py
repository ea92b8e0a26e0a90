"""What an attack, a spell or a contest did to people, with what matters most first."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from passado.conditions.crippled import CRIPPLED
from passado.conditions.grappled import GRAPPLING
from passado.conditions.registry import condition_of, rank_of
from passado.conditions.weakened import WEAKENED
from passado.engine.history import Step
from passado.model.effect import Effect
from passado.model.events import Note
from passado.model.figure import Figure, Out
from passado.model.state import State
from passado.records import record
from passado.wording import listed, number

_SLIGHT = 45
"""The rank from which a condition, such as shock, matters less than the injury."""
_OUT, _CRIPPLED, _MAJOR_WOUND, _CONDITION, _INJURY, _FALL = range(6)


@record
class Headline:
    text: str
    working: str = ""
    others: tuple[str, ...] = ()
    """A sentence for each lesser fate, the weightiest first. Everyone is named in just one."""
    grave: bool = False
    """Whether it tells of more than lost HP."""


class _Fate(NamedTuple):
    weight: tuple[int, int]
    of_one: str
    of_several: str


def injury_of(wound: Note) -> int:
    """Returns the injury in the note of a wound."""
    return int(wound.rows[-1][1])


def injuries_by_victim(notes: Sequence[Note]) -> dict[str, list[int]]:
    """Returns the injury of each hit that some notes tell of, by victim."""
    injuries: dict[str, list[int]] = {}
    for note in notes:
        if note.rows and note.figure:
            injuries.setdefault(note.figure, []).append(injury_of(note))
    return injuries


def harm_done(before: State, steps: Sequence[Step]) -> Headline | None:
    """Returns what befell the figures in the steps after a state, or None if nobody was harmed."""
    after = reduce(lambda state, step: step.apply(state), steps, before)
    injuries = injuries_by_victim([note for step in steps for note in step.notes])
    groups: dict[str, list[tuple[_Fate, Figure]]] = {}
    for key, figure in after.figures.items():
        was = before.figures.get(key, figure)
        if was is not figure and (fate := _fate(was, figure, injuries.get(key, []))):
            groups.setdefault(fate.of_several, []).append((fate, figure))
    if not groups:
        return None
    first, *rest = sorted(groups.values(), key=lambda group: group[0][0].weight)
    if first[0][0].weight[0] == _FALL:
        # A fall alone is better told by its own note, which says how it came about.
        return None
    victim, working = first[0][1], ""
    if not first[1:] and (hp := before[victim.id].hp) != victim.hp:
        working = f"HP {number(hp)} → {number(victim.hp)}"
    grave = first[0][0].weight[0] != _INJURY
    return Headline(_sentence(first), working, tuple(map(_sentence, rest)), grave)


def _sentence(group: list[tuple[_Fate, Figure]]) -> str:
    fate, names = group[0][0], listed([figure.name for _, figure in group])
    return f"{names} {fate.of_several if group[1:] else fate.of_one}."


def _gained(before: Figure, after: Figure) -> list[Effect]:
    """Returns the conditions that a figure has newly come to suffer, the weightiest first."""
    had = {(effect.kind, effect.label) for effect in before.effects}
    new = (e for e in after.effects if e.label and not e.secret and (e.kind, e.label) not in had)
    suffered = (e for e in new if condition_of(e) and e.kind != GRAPPLING.id)
    return sorted((effect for effect in suffered if rank_of(effect) < _SLIGHT), key=rank_of)


def _fate(before: Figure, after: Figure, hits: list[int]) -> _Fate | None:
    gained = _gained(before, after)
    for place, how in enumerate(Out):
        if any(effect.kind == how for effect in gained):
            words = "knocked out" if how is Out.UNCONSCIOUS else how.value
            verbs = ("has", "have") if how is Out.COLLAPSED else ("is", "are")
            return _Fate((_OUT, place), *(f"{verb} {words}" for verb in verbs))
    parts = list(_wound_and_condition(after, gained, hits))
    if parts:
        weights, of_one, of_several = zip(*parts, strict=True)
        weight = weights[0][0], min(rank for _, rank in weights)
        return _Fate(weight, " and ".join(of_one), " and ".join(of_several))
    if (lost := before.hp - after.hp) > 0:
        return _Fate((_INJURY, 0), f"loses {lost} HP", "are hurt")
    if after.posture.lying and not before.posture.lying:
        return _Fate((_FALL, 0), f"is left {after.posture}", f"are left {after.posture}")
    return None


def _wound_and_condition(figure: Figure, gained: list[Effect], hits: list[int]) -> Iterator[_Fate]:
    """Yields any grave wound, and then the weightiest of the other new conditions."""
    if limbs := [effect.label for effect in gained if effect.kind == CRIPPLED.id]:
        words = listed([f"the {limb}" for limb in limbs])
        yield _Fate((_CRIPPLED, _SLIGHT), f"has {words}", f"have {words}")
    elif 2 * max(hits, default=0) > figure.sheet.hp:
        yield _Fate((_MAJOR_WOUND, _SLIGHT), "takes a major wound", "take major wounds")
    if worst := next((effect for effect in gained if effect.kind != CRIPPLED.id), None):
        words = f"at {worst.label}" if worst.kind == WEAKENED.id else worst.label
        yield _Fate((_CONDITION, rank_of(worst)), f"is {words}", f"are {words}")
