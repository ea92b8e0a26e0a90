"""Turns declared menus into the menu bar and its shortcuts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from passado_gui.widgets.popups import add_action


@dataclass(frozen=True)
class MenuItem:
    label: str
    act: Callable[[], object]
    keys: tuple[str, ...] = ()
    anywhere: bool = False
    """Whether it works on the first screen too."""
    on_map: bool = False
    """Whether its keys work only while the map has the focus, since other controls need them."""
    repeats: bool = False
    when: Callable[[], object] | None = None
    """Returns whether the item applies now. It is called only as its menu opens."""
    on: Callable[[], bool] | None = None
    """Returns whether the item, which is then a check box, is on."""


@dataclass(frozen=True)
class Submenu:
    label: str
    fill: Callable[[QMenu], None] | tuple[MenuItem, ...]
    """The items, or a function that fills the menu each time it opens."""
    anywhere: bool = False


Entries = tuple[MenuItem | Submenu | None, ...]
"""The entries of a menu, in which None is a separator."""


class _ArrowsForMenus(QObject):
    """Keeps Left and Right for an open menu, where the map's shortcuts would take them."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        arrow = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
        if arrow and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return False


class _Graying(QObject):
    """Grays entries only while their menu is open, so that a key can still say why not."""

    def __init__(self, menu: QMenu) -> None:
        super().__init__(menu)
        self.tests: dict[QAction, Callable[[], object]] = {}
        self._grayed: list[QAction] = []
        menu.aboutToShow.connect(self._gray)
        menu.aboutToHide.connect(self._restore)

    def _gray(self) -> None:
        for action, applies in self.tests.items():
            if action.isEnabled() and not applies():
                action.setEnabled(False)
                self._grayed.append(action)

    def _restore(self) -> None:
        while self._grayed:
            self._grayed.pop().setEnabled(True)


def build_menus(
    window: QMainWindow, menus: Iterable[tuple[str, Entries]], map_widgets: Sequence[QWidget]
) -> list[QAction]:
    """Fills the menu bar, and returns the actions that need an open fight.

    The keys of `on_map` items work only while one of `map_widgets` has the focus.
    """
    in_fight: list[QAction] = []

    def fill(menu: QMenu, entries: Entries) -> None:
        graying = _Graying(menu)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
                continue
            if isinstance(entry, MenuItem):
                action = _action(menu, entry, map_widgets)
                if entry.when:
                    graying.tests[action] = entry.when
            else:
                submenu = menu.addMenu(entry.label)
                action = submenu.menuAction()
                if isinstance(entry.fill, tuple):
                    fill(submenu, entry.fill)
                else:
                    submenu.aboutToShow.connect(partial(refill, submenu, entry.fill))
            if not entry.anywhere:
                in_fight.append(action)

    for title, entries in menus:
        fill(window.menuBar().addMenu(title), entries)
    window.menuBar().installEventFilter(_ArrowsForMenus(window))
    return in_fight


def _action(menu: QMenu, item: MenuItem, map_widgets: Sequence[QWidget]) -> QAction:
    action = add_action(menu, item.label, item.act)
    if on := item.on:
        action.setCheckable(True)
        menu.aboutToShow.connect(lambda: action.setChecked(on()))
    keyed = action
    if item.on_map:
        # A second action holds the keys, or they would fire while the menus are being walked.
        action.setText(f"{item.label}\t{item.keys[0]}")
        keyed = QAction(menu)
        keyed.triggered.connect(action.trigger)
        keyed.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        for widget in map_widgets:
            widget.addAction(keyed)
    keyed.setShortcuts([QKeySequence(key) for key in item.keys])
    keyed.setAutoRepeat(item.repeats)
    return action


def refill(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    menu.clear()
    fill(menu)
    if menu.isEmpty():
        menu.addAction("Nothing just now").setEnabled(False)
