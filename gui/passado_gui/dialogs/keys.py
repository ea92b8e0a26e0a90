"""What F1 shows: a short guide, and every key."""

from collections.abc import Iterable, Iterator

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from passado_gui.dialogs.about import plain_dialog
from passado_gui.menus.menu_bar import Entries, MenuItem
from passado_gui.widgets.basic import frame, label
from passado_gui.widgets.parts import as_widget, column, number_label, row, scroll_area, text

_GUIDE = {
    "1  Set the scene": (
        "Drag fighters from the Roster, or drop character files and a map into the window. Type"
        " “6 orc” in the roster’s search for a squad. Select each player’s figure and tick “Player"
        " character”, then press Enter."
    ),
    "2  Move": (
        "Drag the figure whose turn it is. Colored bands show how far each kind of move goes."
        " Space ends a turn that has been played. Shift+Space passes a figure that has not acted."
    ),
    "3  Attack": (
        "Click a foe to see the odds, then Enter to roll and Enter for the best defense. For real"
        " dice, type the total before Enter. For minutes of swordplay in a few rolls, switch on the"
        " cinematic duel, right-click a figure and pick “Duel with”."
    ),
    "4  Run the NPCs": (
        "S plays the suggested turn, and Space or a second S ends it. G repeats a figure’s last"
        " attack. Shift-drag selects a squad, to move, hide or hurt together."
    ),
    "5  Overrule": (
        "Right-click a figure to hurt it, heal it, roll for it or let it act now. Backspace changes"
        " an attack but keeps its dice, and Ctrl+Z undoes anything."
    ),
    "6  Share it": (
        "F9 opens a window for the players. The fight saves itself at every step, and the File"
        " menu exports its log."
    ),
}
_GESTURES = (
    ("Drag empty ground", "Pans. With Shift it selects several; the wheel zooms."),
    ("Drag the acting figure", "Moves it by the rules. W or a right-click adds a waypoint."),
    ("Click a foe", "Previews an attack. Enter rolls it; type a total first for real dice."),
    ("Click a name in the turn order", "Selects that figure. Drag it to change the order."),
    ("Drag another figure", "Repositions it, or lets it act now. Ctrl-drag always repositions."),
    ("Right-click a figure", "Hurts, heals, rolls for it or changes it."),
    ("Click a door", "Opens or shuts it."),
    ("Click a line of the log", "Shows the map then. Right-click to reroll or retype its dice."),
    ("Start what you type with !", "Keeps a note, label or condition from the players."),
)


def _keyed(entries: Entries) -> Iterator[tuple[str, str]]:
    for entry in entries:
        if isinstance(entry, MenuItem) and entry.keys:
            key = QKeySequence(entry.keys[0]).toString(QKeySequence.SequenceFormat.NativeText)
            yield key, entry.label.removesuffix("…")
        elif entry and not isinstance(entry, MenuItem) and isinstance(entry.fill, tuple):
            yield from _keyed(entry.fill)


def _section(title: str, rows: Iterable[tuple[str, str]]) -> QVBoxLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(2)
    grid.setHorizontalSpacing(8)
    grid.setColumnStretch(1, 1)
    for place, (key, words) in enumerate(rows):
        grid.addWidget(number_label(key, "highlight", 12), place, 0)
        grid.addWidget(text(words, size=12), place, 1)
    return column(label(title, "heading"), grid, spacing=4)


def _guide() -> QVBoxLayout:
    grid = QGridLayout()
    grid.setSpacing(10)
    for place, (title, words) in enumerate(_GUIDE.items()):
        card = frame("card")
        card.setLayout(inside := column(text(title, "highlight", 14, bold=True), text(words), None))
        inside.setContentsMargins(13, 10, 13, 10)
        grid.addWidget(card, *divmod(place, 3))
        grid.setColumnStretch(place % 3, 1)
    return column(grid, _section("Gestures", _GESTURES), None, spacing=14)


def _keys(menus: Iterable[tuple[str, Entries]]) -> QHBoxLayout:
    """Returns each menu's keys, laid out in three columns of about equal height."""
    listed = [(title.replace("&", ""), list(_keyed(entries))) for title, entries in menus]
    columns: list[list[tuple[str, list[tuple[str, str]]]]] = [[], [], []]
    for section in sorted(listed, key=lambda section: -len(section[1])):
        min(columns, key=lambda taken: sum(len(keys) + 2 for _, keys in taken)).append(section)
    layout = row(spacing=18)
    for sections in columns:
        layout.addLayout(column(*(_section(*each) for each in sections), None, spacing=12), 1)
    return layout


def keys_dialog(parent: QWidget, menus: Iterable[tuple[str, Entries]]) -> QDialog:
    tabs = QTabWidget()
    for title, layout in (("Guide", _guide()), ("Keys", _keys(menus))):
        layout.setContentsMargins(0, 14, 12, 0)
        page = scroll_area()
        page.setWidget(as_widget(layout))
        tabs.addTab(page, title)
    dialog = plain_dialog(parent, "Guide and keys", tabs)
    dialog.resize(980, 640)
    return dialog
