"""What an import guessed or left out, as a list for the dock."""

from collections.abc import Sequence

from passado.combat.gm.overrides import Remark
from passado.wording import counted
from passado_gui.widgets.form import Form

_MOST_LISTED = 200


def notes_form(source: str, notes: Sequence[str]) -> Form:
    more = len(notes) - _MOST_LISTED
    lines = tuple(notes[:_MOST_LISTED])
    if more > 0:
        lines += (f"And {more} more, on their figures.",)
    return Form(f"{source}: guessed, or left to you", (), lambda: True, "Done", lines=lines)


def log_line(source: str, notes: Sequence[str]) -> Remark:
    text = f"Reading {source[:200]} left {counted(len(notes), 'import note')}."
    return Remark(text=text, secret=True)
