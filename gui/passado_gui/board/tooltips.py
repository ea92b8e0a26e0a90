"""What a tooltip says of a figure or a hex."""

from html import escape

from passado.geometry import COMPASS, Hex
from passado.model.battlefield import Terrain
from passado.model.figure import Figure
from passado.model.state import State
from passado.views.lasting import lasting_words
from passado.views.status import full_status
from passado.wording import capitalized, number


def figure_tip(figure: Figure, edition: int) -> str:
    """Returns a figure's tooltip, as rich text."""
    sheet = figure.sheet
    lines = [
        figure.tag.secret_name,
        f"HP {number(figure.hp)} of {sheet.hp} · FP {number(figure.fp)} of {sheet.fp}",
        f"{figure.side} side · facing {COMPASS[figure.facing % 6]}",
        capitalized(" · ".join(full_status(figure, edition))),
        "Rolls real dice" if figure.tag.player_rolls else "",
    ]
    rest = "".join(f"<br>{escape(line)}" for line in lines if line)
    return f"<p style='white-space:pre'><b>{escape(figure.name)}</b>{rest}</p>"


def hex_tip(state: State, at: Hex) -> str:
    """Returns a hex's tooltip as rich text, which is empty for bare open ground."""
    tips = [figure_tip(figure, state.rules.edition) for figure in state.figures_at(at)]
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
