"""Bringing the fighters in a character file onto the map."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from passado.combat.mustering import Muster, Recruit, ReplaceSheet, namesake
from passado.combat.overrides import Remark
from passado.combat.squads import together
from passado.errors import BadFile
from passado.geometry import Hex
from passado.importers import Imported, read_sheets
from passado.wording import counted
from passado_gui.controller import Controller

_REMARK = 1500


def bring_in(controller: Controller, path: Path, at: Hex, side: str | None) -> str:
    """Returns what to tell the GM, if anything."""
    try:
        figures = read_sheets(path)
    except BadFile as error:
        return str(error)
    first, *others = figures
    known = None if others or first.side else namesake(controller.state, first.sheet, at)
    came: Sequence[Imported]
    if known:
        came = figures if controller.do(ReplaceSheet(figure=known.id, sheet=first.sheet)) else []
        news = f"{known.name} has the new sheet, and the same wounds"
    else:
        came = _muster(controller, figures, at, side)
        short = f" of {len(figures)}" if len(came) < len(figures) else ""
        news = f"{counted(len(came), 'figure')}{short} came in from {path.name}"
        news = news if others or first.side else f"{first.sheet.name} came in"
    notes = list(_notes(came, named=bool(others)))
    if parts := textwrap.wrap(" ".join(notes), _REMARK):
        remarks = (Remark(text=f"Reading {path.name[:200]}: {p}", secret=True) for p in parts)
        controller.do(together(remarks))
        return f"{news}, with {counted(len(notes), 'note')}: see the log."
    return f"{news}." if came and (known or others or first.side) else ""


def _muster(
    controller: Controller, figures: Sequence[Imported], at: Hex, side: str | None
) -> Sequence[Imported]:
    """Rows that name no side stay together. Returns those for whom there was room."""
    added: list[str] = []
    for each in figures:
        recruit = Recruit(sheet=each.sheet, injury=each.injury, fatigue=each.fatigue)
        if not controller.do(Muster(recruits=(recruit,), hex=at, side=each.side or side)):
            break
        added.append(next(reversed(controller.state.figures)))
        if not each.side:
            side = controller.state[added[-1]].side
    if added:
        controller.select(added)
    return figures[: len(added)]


def _notes(figures: Sequence[Imported], *, named: bool) -> Iterator[str]:
    """Each warning once, with all whom it is about."""
    about: dict[str, dict[str, None]] = {}
    for each in figures:
        for warning in each.warnings:
            about.setdefault(warning, {})[each.sheet.name] = None
    for warning, names in about.items():
        yield f"{', '.join(names)}: {warning}" if named else warning
