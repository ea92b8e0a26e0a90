"""The main window: the first screen or the fight screen, under one menu bar.

The first screen must not wait for the rules to load, so whatever needs them is imported late.
"""

import linecache
from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QStackedWidget

from passado.errors import FileBusy
from passado.example_index import example_summaries
from passado.storage import data_folder, recent_fights
from passado_gui.app.loading import import_steps, no_garbage_collection
from passado_gui.board.layers import Layer
from passado_gui.screens.first_screen import FirstScreen
from passado_gui.state.idle_worker import IdleWorker
from passado_gui.widgets.basic import plain_tip, set_role
from passado_gui.widgets.eliding import Line
from passado_gui.widgets.style import apply_theme
from passado_gui.widgets.theme import DARK, LIGHT, theme
from passado_gui.widgets.typing_keys import is_typing, takes_text

if TYPE_CHECKING:
    from passado.fight import Fight

_PREFERRED_SIZE = QSize(1440, 900)
_FRAME = QSize(16, 48)
"""Room for the borders and the title bar, which cannot be measured until they are shown."""


def settings() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


class Window(QMainWindow):
    def __init__(self, *, bare: bool = False) -> None:
        """Builds the window.

        With `bare`, only the first screen is built until the window is idle or the GM asks for
        more.
        """
        super().__init__()
        self.first_screen = first = FirstScreen()
        self._screens = QStackedWidget()
        self._screens.addWidget(first)
        self.setCentralWidget(self._screens)
        self.status = Line("", "muted")
        self.status.setContentsMargins(0, 6, 14, 0)
        self.status.setFixedWidth(380)
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.menuBar().setCornerWidget(self.status)
        # A placeholder, so that the bar already has its final height.
        self.menuBar().addAction("File").setEnabled(False)
        self.dialog: QDialog | None = None
        self.rehearsal: QDialog | None = None
        self._runs: list[Window] = []
        self.is_built = False
        self._building = self._build()
        self.idle_worker = IdleWorker(self, pause=0)
        first.new_requested.connect(lambda: self._ensure_built().files.new())
        first.open_requested.connect(lambda: self._ensure_built().files.ask_to_open())
        first.example_chosen.connect(lambda name: self._ensure_built().files.open_example(name))
        first.recent_chosen.connect(lambda path: self._ensure_built().files.open(path))
        first.painted.connect(lambda: self.idle_worker.begin(self._preload()))
        geometry = settings().value("geometry")
        self._small_screen = False
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(_PREFERRED_SIZE))
            self._small_screen = self.size() != _PREFERRED_SIZE
        if not bare:
            self._ensure_built()

    def present(self) -> None:
        """Shows the window at its stored size, or maximized the first time on a small screen."""
        if self._small_screen:
            self.showMaximized()
        else:
            self.show()

    def _preload(self) -> Iterator[object]:
        """Imports modules, builds the rest of the window and draws the examples, in short steps."""
        yield from import_steps()
        # Not `yield from`, which would close the building if this work is called off.
        for _ in self._building:
            yield None
        yield from self.first_screen.pictures()

    def _ensure_built(self) -> "Window":
        """Builds the fight screen and the menus on the first call. Returns the window."""
        if not self.is_built:
            with no_garbage_collection():
                list(self._building)
        return self

    def _build(self) -> Iterator[None]:
        """Builds the fight screen and the menus, in steps."""
        from passado_gui.files.commands import FileCommands
        from passado_gui.menus.actions import menus
        from passado_gui.menus.context import MenuContext
        from passado_gui.menus.menu_bar import build_menus
        from passado_gui.panels.map_tools.palette import Palette
        from passado_gui.panels.side.dock import SideDock
        from passado_gui.players.controller import PlayersController
        from passado_gui.roster.editor_opener import EditorOpener
        from passado_gui.screens.fight import FightScreen
        from passado_gui.screens.map_input import MapInput
        from passado_gui.state.controller import Controller

        yield
        self.controller = controller = Controller()
        yield
        self.files = files = FileCommands(self, controller, lambda: self.playing)
        host = MapInput(controller)
        yield
        tools = Palette(host.roster_model)
        yield
        dock = SideDock(controller)
        yield
        self.fight_screen = fight_screen = FightScreen(controller, host, tools, dock)
        yield
        self.sheet_editors = EditorOpener(
            self, controller, fight_screen.host.roster_model, fight_screen.add_recruit
        )
        self.players = PlayersController(controller, fight_screen.board, fight_screen.tools)
        self.players.warned.connect(fight_screen.warning.say_if_changed)
        self.players.asked.connect(fight_screen.dock.open_form)
        self._screens.addWidget(fight_screen)
        yield
        self.menuBar().clear()
        context = MenuContext(
            controller=controller,
            screen=fight_screen,
            files=files,
            players=self.players,
            sheet_editors=self.sheet_editors,
            add_sheets=self.add_sheets,
            show_first_screen=self.show_first_screen,
            show_rehearsal=self.show_rehearsal,
            show_rules=self.show_rules,
            show_keys=self.show_keys,
            show_about=self.show_about,
            switch_suggestions=self.switch_suggestions,
            switch_theme=self.switch_theme,
            quit=self.close,
        )
        self._menus = list(menus(context))
        map_widgets = fight_screen.board, fight_screen.dock.footer.dice
        self._fight_actions = build_menus(self, self._menus, map_widgets)
        for action in self._fight_actions:
            action.setEnabled(False)
        controller.opened.connect(self._show_fight_screen)
        controller.changed.connect(self._show_status)
        controller.said.connect(self.say)
        fight_screen.host.fight_dropped.connect(files.open)
        fight_screen.tools.import_requested.connect(self.add_sheets)
        for asker in (fight_screen.log, fight_screen.dock):
            asker.export_requested.connect(files.export_log)
        kept = settings()
        fight_screen.suggestions.automatic = bool(kept.value("suggestions", True, bool))
        fight_screen.board.layers = frozenset(
            layer for layer in Layer if kept.value(f"layers/{layer.name}", False, bool)
        )
        if isinstance(split := kept.value("split"), QByteArray):
            fight_screen.splitter.restoreState(split)
        # PySide6 reads the source of each module that is imported after it, and that stays cached.
        linecache.clearcache()
        self.is_built = True

    def event(self, event: QEvent) -> bool:
        # Qt asks this before it looks a key up among the menus' shortcuts.
        if event.type() == QEvent.Type.ShortcutOverride:
            self._ensure_built()
            if isinstance(event, QKeyEvent) and is_typing(event, QApplication.focusWidget()):
                event.accept()
                return True
        elif event.type() == QEvent.Type.WindowActivate and self.is_built and self.playing:
            self.controller.ensure_saved()
        return super().event(event)

    @property
    def playing(self) -> bool:
        """Returns whether the fight screen is showing."""
        return self._screens.currentWidget() is not self.first_screen

    def show_first_screen(self) -> None:
        if self.is_built and self.files.has_unsaved_steps():
            self.files.leave(self._close_fight)
            return
        self.first_screen.show_examples(example_summaries())
        self.first_screen.show_recent(recent_fights())
        self.first_screen.say("")
        self._show_screen(playing=False)

    def _close_fight(self, *, quitting: bool = False) -> None:
        """Closes a fight that the GM has saved or given up, and quits or shows the first screen."""
        self.controller.close_fight()
        if quitting:
            self.close()
        else:
            self.show_first_screen()

    def _show_fight_screen(self) -> None:
        self._show_screen(playing=True)

    def _show_screen(self, *, playing: bool) -> None:
        screen = self.fight_screen if playing else self.first_screen
        self._screens.setCurrentWidget(screen)
        self.setFocusProxy(screen)
        screen.setFocus()
        self.setWindowTitle("Passado")
        if self.is_built:
            for action in self._fight_actions:
                action.setEnabled(playing)
            self._show_status()

    def _show_status(self) -> None:
        fight = self.controller.fight
        self.setWindowTitle(f"{fight.state.title} – Passado" if self.playing else "Passado")
        unsaved = self.controller.unsaved
        saved = " · not saved" if unsaved else " · saved" if fight.path else ""
        if isinstance(unsaved, FileBusy):
            saved = " · waiting to save"
        self.status.setText(f"{fight.state.rules.name} rules{saved}" if self.playing else "")
        self.status.setToolTip(plain_tip(str(unsaved or fight.path or "")))
        set_role(self.status, "bad" if unsaved else "muted")

    def say(self, words: str) -> None:
        """Shows a message on the current screen."""
        (self.fight_screen.board if self.playing else self.first_screen).say(words)

    def add_sheets(self) -> None:
        middle = self.fight_screen.board.center_hex()
        self.fight_screen.host.drop_files(self.files.ask_for_sheets(), middle, apart=True)

    def switch_theme(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, LIGHT if theme() is DARK else DARK)
        settings().setValue("theme", theme().name)
        self.controller.changed.emit(False)

    def switch_suggestions(self) -> None:
        suggestions = self.fight_screen.suggestions
        suggestions.automatic = not suggestions.automatic
        settings().setValue("suggestions", suggestions.automatic)
        suggestions.refresh()
        self.say(
            "NPCs get suggested turns." if suggestions.automatic else "Press S for a suggestion."
        )

    def _show_dialog(self, dialog: QDialog) -> None:
        """Shows a modeless dialog in place of the previous one, so that play can go on."""
        if self.dialog:
            self.dialog.close()
            self.dialog.deleteLater()
        self.dialog = dialog
        dialog.show()

    def show_rules(self) -> None:
        from passado_gui.dialogs.rules import RulesDialog

        self._show_dialog(RulesDialog(self, self.controller, self.files.export_rules))

    def show_rehearsal(self) -> None:
        from passado_gui.rehearsal import RehearsalDialog

        if self.rehearsal is None:
            self.rehearsal = RehearsalDialog(self, self.controller, self._show_run)
        self.rehearsal.setWindowState(
            self.rehearsal.windowState() & ~Qt.WindowState.WindowMinimized
        )
        self.rehearsal.show()
        self.rehearsal.raise_()
        self.rehearsal.activateWindow()

    def _show_run(self, fight: "Fight") -> None:
        """Opens a rehearsed run in a new window, so that the GM's fight stays open."""
        from passado.engine.history import ORIGIN

        self._runs = [run for run in self._runs if run.isVisible()]
        self._runs.append(run := Window())
        run.controller.open(
            fight, "A rehearsed run. PgDown steps through it, and Esc goes to its end."
        )
        run.controller.look_back(ORIGIN)
        run.present()

    def show_keys(self) -> None:
        from passado_gui.dialogs.keys import keys_dialog

        self._show_dialog(keys_dialog(self, self._menus))

    def show_about(self) -> None:
        from passado_gui.dialogs.about import about_dialog

        self._show_dialog(about_dialog(self))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.playing and event.text().isdigit() and not takes_text(self.focusWidget()):
            self.fight_screen.type_dice(event.text())
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.is_built and self.files.has_unsaved_steps():
            event.ignore()
            self.files.leave(lambda: self._close_fight(quitting=True))
            return
        self.idle_worker.begin(None)
        kept = settings()
        kept.setValue("geometry", self.saveGeometry())
        if self.is_built:
            kept.setValue("split", self.fight_screen.splitter.saveState())
            for layer in Layer:
                kept.setValue(f"layers/{layer.name}", layer in self.fight_screen.board.layers)
            for other in filter(None, (self.rehearsal, *self._runs)):
                other.close()
            self.players.close()
            self.controller.close_fight()
        super().closeEvent(event)
