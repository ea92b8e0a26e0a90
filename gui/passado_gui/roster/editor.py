"""The sheet editor, which stands beside the window while play goes on."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTabWidget,
    QWidget,
)

from passado import catalog
from passado.armory.drafting import Draft
from passado.errors import Refused
from passado.importers.imported import Imported
from passado.model.figure import SIDES
from passado.views import editor
from passado_gui.roster.builder import Builder
from passado_gui.roster.look_menu import fill_look_menu
from passado_gui.roster.model import RosterModel
from passado_gui.roster.preview import Preview
from passado_gui.widgets.parts import as_widget, column, control, row, text

SheetHandler = Callable[[Imported], None]
"""Takes the finished sheet, with the notes and the wounds of its text, or raises `Refused`."""

_PAUSE = 120
"""Milliseconds without a key, after which the text is read."""
_HOW = (
    "Paste a stat block in any of the usual layouts. Or type a mook in one line:\n"
    "Bandit: skill 12, 1d+2 cut, Dodge 8, Parry 9, DR 2, HP 11"
)


class SheetEditor(QDialog):
    def __init__(
        self,
        parent: QWidget,
        roster_model: RosterModel,
        draft: Draft,
        handlers: Mapping[str, SheetHandler],
    ) -> None:
        """Builds the editor, with a button for each of `handlers`, which are keyed by label.

        The last is the main button.
        """
        super().__init__(parent)
        self.setWindowTitle(f"{draft.opened.name or 'New fighter'} – sheet")
        self.resize(1120, 620)
        self._first = draft
        self._warnings: tuple[str, ...] = ()
        self._unread = ""
        """The reason that the stat block could not be read, or ""."""
        self.builder, self.preview = Builder(roster_model, draft), Preview()
        self.block = QPlainTextEdit()
        self.block.setObjectName("stat-block")
        self.block.setAccessibleName("Stat block, or a mook’s line")
        self.block.setTabChangesFocus(True)
        pasting = column(text(_HOW, "muted"), self.block, spacing=8)
        pasting.setContentsMargins(0, 12, 0, 0)
        self.tabs = QTabWidget()
        self.tabs.addTab(self.builder, "Build")
        self.tabs.addTab(as_widget(pasting), "Stat block or mook")
        self.editions = QComboBox()
        self.editions.setAccessibleName("Edition")
        for number, edition in catalog.EDITIONS.items():
            self.editions.addItem(edition.title, number)
        self.editions.setCurrentIndex(self.editions.findData(draft.edition))
        self.message = text("", "bad", 12)
        self._picture = control("picture", "Picture…", self._offer_pictures, "")
        buttons = [
            control(f"sheet:{words}", words, partial(self._finish, handler), "")
            for words, handler in handlers.items()
        ]
        buttons[-1].setProperty("role", "main")
        buttons[-1].setToolTip("Ctrl+Enter")
        close = control("close-sheet", "Close", self.close, "")
        foot = row(self.editions, self._picture, self.message, close, *buttons, spacing=8)
        foot.setStretch(2, 1)
        self.setLayout(layout := column(row(self.tabs, self.preview, spacing=20), foot, spacing=12))
        layout.setContentsMargins(18, 12, 18, 14)
        layout.setStretch(0, 1)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(buttons[-1].click)
        for child in self.builder.findChildren(QWidget):
            child.installEventFilter(self)
        # The preview is drawn after pending keys are handled, so typing never waits for it.
        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self._show)
        self.builder.changed.connect(self._redraw.start)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._read)
        self.block.textChanged.connect(self._pause.start)
        self.tabs.currentChanged.connect(self._catch_up)
        self.tabs.currentChanged.connect(self._show)
        self.editions.currentIndexChanged.connect(self._change_edition)
        self._show()
        self.builder.name.setFocus()

    def paste(self, words: str) -> None:
        self.tabs.setCurrentIndex(1)
        self.block.setPlainText(words)
        self._catch_up()
        self.block.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Moves a whole stat block that is pasted into any field to the stat block's tab."""
        pressed = event.type() == QEvent.Type.KeyPress
        if (
            pressed
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Paste)
        ):
            words = QApplication.clipboard().text()
            try:
                editor.from_text(words, self.builder.draft.edition)
            except Refused:
                return False
            self.paste(words)
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # A dialog would press its first button on Enter, and Esc would lose what was typed.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.focusNextChild()
        elif event.key() != Qt.Key.Key_Escape or not self._touched:
            super().keyPressEvent(event)

    @property
    def _touched(self) -> bool:
        return self.builder.draft != self._first or bool(self.block.toPlainText())

    def _catch_up(self) -> None:
        """Reads the stat block now, if a reading is still waiting for a pause in typing."""
        if self._pause.isActive():
            self._pause.stop()
            self._read()

    def _read(self) -> None:
        words, was = self.block.toPlainText(), self.builder.draft.sheet()
        self._unread = ""
        try:
            if words.strip():
                draft, self._warnings = editor.from_text(words, was.edition)
                self.builder.load(draft.with_fields(portrait=was.portrait, drawing=was.drawing))
        except Refused as refusal:
            self._unread = str(refusal)
        self._redraw.start()

    @property
    def _error(self) -> str:
        pasting = self.tabs.currentWidget() is not self.builder
        return self._unread if pasting else next(iter(self.builder.errors.values()), "")

    def _show(self) -> None:
        sheet = self.builder.draft.sheet()
        pasting = self.tabs.currentWidget() is not self.builder
        nothing = pasting and bool(self._unread or not self.block.toPlainText().strip())
        self.preview.show_sheet(None if nothing else sheet, self._warnings)
        self.message.setText(self._error)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)

    def _change_edition(self) -> None:
        self.builder.load(replace(self.builder.draft, edition=self.editions.currentData()))

    def _offer_pictures(self) -> None:
        def state(**fields: str) -> None:
            self.builder.take(self.builder.draft.with_fields(**fields))

        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_look_menu(
            menu,
            self.builder.draft.sheet(),
            SIDES[0],
            lambda drawing: state(drawing=drawing),
            lambda portrait: state(portrait=portrait),
            self.message.setText,
        )
        menu.popup(self._picture.mapToGlobal(self._picture.rect().bottomLeft()))

    def _finish(self, handler: SheetHandler) -> None:
        self._catch_up()
        self._redraw.stop()
        self._show()
        try:
            if not self._error:
                draft = self.builder.draft
                sheet = editor.finished(draft)
                handler(Imported(sheet, self._warnings, injury=draft.injury, fatigue=draft.fatigue))
                self.accept()
        except Refused as refusal:
            self.message.setText(str(refusal))
