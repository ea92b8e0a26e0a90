"""What the players' screen and export call the fight."""

import re

from passado.combat.sides import title_for
from passado.model.figure import Figure
from passado.model.state import UNTITLED, State

_NO_TITLE = "A fight"
_COUNT = re.compile(r"\d+ × |\d+ others")
_JOINTS = re.compile(r" against | and | \(\w+(?: \d+)?\)")
"""The last is the mark of a copy or a rehearsal."""


def heading(state: State, met: dict[str, Figure], shown: str) -> str:
    """The GM's own title if it gives nobody away, and otherwise one made of those they have met."""
    title, everyone = state.title, state.figures | state.removed
    names = {key: {figure.name, figure.sheet.name} for key, figure in everyone.items()}
    anyone = {name for each in names.values() for name in each}
    strangers = anyone.difference(*(names.get(key, ()) for key in met))
    only_names = " against " in title and {*_JOINTS.split(title)} <= {*anyone, ""}
    automatic = only_names or _COUNT.search(title) or title.startswith(UNTITLED)
    # To take back a title that they have read would tell them that somebody has come.
    read = title == shown and state.phase != "setup"
    if automatic or (not read and any(name in title for name in strangers)):
        return title_for(met[key] for key in everyone if key in met) or _NO_TITLE
    return title
