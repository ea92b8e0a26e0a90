"""What a tooltip says of a figure or a hex."""

from html import escape

from passado.geometry import COMPASS, Hex
from passado.model.battlefield import Terrain
from passado.model.figure import OUT_OF_THE_FIGHT, Cover, Figure, Posture
from passado.model.state import State
from passado.views.lasting import lasting_words
from passado.wording import capitalized, number


def status_words(figure: Figure) -> list[str]:
    """Returns a figure's conditions, and its posture unless it is standing.

    The reason that it is out of the fight comes first.
    """
    ends = [e.label for e in figure.effects if e.kind in OUT_OF_THE_FIGHT and e.label]
    posture = [] if figure.posture is Posture.STANDING else [figure.posture.value]
    hidden = ["hidden"] if figure.tag.hidden else []
    posture += [f"{figure.altitude} yd up"] if figure.altitude else []
    return list(dict.fromkeys(ends + hidden + posture + figure.conditions))


def figure_tip(figure: Figure) -> str:
    """Returns a figure's tooltip, as rich text."""
    cover = [] if figure.tag.cover is Cover.NONE else [f"{figure.tag.cover} cover"]
    sheet = figure.sheet
    lines = [
        figure.tag.secret_name,
        f"HP {number(figure.hp)} of {sheet.hp} · FP {number(figure.fp)} of {sheet.fp}",
        f"{figure.side} side · facing {COMPASS[figure.facing % 6]}",
        capitalized(" · ".join(status_words(figure) + cover)),
        "Its player rolls" if figure.tag.player_rolls else "",
    ]
    rest = "".join(f"<br>{escape(line)}" for line in lines if line)
    return f"<p style='white-space:pre'><b>{escape(figure.name)}</b>{rest}</p>"


def hex_tip(state: State, at: Hex) -> str:
    """Returns a hex's tooltip as rich text, which is empty for bare open ground."""
    tips = [figure_tip(figure) for figure in state.figures_at(at)]
    for dropped in state.dropped:
        if dropped.hex == at:
            owner = state[dropped.owner]
            weapon = owner.sheet.weapon(dropped.weapon).name
            tips.append(f"<p>{escape(weapon)}, dropped by {escape(owner.name)}</p>")
    if ground := _ground(state, at):
        tips.append(f"<p style='white-space:pre'>{escape(capitalized(' · '.join(ground)))}</p>")
    return "".join(tips)


def _ground(state: State, at: Hex) -> list[str]:
    field = state.battlefield
    words = [] if field.at(at) is Terrain.OPEN else [str(field.at(at))]
    if feet := field.surface(at):
        words.append(f"{abs(feet)} ft {'up' if feet > 0 else 'down'}")
    words += lasting_words(state, at)
    return words + list(
        dict.fromkeys(
            f"by a {w.fastening} door" if w.fastening else f"by a {w.name}"
            for w in field.wall_index.around(at)
            if w
        )
    )
