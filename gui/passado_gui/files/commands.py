"""Opening, saving and exporting, with the dialogs that they need."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

from passado.catalog import DEFAULT_PRESET, PRESETS
from passado.combat.sequence.party import ChooseViewpoint, Party
from passado.errors import FileBusy, PassadoError
from passado.examples import example
from passado.fight import Fight
from passado.storage import SUFFIX, new_fight_path
from passado.storage.last_used import remember_used
from passado.storage.schema import BRIEF_WAIT
from passado.views.party import side_choices
from passado.views.rules import rules_for_new_fight
from passado_gui.files import export
from passado_gui.files.export_dialog import ExportChoice, ExportDialog
from passado_gui.files.opening import InUse, open_copy, open_fight
from passado_gui.state.controller import Controller

_FIGHTS = f"Passado fights (*{SUFFIX})"
_SHEETS = "Characters (*.gcs *.gca5 *.xml *.txt *.md *.csv *.tsv *.xlsx *.ods);;All files (*)"
_CHECK_MS = 2000
"""How often the fight's file is checked, so that "saved" stays true."""
_RETRY_MS = 200
_MOST_RETRIES = 50
"""How many times to retry opening a fight that another program has locked."""


class FileCommands:
    """The File menu's commands.

    A failure is shown to the GM, and leaves the open fight as it was.
    """

    def __init__(
        self, window: QWidget, controller: Controller, playing: Callable[[], bool]
    ) -> None:
        self._playing = playing
        self._window, self._controller = window, controller
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        self._folder = Path(documents) if Path(documents).is_dir() else Path.home()
        self._opening: Path | None = None
        self._timer = QTimer(window)
        self._timer.timeout.connect(self._check)
        controller.changed.connect(self._set_timer)
        controller.opened.connect(self._opened)
        self._rules = controller.fight.state.rules
        controller.changed.connect(self._remember_changed_rules)

    def _set_timer(self) -> None:
        locked = isinstance(self._controller.unsaved, FileBusy)
        self._timer.start(_RETRY_MS if locked else _CHECK_MS)

    def _check(self) -> None:
        if self._playing():
            self._controller.ensure_saved()

    def _opened(self) -> None:
        self._opening, self._rules = None, self._controller.fight.state.rules

    def _remember_changed_rules(self) -> None:
        if (rules := self._controller.fight.state.rules) != self._rules:
            self._rules = rules
            remember_used(rules=rules)

    def _play(self, fight: Fight, news: str = "") -> None:
        """Opens a fight, whose rules the next new one will have."""
        self._controller.open(fight, news)
        remember_used(rules=fight.state.rules)

    def _attempt(self, work: Callable[[], object], done: str = "") -> None:
        """Runs `work` under a wait cursor, and shows its error or else the `done` message."""
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            work()
        except InUse as refusal:
            self._offer_copy(refusal)
        except PassadoError as error:
            done = str(error)
        finally:
            QApplication.restoreOverrideCursor()
        if done:
            self._controller.said.emit(done)

    def has_unsaved_steps(self) -> bool:
        """Tries again to save the open fight, and returns whether steps are still unsaved."""
        return self._playing() and not self._controller.ensure_saved()

    def leave(self, then: Callable[[], object]) -> None:
        """Calls `then`, which closes the fight, but asks first if that would lose steps.

        The question closes by itself if a save works meanwhile.
        """
        if not self.has_unsaved_steps():
            then()
            return
        buttons = QMessageBox.StandardButton
        box = self._box("This fight is not saved", f"{self._controller.unsaved}.")
        box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
        box.button(buttons.Save).setText("Save as…")
        box.button(buttons.Discard).setText("Lose it")
        box.setDefaultButton(buttons.Save)

        def go_on_if_saved() -> None:
            if not self._controller.unsaved:
                box.done(buttons.Ok)

        def answered(button: int) -> None:
            self._controller.changed.disconnect(go_on_if_saved)
            if saving := button == buttons.Save:
                self.save_as()
            if button in (buttons.Discard, buttons.Ok) or (saving and not self.has_unsaved_steps()):
                then()

        self._controller.changed.connect(go_on_if_saved)
        box.finished.connect(answered)
        box.open()

    def _box(self, title: str, words: str) -> QMessageBox:
        box = QMessageBox(self._window)
        box.setWindowTitle(title)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{title}.\n\n{words}")
        return box

    def _offer_copy(self, refusal: InUse) -> None:
        buttons = QMessageBox.StandardButton
        box = self._box("That fight is in use", f"{refusal}. A copy can be played apart from it.")
        box.setStandardButtons(buttons.Open | buttons.Cancel)
        box.button(buttons.Open).setText("Open a copy")
        box.setDefaultButton(buttons.Open)

        def answered(button: int) -> None:
            if button == buttons.Open:
                self._attempt(lambda: self._play(*open_copy(refusal.path)))

        box.finished.connect(answered)
        box.open()

    def _replace(self, opening: Callable[[], object]) -> None:
        self.leave(lambda: self._attempt(opening))

    def new(self) -> None:
        rules = rules_for_new_fight()
        news = f"The {rules.name} rules, as in the last fight. Fight › Rules changes them."
        usual = rules == PRESETS[DEFAULT_PRESET]
        self._replace(lambda: self._play(Fight.new(rules=rules), "" if usual else news))

    def open_example(self, name: str) -> None:
        self._replace(lambda: self._play(example(name)))

    def open(self, path: Path) -> None:
        fight = self._controller.fight
        if fight.path and fight.path.resolve() == path.resolve():
            self._controller.opened.emit()
        else:
            self._opening = path
            self._open_when_free(path, _MOST_RETRIES)

    def _open_when_free(self, path: Path, retries: int) -> None:
        """Opens a fight, trying again later while another program has it locked."""

        def attempt() -> None:
            try:
                self._play(*open_fight(path, BRIEF_WAIT))
            except FileBusy:
                if not retries:
                    raise
                if retries == _MOST_RETRIES:
                    self._controller.said.emit(f"Waiting for {path.name}, which is in use.")
                again = partial(self._open_when_free, path, retries - 1)
                QTimer.singleShot(_RETRY_MS, self._window, again)

        if self._opening == path:
            self._replace(attempt)

    def ask_to_open(self) -> None:
        filters = f"{_FIGHTS};;All files (*)"
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open a fight", str(self._folder), filters
        )
        if name:
            self.open(self._chosen(name))

    def ask_for_sheets(self) -> list[Path]:
        names, _ = QFileDialog.getOpenFileNames(
            self._window, "Add characters", str(self._folder), _SHEETS
        )
        return [self._chosen(name) for name in names]

    def ask_where(self, title: str, name: str, kinds: dict[str, str]) -> Path | None:
        """Asks for a file to write, with one of the suffixes in `kinds`.

        Returns None if the GM cancels. If the file exists, the GM has agreed to replace it.
        """
        filters = {f"{words} (*{suffix})": suffix for suffix, words in kinds.items()}
        dialog = QFileDialog(self._window, title, str(self._folder), ";;".join(filters))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(kinds)))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        dialog.selectFile(name)
        return self._chosen(dialog.selectedFiles()[0]) if dialog.exec() else None

    def _chosen(self, name: str) -> Path:
        self._folder = Path(name).parent
        return Path(name)

    @property
    def _stem(self) -> str:
        fight = self._controller.fight
        return (fight.path or new_fight_path(fight.state.title)).stem

    def save_as(self) -> None:
        if path := self.ask_where("Save the fight", self._stem, {SUFFIX: "Passado fights"}):
            self._attempt(
                lambda: self._controller.save_as(path), f"The fight is now kept in {path}."
            )

    def export_log(self) -> None:
        """Asks for the format and the audience, then for a file, and exports the log."""
        state = self._controller.fight.state
        sides = {} if Party.of(state).exists else side_choices(state)
        ExportDialog(self._window, state.fight, sides, self._export_log).open()

    def _export_log(self, choice: ExportChoice) -> None:
        suffix, players, number, view = choice
        if view and not self._controller.do(ChooseViewpoint(side=view)):
            return
        title = f"Export the log for the {'players' if players else 'GM'}"
        # The fight's file is named for its title, which may give away hidden figures.
        name = "Fight log (players)" if players else self._stem
        if path := self.ask_where(title, name + suffix, {suffix: export.FORMATS[suffix]}):
            fight = self._controller.fight
            side = "" if Party.of(fight.state).has_players else fight.state.viewpoint
            write = partial(
                export.export_fight, players=players, side=side, fight=number, overwrite=True
            )
            self._attempt(lambda: write(fight.history, path), f"Exported to {path}.")

    def export_rules(self) -> None:
        kinds = dict(export.RULES_FORMATS)
        if path := self.ask_where("Print the rules in force", "Rules in force", kinds):
            rules = self._controller.fight.state.rules
            self._attempt(
                lambda: export.export_rules(rules, path, overwrite=True), f"Written to {path}."
            )
