"""The maneuver menus, and the other things that a figure can do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from passado.engine.command import Action
from passado.views.dock import ManeuverMenu, why_grayed
from passado_gui.widgets.parts import (
    Flow,
    Tile,
    as_widget,
    column,
    control,
    drop_down,
    heading,
    reason_tip,
)

Take = Callable[[Action], object]

KEYS = {
    "move": "M",
    "attack": "A",
    "move-and-attack": "V",
    "all-out-attack": "O",
    "all-out-defense": "D",
    "feint": "F",
    "ready": "R",
    "wait": "W",
    "change-posture": "P",
}
"""The key for each maneuver that has a button, by menu id. Any other goes under More."""

KEYS_UNDER_MORE = {"aim": "I"}
"""Keys for maneuvers under More. A button for Aim would need a sightline to every foe each turn."""

_MOST_PILLS = 3


def _blank_tile(name: str, words: str, key: str, *, opens: bool) -> Tile:
    tile = Tile(f"{words} ▾" if opens else words, key)
    tile.setObjectName(f"maneuver:{name}")
    tile.setAccessibleName(words)
    return tile


def _tile(name: str, words: str, key: str, entries: list[Action], take: Take) -> Tile:
    opens = len(entries) > 1 or (entries[0].label != words and not entries[0].reason)
    tile = _blank_tile(name, words, key, opens=opens)
    tile.clicked.connect(lambda: drop_down(tile, entries, take) if opens else take(entries[0]))
    return tile


def named_entries(menu: ManeuverMenu) -> list[Action]:
    """Returns a menu's entries, each labeled with the maneuver's name for use in a mixed list."""
    return [
        entry if entry.label == menu.name else replace(entry, label=f"{menu.name}: {entry.label}")
        for entry in menu.entries
    ]


def maneuver_grid(menus: list[ManeuverMenu], take: Take) -> QWidget:
    tiles = []
    for menu in (menu for menu in menus if menu.id in KEYS):
        tile = _tile(menu.id, menu.name, KEYS[menu.id], list(menu.entries), take)
        tile.setEnabled(menu.reason is None)
        tile.setToolTip(reason_tip(menu.summary, menu.reason))
        tile.maneuver = menu.name
        tile.refusal = f"No {menu.name}: {menu.reason}." if menu.reason else ""
        tile.setAccessibleDescription(tile.refusal)
        _mark(tile, menu.chosen)
        tiles.append(tile)
    rest = [menu for menu in menus if menu.id not in KEYS]
    tiles.append(more := _blank_tile("more", "More", "", opens=True))
    more.clicked.connect(lambda: drop_down(more, [e for m in rest for e in named_entries(m)], take))
    _mark(tiles[-1], any(menu.chosen for menu in rest))
    grid = QGridLayout()
    grid.setSpacing(4)
    for place, tile in enumerate(tiles):
        grid.addWidget(tile, *divmod(place, 2))
    for side in (0, 1):
        grid.setColumnStretch(side, 1)
    common = why_grayed(menu for menu in menus if menu.id in KEYS)
    return as_widget(column(heading("Maneuver", common and f"grayed: {common}"), grid, spacing=5))


def _mark(tile: QPushButton, chosen: bool) -> None:
    if chosen:
        tile.setCheckable(True)
        tile.setChecked(True)
        tile.toggled.connect(lambda: tile.setChecked(True))


def _pill(action: Action, take: Take) -> QPushButton:
    words = f"{action.label} · {action.cost}" if action.cost else action.label
    pill = control(action.id, words, partial(take, action), on=bool(action.on))
    pill.setEnabled(action.reason is None)
    pill.setToolTip(reason_tip(action.detail, action.reason))
    return pill


def action_pills(actions: list[Action], take: Take) -> QWidget:
    """Returns buttons for actions. Each group of switches gets a heading; the rest share a line."""
    layout, shared = column(spacing=5), []
    for group, grouped in groupby(actions, key=lambda action: action.group):
        members = list(grouped)
        if members[0].on is not None:
            layout.addLayout(heading(group))
            layout.addLayout(Flow([_pill(action, take) for action in members]))
        elif not group or len(members) < _MOST_PILLS:
            shared += [_pill(action, take) for action in members]
        else:
            shared.append(_folded(group, members, take))
    if shared:
        layout.addLayout(Flow(shared))
    return as_widget(layout)


def _folded(group: str, members: list[Action], take: Take) -> QPushButton:
    entries = [replace(a, label=f"{a.label} · {a.cost}") if a.cost else a for a in members]
    pill = control(group, f"{group} ▾", lambda: drop_down(pill, entries, take))
    return pill
