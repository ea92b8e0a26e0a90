"""Opens the sheet editor on a new fighter, a roster entry, a figure or the clipboard."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QWidget

from passado.combat.gm.add_from_roster import Recruit, ReplaceSheet
from passado.errors import Refused
from passado.importers.imported import Imported
from passado.model.figure import Figure
from passado.model.sheet import Sheet
from passado.storage.roster import Member
from passado_gui.roster.import_notes import log_line
from passado_gui.roster.model import RosterModel
from passado_gui.state.controller import Controller

if TYPE_CHECKING:
    from passado_gui.roster.editor import SheetEditor, SheetHandler


class EditorOpener(QObject):
    def __init__(
        self,
        window: QWidget,
        controller: Controller,
        roster_model: RosterModel,
        add_to_map: Callable[[Recruit], bool],
    ) -> None:
        super().__init__(window)
        self._window, self._controller = window, controller
        self._roster_model, self._add_to_map = roster_model, add_to_map
        self._roster_model.edit_requested.connect(self.edit)

    def edit(self, subject: str | Figure | None = None) -> None:
        """Opens the editor on a roster entry given by key, on a figure, or on a new fighter."""
        try:
            if isinstance(subject, Figure):
                self._edit_figure(subject)
            else:
                self._edit_recruit(next(iter(self._roster_model.recruits(subject or "")), None))
        except Refused as refusal:
            self._controller.said.emit(str(refusal))

    def paste(self) -> None:
        self._edit_recruit(None).paste(QApplication.clipboard().text())

    def _edit_recruit(self, recruit: Recruit | None) -> "SheetEditor":
        handlers: dict[str, SheetHandler] = {
            "Add to the map": partial(self._add, recruit),
            "Keep in the roster": partial(self._keep, recruit),
        }
        if recruit is None:
            handlers = dict(reversed(handlers.items()))
        return self._open(recruit.sheet if recruit else None, handlers)

    def _edit_figure(self, figure: Figure) -> None:
        fight = self._controller.fight

        def apply(made: Imported) -> None:
            sheet = made.sheet
            if self._controller.fight is not fight:
                raise Refused(f"{figure.name}’s fight has been closed.")
            rename = sheet.name != figure.sheet.name
            command = ReplaceSheet(figure=figure.id, sheet=sheet, rename=rename)
            self._attempt(lambda: self._controller.do(command))

        keep = partial(self._keep, Recruit.of(figure, wounds=False))
        self._open(figure.sheet, {"Keep in the roster": keep, "Apply": apply})

    def _open(self, sheet: Sheet | None, handlers: Mapping[str, "SheetHandler"]) -> "SheetEditor":
        # The editor brings the stat block reader, which takes long to load.
        from passado.views import editor
        from passado_gui.roster.editor import SheetEditor

        edition = self._controller.state.rules.edition
        draft = editor.opened(sheet, edition) if sheet else editor.blank(edition)
        self._roster_model.reload()
        dialog = SheetEditor(self._window, self._roster_model, draft, handlers)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()
        return dialog

    def _add(self, was: Recruit | None, made: Imported) -> None:
        self._attempt(lambda: self._add_to_map(_recruit(was, made)))
        if made.warnings:
            self._controller.do(log_line(made.sheet.name, made.warnings))

    def _keep(self, was: Recruit | None, made: Imported) -> None:
        instead_of = was.name if isinstance(was, Member) else ""
        self._attempt(lambda: self._roster_model.keep(_recruit(was, made), instead_of))

    def _attempt(self, act: Callable[[], bool]) -> None:
        """Runs `act`, and raises `Refused` with the controller's message if it fails.

        The editor can then show the message, since it covers the place where the window would.
        """
        heard: list[str] = []
        listening = self._controller.said.connect(lambda words: heard.append(words))
        try:
            if not act():
                raise Refused(" ".join(heard))
        finally:
            self._controller.said.disconnect(listening)


def _recruit(was: Recruit | None, made: Imported) -> Recruit:
    """Returns a roster entry with the edited sheet.

    It keeps its wounds, unless the text gives it others.
    """
    sheet = made.sheet.but(import_notes=made.warnings or made.sheet.import_notes)
    recruit = was or Recruit(sheet=sheet)
    return recruit.but(
        sheet=sheet, injury=made.injury or recruit.injury, fatigue=made.fatigue or recruit.fatigue
    )
