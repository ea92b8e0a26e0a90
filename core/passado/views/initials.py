"""The letters on figures' tokens."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from string import digits

from passado.conditions.elsewhere import ELSEWHERE
from passado.model.state import State


def initials(name: str) -> str:
    """Returns at most two letters, or a letter and the number of a copy: JL, B4."""
    words: list[str] = re.findall(r"[^\W\d_]+(?:['’][^\W\d_]+)*|\d+", name)
    if not words:
        return name.strip()[:1] or "?"
    first, last = words[0][0].upper(), words[-1]
    if len(words) == 1:
        return last[-3:] if last.isdigit() else first + re.sub("['’]", "", last)[1:2]
    return first + (last[-3:] if last.isdigit() else last[0].upper())


def distinct_initials(state: State) -> dict[str, str]:
    """Returns distinct initials for the figures, by id.

    The players' state has only the figures in sight, so their letters hint at nobody else. For the
    GM's letters to agree with those, the players' figures choose first, and unseen ones last.
    """
    waiting = {figure.id for figure in state.having(ELSEWHERE)}
    ranks = []
    for key, figure in state.figures.items():
        tag = figure.tag
        ranks.append((tag.name, 0 if tag.player else 2 if tag.hidden or key in waiting else 1))
    return dict(zip(state.figures, _distinct(tuple(ranks)), strict=True))


@lru_cache(maxsize=8)
def _distinct(names: tuple[tuple[str, int], ...]) -> tuple[str, ...]:
    """Returns the letters for names with ranks. Those of a higher rank change no lower one's."""
    # Copies are of one kind, so every goblin changes if one has to: Go1, Go2, Gu1.
    kinds: dict[str, set[str]] = defaultdict(set)
    found, taken = [""] * len(names), Counter[str]()
    for rank in sorted({rank for _, rank in names}):
        peers = {place: name for place, (name, its) in enumerate(names) if its == rank}
        for name in peers.values():
            kinds[_start(name).lower()].add(_kind(name))
        for place, name in peers.items():
            letters, own = initials(name), _kind(name)
            if own[1:] and (rivals := kinds[_start(name).lower()] - {own}):
                rarest = min(own[1:], key=lambda letter: sum(letter in rival for rival in rivals))
                letters = letters[0] + rarest + letters.removeprefix(_start(name))
            taken[letters] += 1
            found[place] = letters if taken[letters] == 1 else f"{letters}·{taken[letters]}"
    return tuple(found)


def _start(name: str) -> str:
    return initials(name).rstrip(digits)


def _kind(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower()))
