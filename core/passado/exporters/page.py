"""The log as one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Callable
from importlib.resources import files

from passado.exporters.report import ENDING_COLUMNS, NOTICE, Report
from passado.model.state import State


def to_html(report: Report, draw: Callable[[State], bytes] | None = None) -> str:
    """Returns the log as a page. `draw` makes a PNG or a JPEG of the map, if it is to have any."""
    # Loaded late, so that the window starts without it.
    from jinja2 import Environment, StrictUndefined

    def picture(state: State | None) -> str:
        if draw is None or state is None:
            return ""
        image = draw(state)
        kind = "jpeg" if image.startswith(b"\xff\xd8") else "png"
        return f"data:image/{kind};base64,{b64encode(image).decode()}"

    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = jinja.from_string((files("passado.exporters") / "page.html").read_text("utf-8"))
    return template.render(report=report, picture=picture, columns=ENDING_COLUMNS, notice=NOTICE)
