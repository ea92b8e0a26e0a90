"""What ails or occupies a figure, in words, with the weightiest first."""

from collections.abc import Iterator

from passado.catalog import EDITIONS
from passado.conditions.registry import badges_of, is_put_aside, rank_of
from passado.model.figure import Cover, Figure, Out, Posture

# The places, among the ranks of the conditions' badges, of what is not a condition.
_DOWN, _HIDDEN, _UNREADY, _LOW, _COVER, _ASIDE = 25, 26, 55, 65, 95, 100
WORN_DOWN = 50
"""The rank of reeling, and of the other results of low HP or FP."""


def ranked_status(figure: Figure) -> Iterator[tuple[int, str]]:
    """Yields the rank and the words of each of a figure's conditions, and of its posture."""
    for effect in (*filter(None, map(figure.effect, Out)), *figure.effects):
        if effect.label and not (effect.secret or is_put_aside(figure, effect)):
            yield rank_of(effect), effect.label
    if figure.posture is not Posture.STANDING:
        yield _DOWN if figure.posture.sprawled else _LOW, figure.posture.value
    if figure.tag.hidden:
        yield _HIDDEN, "hidden"
    if any(grip.unready for grip in figure.grips):
        yield _UNREADY, "unready"
    if figure.altitude:
        yield _LOW, f"{figure.altitude} yd up"
    if figure.tag.cover is not Cover.NONE:
        yield _COVER, f"{figure.tag.cover} cover"


def put_aside_status(figure: Figure) -> Iterator[tuple[int, str]]:
    """Yields what `ranked_status` leaves out: the state of weapons that are not in hand."""
    for effect in figure.effects:
        if effect.label and not effect.secret and is_put_aside(figure, effect):
            yield _ASIDE, effect.label


def worn_down_status(figure: Figure, edition: int) -> list[tuple[int, str]]:
    """Returns what `ranked_status` cannot tell without the edition, such as reeling."""
    worn_down = [] if figure.out else EDITIONS[edition].hp_and_fp_conditions(figure)
    return [(WORN_DOWN, words) for words in worn_down]


def status_words(figure: Figure, *more: tuple[int, str]) -> list[str]:
    """Returns a figure's status with the weightiest first. `more` adds words, each with a rank."""
    ranked = sorted((*ranked_status(figure), *more), key=lambda pair: pair[0])
    return list(dict.fromkeys(words for _, words in ranked))


def full_status(figure: Figure, edition: int) -> list[str]:
    """Returns a figure's status for the GM, with the results of low HP and FP."""
    return status_words(figure, *worn_down_status(figure, edition))


def condition_badge(figure: Figure) -> str | None:
    """Returns the name of the badge of a figure's weightiest condition. Secrets get none."""
    ranked = [(badge.rank, badge.art) for badge in badges_of(figure)]
    if any(grip.unready for grip in figure.grips):
        ranked.append((_UNREADY, "unready"))
    if figure.tag.cover is not Cover.NONE:
        ranked.append((_COVER, f"cover-{figure.tag.cover}"))
    return min(ranked)[1] if ranked else None
