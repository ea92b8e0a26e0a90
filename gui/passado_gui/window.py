"""The main window: the first screen or the table, under one menu bar."""

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QStackedWidget

from passado.examples import example_states
from passado.fight import Fight
from passado.storage import data_folder, recent_fights
from passado_gui.actions import build_menus, menus
from passado_gui.controller import Controller
from passado_gui.dialogs.about import about_dialog
from passado_gui.dialogs.keys import keys_dialog
from passado_gui.dialogs.rules import RulesDialog
from passado_gui.files import Files
from passado_gui.first_screen import FirstScreen
from passado_gui.players.desk import PlayersDesk
from passado_gui.roster.desk import Desk
from passado_gui.style import apply_theme
from passado_gui.table import Table
from passado_gui.theme import DARK, LIGHT, theme
from passado_gui.widgets import label, plain_tip, set_role


def settings() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.controller = Controller()
        self.files = Files(self, self.controller)
        self.first_screen, self.table = FirstScreen(), Table(self.controller)
        self.desk = Desk(self)
        self.players = PlayersDesk(self.controller, self.table.board, self.table.tools)
        self._screens = QStackedWidget()
        self._screens.addWidget(self.first_screen)
        self._screens.addWidget(self.table)
        self.setCentralWidget(self._screens)
        self.status = label("", "muted")
        self.status.setContentsMargins(0, 6, 14, 0)
        self.status.setFixedWidth(380)
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.menuBar().setCornerWidget(self.status)
        self._fight_actions = build_menus(self)
        self.dialog: QDialog | None = None
        self.rehearsal: QDialog | None = None
        self._runs: list[Window] = []
        self._connect()
        self._restore_layout()

    def _connect(self) -> None:
        controller, files, first, table = self.controller, self.files, self.first_screen, self.table
        controller.opened.connect(self._show_table)
        controller.changed.connect(self._show_status)
        controller.said.connect(self._say)
        first.new_requested.connect(files.new)
        first.open_requested.connect(files.ask_to_open)
        first.example_chosen.connect(files.open_example)
        first.recent_chosen.connect(files.open)
        table.host.fight_dropped.connect(files.open)
        table.tools.import_requested.connect(self.add_sheets)
        table.log.export_requested.connect(lambda: files.export_log(players=False))

    @property
    def playing(self) -> bool:
        return self._screens.currentWidget() is self.table

    def show_first_screen(self) -> None:
        self.first_screen.show_examples(example_states())
        self.first_screen.show_recent(recent_fights())
        self.first_screen.say("")
        self._show_screen(playing=False)

    def _show_table(self) -> None:
        self._show_screen(playing=True)

    def _show_screen(self, *, playing: bool) -> None:
        screen = self.table if playing else self.first_screen
        self._screens.setCurrentWidget(screen)
        self.setFocusProxy(screen)
        screen.setFocus()
        for action in self._fight_actions:
            action.setEnabled(playing)
        self._show_status()

    def _show_status(self) -> None:
        fight = self.controller.fight
        self.setWindowTitle(f"{fight.state.title} – Passado" if self.playing else "Passado")
        unsaved = self.controller.unsaved
        saved = " · not saved" if unsaved else " · saved" if fight.path else ""
        self.status.setText(f"{fight.state.rules.name[:40]} rules{saved}" if self.playing else "")
        self.status.setToolTip(plain_tip(str(unsaved or fight.path or "")))
        set_role(self.status, "bad" if unsaved else "muted")

    def _say(self, words: str) -> None:
        (self.table.board if self.playing else self.first_screen).say(words)

    def add_sheets(self) -> None:
        self.table.host.drop_files(self.files.ask_for_sheets(), self.table.board.center_hex())

    def switch_theme(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, LIGHT if theme() is DARK else DARK)
        settings().setValue("theme", theme().name)
        self.controller.changed.emit(False)

    def switch_suggestions(self) -> None:
        prompter = self.table.prompter
        prompter.unasked = not prompter.unasked
        settings().setValue("suggestions", prompter.unasked)
        prompter.refresh()
        self._say("NPCs get suggested turns." if prompter.unasked else "Press S for a suggestion.")

    def _show_dialog(self, dialog: QDialog) -> None:
        """Beside the window, so that play can go on."""
        if self.dialog:
            self.dialog.close()
            self.dialog.deleteLater()
        self.dialog = dialog
        dialog.show()

    def show_rules(self) -> None:
        self._show_dialog(RulesDialog(self, self.controller, self.files.export_rules))

    def show_rehearsal(self) -> None:
        from passado_gui.rehearsal import RehearsalDialog

        if self.rehearsal is None:
            self.rehearsal = RehearsalDialog(self, self.controller, self._show_run)
        self.rehearsal.show()
        self.rehearsal.raise_()

    def _show_run(self, fight: Fight) -> None:
        """In a window of its own, so that the GM's fight stays open."""
        self._runs = [run for run in self._runs if run.isVisible()]
        self._runs.append(run := Window())
        run.controller.open(
            fight, "A rehearsed run. Click a line of the log, or use PgUp and PgDown."
        )
        run.show()

    def show_keys(self) -> None:
        self._show_dialog(keys_dialog(self, menus(self)))

    def show_about(self) -> None:
        self._show_dialog(about_dialog(self))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.playing and event.text().isdigit():
            self.table.type_dice(event.text())
        else:
            super().keyPressEvent(event)

    def _restore_layout(self) -> None:
        kept = settings()
        geometry, split = kept.value("geometry"), kept.value("split")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        self.table.prompter.unasked = bool(kept.value("suggestions", True, bool))
        if isinstance(split, QByteArray):
            self.table.splitter.restoreState(split)

    def closeEvent(self, event: QCloseEvent) -> None:
        kept = settings()
        kept.setValue("geometry", self.saveGeometry())
        kept.setValue("split", self.table.splitter.saveState())
        for other in filter(None, (self.rehearsal, *self._runs)):
            other.close()
        self.players.close()
        self.controller.fight.close()
        super().closeEvent(event)
