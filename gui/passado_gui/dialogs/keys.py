"""The keys and gestures, on one page."""

from collections.abc import Iterable, Iterator

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QVBoxLayout, QWidget

from passado_gui.actions import Entries, Item
from passado_gui.dialogs.about import plain_dialog
from passado_gui.docks.parts import column, figures, row, text
from passado_gui.widgets import label

_GESTURES = (
    ("Drag the acting figure", "Moves it by the rules. W or a right-click adds a waypoint."),
    ("Click a foe", "Previews an attack. Enter rolls it; type a total first for real dice."),
    ("Click a chip in the strip", "Inspects that figure. Drag the chip to change the order."),
    ("Drag another figure", "Repositions it, or lets it act now. Ctrl-drag always repositions."),
    ("Right-click a figure", "The GM’s overrides."),
    ("Click a door", "Opens or shuts it."),
    ("Click a line of the log", "Shows the map then. Right-click to reroll or retype its dice."),
    ("Start a note with !", "Keeps it out of the players’ log."),
)


def _keyed(entries: Entries) -> Iterator[tuple[str, str]]:
    for entry in entries:
        if isinstance(entry, Item) and entry.keys:
            key = QKeySequence(entry.keys[0]).toString(QKeySequence.SequenceFormat.NativeText)
            yield key.replace("Return", "Enter"), entry.label.removesuffix("…")
        elif entry and not isinstance(entry, Item) and isinstance(entry.fill, tuple):
            yield from _keyed(entry.fill)


def _section(title: str, rows: Iterable[tuple[str, str]]) -> QVBoxLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(2)
    grid.setHorizontalSpacing(8)
    grid.setColumnStretch(1, 1)
    for place, (key, words) in enumerate(rows):
        grid.addWidget(figures(key, "highlight", 12), place, 0)
        grid.addWidget(text(words, size=12), place, 1)
    return column(label(title, "heading"), grid, spacing=4)


def keys_dialog(parent: QWidget, menus: Iterable[tuple[str, Entries]]) -> QDialog:
    sections = {
        (name := title.replace("&", "")): _section(name, _keyed(entries))
        for title, entries in menus
        if title != "&Help"
    }
    layout = (("Fight", "Map"), ("Figure", "View"), ("Edit", "File"))
    columns = row(spacing=18)
    for names in layout:
        columns.addLayout(column(*(sections[name] for name in names), None, spacing=12), 1)
    dialog = plain_dialog(parent, "Keys and gestures", _section("Gestures", _GESTURES), columns)
    dialog.resize(900, 620)
    return dialog
