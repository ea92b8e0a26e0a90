"""Bringing the fighters in a character file onto the map."""

from collections.abc import Sequence
from pathlib import Path

from passado.combat.gm.add_from_roster import Muster, Recruit, ReplaceSheet, namesake
from passado.errors import BadFile
from passado.geometry import Hex
from passado.importers.imported import Imported
from passado.model.sheet import Sheet
from passado.wording import Routine, counted
from passado_gui.roster.import_notes import log_line
from passado_gui.state.controller import Controller


def import_figures(
    controller: Controller, path: Path, at: Hex, side: str | None, *, guessed: bool, apart: bool
) -> tuple[str, Sequence[Imported]]:
    """Adds a file's figures to the fight, or updates the sheet of a figure of the same name.

    `guessed` says that the GM chose no side, so that any `side` is a guess made for earlier files.
    Returns a message for the GM, which may be empty, and the figures that were used.
    """
    # The readers take long to load, and a fight can open without them.
    from passado.importers.sheets import read_sheets

    try:
        figures = read_sheets(path)
    except BadFile as error:
        return str(error), ()
    first, *others = figures
    from_a_roster = bool(others or first.side or first.hidden)
    known = None if from_a_roster else namesake(controller.state, first.sheet, at)
    came: Sequence[Imported]
    if known:
        newer = first.for_existing_figure()
        came = (
            [newer]
            if controller.do(ReplaceSheet(figure=known.id, sheet=_with_notes(newer)))
            else []
        )
        news = f"{known.name} has the new sheet, and the same wounds."
    else:
        came = _add_figures(controller, figures, at, side, guessed=guessed, apart=apart)
        short = f" of {len(figures)}" if len(came) < len(figures) else ""
        news = f"{counted(len(came), 'figure')}{short} came in from {path.name}."
    if notes := import_notes(came):
        controller.do(log_line(path.name, notes))
    return news if came and (known or from_a_roster) else "", came


def _with_notes(imported: Imported) -> Sheet:
    return imported.sheet.but(import_notes=tuple(map(str, imported.warnings)))


def _add_figures(
    controller: Controller,
    figures: Sequence[Imported],
    at: Hex,
    side: str | None,
    *,
    guessed: bool,
    apart: bool,
) -> Sequence[Imported]:
    """Adds figures near a hex, and returns those that had room.

    All that name no side join the same one.
    """
    added: list[str] = []
    for each in figures:
        recruit = Recruit(sheet=_with_notes(each), injury=each.injury, fatigue=each.fatigue)
        muster = Muster(
            recruits=(recruit,),
            hex=at,
            side=each.side or side,
            side_guessed=guessed and not each.side,
            apart=apart,
            hidden=each.hidden,
        )
        if not controller.do(muster):
            break
        added.append(next(reversed(controller.state.figures)))
        if not each.side:
            side = controller.state[added[-1]].side
    return figures[: len(added)]


def import_notes(figures: Sequence[Imported]) -> list[str]:
    """Returns each distinct warning that needs something of the GM. The sheet view has the rest.

    If there are several figures, it starts with the names of those that it is about.
    """
    about: dict[str, dict[str, None]] = {}
    for each in figures:
        for warning in (w for w in each.warnings if not isinstance(w, Routine)):
            about.setdefault(warning, {})[each.sheet.name] = None
    if len(figures) == 1:
        return list(about)
    return [f"{', '.join(names)}: {warning}" for warning, names in about.items()]
