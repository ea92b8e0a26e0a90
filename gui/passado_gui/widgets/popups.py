"""Pop-up menus of actions."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from passado.engine.command import Action
from passado_gui.widgets.basic import no_mnemonic, plain_tip


def add_action(
    menu: QMenu, words: str, act: Callable[[], object], on: bool | None = None
) -> QAction:
    item = menu.addAction(no_mnemonic(words))
    item.setCheckable(on is not None)
    item.setChecked(bool(on))
    item.triggered.connect(lambda: act())
    return item


def exclusive(menu: QMenu) -> None:
    """Shows a menu's checkable entries as radio buttons, of which one holds."""
    group = QActionGroup(menu)
    for item in menu.actions():
        if item.isCheckable():
            group.addAction(item)


def fill_menu(menu: QMenu, entries: Sequence[Action], take: Callable[[Action], object]) -> None:
    menu.setToolTipsVisible(True)
    for entry in entries:
        words = f"{entry.label} ({entry.reason})" if entry.reason else entry.label
        item = menu.addAction(no_mnemonic(words))
        item.setData(entry.id)
        item.setEnabled(entry.reason is None)
        item.setToolTip(plain_tip(entry.detail))
        item.setCheckable(entry.on is not None)
        item.setChecked(bool(entry.on))
        item.triggered.connect(lambda _=False, entry=entry: take(entry))


def open_menu(under: QWidget, fill: Callable[[QMenu], object]) -> None:
    # The window owns it, since taking an entry rebuilds the dock.
    menu = QMenu(under.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    fill(menu)
    menu.popup(under.mapToGlobal(QPoint(0, under.height() + 2)))
    # A submenu would spring open if it were made active.
    plain = [item for item in menu.actions() if not item.menu()]
    menu.setActiveAction(next((item for item in plain if item.isEnabled()), plain[0]))


def fill_choices(menu: QMenu, entries: Sequence[Action], take: Callable[[Action], object]) -> None:
    """Fills a menu, with radio buttons if its entries are the alternatives of one setting."""
    fill_menu(menu, entries, take)
    if all(entry.on is not None for entry in entries) and sum(bool(e.on) for e in entries) < 2:
        exclusive(menu)


def drop_down(under: QWidget, entries: Sequence[Action], take: Callable[[Action], object]) -> None:
    open_menu(under, lambda menu: fill_choices(menu, entries, take))
