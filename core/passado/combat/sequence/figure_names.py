"""Numbering figures of one kind, so that no number tells the players of an unseen figure."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import count, islice

from passado.engine.command import Command
from passado.engine.game import Game
from passado.model.events import Tagged
from passado.model.figure import Figure, Tag
from passado.model.state import State
from passado.wording import is_secret, listed

STRANGER = "Stranger"
"""What everyone calls a figure whose own name is a secret."""


def kind_of(name: str) -> str:
    """Returns a name without its number: "Orc" for "Orc 3"."""
    return re.sub(r" \d{1,6}$", "", name)


def _number_of(name: str) -> int:
    return int(name.removeprefix(kind_of(name)) or 1)


def _claim(state: State, tag: Tag) -> int:
    """Returns the rank of a figure's claim to its name. A newcomer takes only a weaker one's."""
    if tag.unmet:
        return 0
    return 1 if tag.npc or state.phase != "setup" else 2


def numbered(state: State, kind: str, tag: Tag) -> str:
    """Returns the next name of a kind, leaving out of the count those who will make way."""
    pattern, claim = re.compile(rf"{re.escape(kind)}(?: (\d{{1,6}}))?"), _claim(state, tag)
    numbers = [
        int(found[1] or 1)
        for figure in (state.figures | state.removed).values()
        if (found := pattern.fullmatch(figure.name)) and _claim(state, figure.tag) >= claim
    ]
    return f"{kind} {max(numbers) + 1}" if numbers else kind


def with_name(state: State, tag: Tag, name: str) -> Tag:
    """Returns a tag with a name that the GM typed. A secret one makes it the next Stranger."""
    if not is_secret(name):
        return tag.but(name=name, secret_name="")
    if kind_of(tag.name) == STRANGER:
        return tag.but(secret_name=name)
    # It is met anew, so that it takes the lowest number that the players have not seen.
    tag = tag.but(secret_name=name, known=False)
    return tag.but(name=numbered(state, STRANGER, tag))


def make_way(game: Game, figure_id: str) -> None:
    """Gives the next number to whoever has a figure's name and a weaker claim to it."""
    state, tag = game.state, game[figure_id].tag
    for other in (state.figures | state.removed).values():
        if other.name == tag.name and _claim(state, other.tag) < _claim(state, tag):
            name = numbered(game.state, kind_of(tag.name), other.tag)
            game.emit(Tagged(figure=other.id, tag=other.tag.but(name=name)))
            make_way(game, other.id)
            text = f"{tag.name} is now called {name}, to free its name."
            game.note(text, other.id, secret=True)


def numbered_kinds(figures: Iterable[Figure]) -> list[list[Figure]]:
    """Returns the groups whose numbers count copies, unlike those of Agent 47 and Agent 86."""
    kinds = defaultdict(list)
    for figure in figures:
        kinds[kind_of(figure.name)].append(figure)
    return [
        copies
        for kind, copies in kinds.items()
        if kind == STRANGER
        or (copies[1:] and any(_number_of(f.name) == 1 or f.sheet.name == kind for f in copies))
    ]


def gapless_names(
    names: dict[str, str], met: Collection[str], seen: Collection[str]
) -> dict[str, str]:
    """Returns the names of one kind, by id, once those newly `seen` have the lowest free numbers.

    Those already `met` keep theirs. A number that an unseen figure holds is exchanged.
    """
    numbers, result = {key: _number_of(name) for key, name in names.items()}, dict(names)
    # One with no number, or a 0, is the first of its kind or was named so by the GM.
    new = [k for k in names if k in seen and numbers[k] and names[k] != kind_of(names[k])]
    taken = {numbers[key] for key in names if key in met or (key in seen and key not in new)}
    free = list(islice((number for number in count(1) if number not in taken), len(new)))
    out_of_order = []
    for key in sorted(new, key=numbers.__getitem__):
        if numbers[key] in free:
            free.remove(numbers[key])
        else:
            out_of_order.append(key)
    unseen = {numbers[key]: key for key in names if key not in met and key not in seen}
    for key, number in zip(out_of_order, free, strict=True):
        result[key] = f"{kind_of(names[key])} {number}"
        if holder := unseen.get(number):
            result[key], result[holder] = names[holder], names[key]
    return result


class Meet(Command):
    """Renumbers figures as the players come upon them, and records that they have been met."""

    kind = "meet"
    anytime = True
    names: dict[str, str] = {}
    """The new names, by id."""
    met: tuple[str, ...] = ()

    def run(self, game: Game) -> None:
        changes = [f"{game[key].name} becomes {name}" for key, name in self.names.items()]
        for key in dict.fromkeys([*self.names, *self.met]):
            tag = game[key].tag
            name, known = self.names.get(key, tag.name), tag.known or key in self.met
            game.emit(Tagged(figure=key, tag=tag.but(name=name, known=known)))
        if changes:
            working = "so that the players see no gap in the numbers"
            game.note(f"{listed(changes)}.", working=working, secret=True)
