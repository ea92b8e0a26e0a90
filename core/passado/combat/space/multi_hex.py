"""Finding room for a body of several hexes."""

from collections.abc import Callable, Sequence

from passado.geometry import Hex
from passado.model.effect import Effect
from passado.model.figure import BODY, Figure
from passado.model.shape import LONGEST_LINE, shape

Open = Callable[[Hex, Hex], bool]
"""A test of whether a body can stretch from a hex into its neighbor."""

_BEHIND_FIRST = (3, 2, 4, 1, 5, 0)


def behind(figure: Figure, at: Hex) -> list[Hex]:
    """Returns the neighbors of a hex, from straight behind the figure round to straight ahead."""
    return [at.neighbor(figure.facing + turn) for turn in _BEHIND_FIRST]


def lay_out(before: Figure, moved: Figure, is_open: Open) -> list[Hex]:
    """Returns the hexes of a moved body, as near to its shape as there is room for, or fewer."""
    count, head = moved.sheet.hexes, moved.hex
    wanted = [Hex(head.q + q, head.r + r) for q, r in shape(count, moved.facing)]
    if count > LONGEST_LINE:
        return _spread(wanted, is_open)
    if before.hex in behind(moved, head)[:3]:
        wanted = [head, *before.hexes, *wanted[len(before.hexes) + 1 :]][:count]
    body = [head]
    for goal in wanted[1:]:
        ways = [to for to in behind(moved, body[-1]) if to not in body and is_open(body[-1], to)]
        if not ways:
            break
        body.append(min(ways, key=goal.distance))
    return body


def _spread(wanted: list[Hex], is_open: Open) -> list[Hex]:
    body: list[Hex] = []
    edge = {wanted[0]: None}
    while edge and len(body) < len(wanted):
        at = min(edge, key=lambda to: (to not in wanted, sum(map(to.distance, wanted))))
        del edge[at]
        body.append(at)
        edge |= dict.fromkeys(to for to in at.neighbors() if to not in body and is_open(at, to))
    return body


def lying_in(figure: Figure, hexes: Sequence[Hex]) -> Effect:
    """Returns the effect that records which hexes a figure's body is in."""
    offsets = [[at.q - figure.hex.q, at.r - figure.hex.r] for at in hexes]
    return BODY.make({"facing": figure.facing, "offsets": offsets})


def has_clearance(a: Hex, b: Hex, girth: int, is_open: Open) -> bool:
    """Returns whether a stride lies within some open space that is as wide as the body."""

    def clear(middle: Hex) -> bool:
        disc = set(middle.within(girth))
        return all(is_open(at, to) for at in disc for to in at.neighbors() if to in disc)

    return any(clear(middle) for middle in a.within(girth) if middle.distance(b) <= girth)


def runs_over(mover: Figure, foe: Figure) -> bool:
    """Returns whether going through a foe's hex is a slam, with no need to evade."""
    mine, theirs = mover.sheet, foe.sheet
    return mine.hexes > 1 and (mine.size, mine.hexes) > (theirs.size, theirs.hexes)
