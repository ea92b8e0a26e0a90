"""Numbers for figures of one kind, given so that none tells the players of a figure unseen."""

import re

from passado.engine.game import Game
from passado.model.events import Tagged
from passado.model.figure import Tag
from passado.model.state import State


def kind_of(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def _claim(state: State, tag: Tag) -> int:
    """To a name. Once the fight has begun, none that the players may have heard is taken away."""
    if tag.unmet:
        return 0
    return 1 if tag.npc or state.phase != "setup" else 2


def numbered(state: State, kind: str, tag: Tag) -> str:
    """The next name of a kind, leaving out of the count those who will make way."""
    pattern, claim = re.compile(rf"{re.escape(kind)}(?: (\d{{1,6}}))?"), _claim(state, tag)
    numbers = [
        int(found[1] or 1)
        for figure in (state.figures | state.removed).values()
        if (found := pattern.fullmatch(figure.name)) and _claim(state, figure.tag) >= claim
    ]
    return f"{kind} {max(numbers) + 1}" if numbers else kind


def make_way(game: Game, figure_id: str) -> None:
    """Whoever has its name with a weaker claim takes the next number."""
    state, tag = game.state, game[figure_id].tag
    for other in (state.figures | state.removed).values():
        if other.name == tag.name and _claim(state, other.tag) < _claim(state, tag):
            name = numbered(game.state, kind_of(tag.name), other.tag)
            game.emit(Tagged(figure=other.id, tag=other.tag.but(name=name)))
            make_way(game, other.id)
            text = f"{tag.name} is now called {name}, to free its name."
            game.note(text, other.id, secret=True)
