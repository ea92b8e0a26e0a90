"""The menu that picks a figure's drawing or portrait."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFileDialog, QMenu

from passado.armory.appearance import fitting_drawing
from passado.errors import Refused
from passado.model.drawings import CREATURES, PEOPLE
from passado.model.sheet import Sheet
from passado_gui.board.paint.icons import figure_pixmap
from passado_gui.board.paint.token import has_picture
from passado_gui.roster.portrait import PICTURE_SUFFIXES, read_portrait
from passado_gui.widgets.popups import add_action

_ICON = 20


def fill_look_menu(
    menu: QMenu,
    sheet: Sheet,
    side: str,
    set_drawing: Callable[[str], object],
    set_portrait: Callable[[str], object],
    refuse: Callable[[str], object],
) -> None:
    """Adds the portrait's entries, and the drawings unless the portrait hides them."""

    def ask_for_portrait() -> None:
        kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in PICTURE_SUFFIXES)})"
        name, _ = QFileDialog.getOpenFileName(menu.parentWidget(), "Pick a portrait", "", kinds)
        try:
            if name:
                set_portrait(read_portrait(Path(name)))
        except Refused as refusal:
            refuse(str(refusal))

    def add_icons(group: QMenu, keys: list[str]) -> None:
        for action, key in zip(group.actions(), keys, strict=True):
            drawn = sheet.but(drawing=key, portrait="")
            action.setIcon(QIcon(figure_pixmap(drawn, side, _ICON, menu.devicePixelRatioF())))

    if not has_picture(sheet.portrait) or sheet.hexes > 1:
        fitting = (PEOPLE | CREATURES)[fitting_drawing(sheet)]
        add_action(menu, f"Automatic: {fitting}", partial(set_drawing, ""), not sheet.drawing)
        for title, names in (("People", PEOPLE), ("Creatures", CREATURES)):
            group = menu.addMenu(title)
            group.setStyleSheet(f"QMenu {{ icon-size: {_ICON}px }}")
            for key, name in names.items():
                add_action(group, name, partial(set_drawing, key), key == sheet.drawing)
            # Drawing them all at once would delay the menu that this one hangs from.
            group.aboutToShow.connect(partial(add_icons, group, list(names)))
        menu.addSeparator()
    add_action(menu, "Portrait from a file…", ask_for_portrait)
    if sheet.portrait:
        add_action(menu, "Remove the portrait", partial(set_portrait, ""))
