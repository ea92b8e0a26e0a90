"""Everything that the menus offer, with its keys, declared as data."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu

from passado.combat.squads import SkipTogether
from passado.combat.staging import CopyFigure, RestoreFigure
from passado.combat.surprise import Surprise
from passado.combat.turns import EndFight, StartFight, sides_standing
from passado.duel.commands import EndDuel, StartDuel
from passado.duel.timeline import Advance
from passado.examples import example_states
from passado.model.figure import Figure
from passado.storage import recent_fights
from passado.views import dock, squads
from passado.views.branches import branches
from passado_gui.docks.maneuvers import KEYS, named_entries
from passado_gui.docks.parts import fill_menu
from passado_gui.docks.timeline import deadline_form
from passado_gui.map_menu import map_menu
from passado_gui.overrides import add
from passado_gui.players.menu import players_menu

if TYPE_CHECKING:
    from passado_gui.controller import Controller
    from passado_gui.window import Window

_PAGE = 15


@dataclass(frozen=True)
class Item:
    label: str
    act: Callable[[], object]
    keys: tuple[str, ...] = ()
    anywhere: bool = False
    """It works on the first screen too."""
    on_map: bool = False
    """Its keys work only while the map has the keyboard, since other controls need them."""
    repeats: bool = False


@dataclass(frozen=True)
class Submenu:
    label: str
    fill: Callable[[QMenu], None] | tuple[Item, ...]
    """Its items, or what fills it each time that it opens."""
    anywhere: bool = False


Entries = tuple[Item | Submenu | None, ...]
"""None is a separator."""


def _file(window: "Window") -> Entries:
    files, table = window.files, window.table

    def recent(menu: QMenu) -> None:
        for fight in recent_fights():
            add(menu, f"{fight.title} · {fight.summary}", partial(files.open, fight.path))

    def examples(menu: QMenu) -> None:
        for name, state in example_states():
            add(menu, state.title, partial(files.open_example, name))

    return (
        Item("New fight", files.new, ("Ctrl+N",), anywhere=True),
        Item("Open…", files.ask_to_open, ("Ctrl+O",), anywhere=True),
        Submenu("Open recent", recent, anywhere=True),
        Submenu("Open an example", examples, anywhere=True),
        Item("First screen", window.show_first_screen),
        None,
        Item("Add character files…", window.add_sheets, ("Ctrl+I",)),
        Item("New fighter…", window.desk.edit, ("Ctrl+Shift+N",)),
        Item("Paste a stat block…", window.desk.paste, ("Ctrl+V",)),
        Item("Name the fight…", table.overrides.retitle),
        Item("Save as…", files.save_as, ("Ctrl+Shift+S", "Ctrl+S")),
        None,
        Item("Export the log for the GM…", partial(files.export_log, players=False), ("Ctrl+E",)),
        Item("Export the log for the players…", partial(files.export_log, players=True)),
        Item("Print the rules in force…", files.export_rules),
        None,
        Item("Quit", window.close, ("Ctrl+Q",), anywhere=True),
    )


def _undone(controller: "Controller", menu: QMenu, skipped: int = 0) -> None:
    found = list(islice(branches(controller.fight.history), skipped, skipped + _PAGE + 1))
    for branch in found[:_PAGE]:
        add(menu, branch.words, partial(controller.play_from, branch.end))
    if found[_PAGE:]:
        earlier, more = (
            menu.addMenu("Earlier"),
            partial(_undone, controller, skipped=skipped + _PAGE),
        )
        earlier.aboutToShow.connect(partial(_refill, earlier, more))


def _edit(window: "Window") -> Entries:
    controller, table = window.controller, window.table
    return (
        Item("Undo", controller.undo, ("Ctrl+Z",), repeats=True),
        Item("Redo", controller.redo, ("Ctrl+Shift+Z", "Ctrl+Y"), repeats=True),
        Submenu("Recover what was undone", partial(_undone, controller)),
        Item("Restart the turn", controller.restart_turn, ("Ctrl+R",)),
        Item("Amend the attack", controller.amend, ("Backspace",)),
        None,
        Item("Look back a step", partial(table.log.step, -1), ("PgUp",), repeats=True),
        Item("Look forward a step", partial(table.log.step, 1), ("PgDown",), repeats=True),
        None,
        Item("Raise this roll’s modifier", partial(table.dock.footer.modify, 1), ("+", "=")),
        Item("Lower this roll’s modifier", partial(table.dock.footer.modify, -1), ("-",)),
        Item("Write a note in the log", table.log.focus_note, ("N",)),
    )


def _fight(window: "Window") -> Entries:
    controller, table = window.controller, window.table

    def take_any(menu: QMenu) -> None:
        game = controller.game
        if actor := game.state.actor:
            entries = [entry for each in dock.maneuver_menus(game) for entry in named_entries(each)]
            entries += dock.actions(game, actor)
            fill_menu(menu, entries, lambda entry: controller.take(entry.command))

    def surprise(menu: QMenu) -> None:
        add(menu, "Roll for partial surprise…", table.overrides.surprise)
        for side in sides_standing(controller.state):
            add(menu, f"{side} is totally surprised", partial(controller.do, Surprise(side=side)))

    def start_duel() -> None:
        state = controller.state
        pair = tuple(state.figures) if len(state.figures) == 2 else ()
        controller.do(StartDuel(figures=pair or controller.selection))

    keyed = tuple(
        Item(
            name.replace("-", " ").capitalize().replace("All out", "All-out"),
            partial(table.maneuver, name),
            (key,),
        )
        for name, key in KEYS.items()
    )
    return (
        Item("Take the main action", table.enter, ("Return", "Enter")),
        Item("End the turn", controller.end_turn, ("Space",)),
        Item("Attack the next foe", table.host.next_target, ("T",)),
        Item("Accept the suggested turn, or ask for one", table.prompter.accept, ("S",)),
        Item("Repeat its last attack", controller.repeat_attack, ("G",)),
        Item("Close, or go back", table.escape, ("Esc",)),
        None,
        Submenu("Maneuver", keyed),
        Submenu("Everything open to this figure", take_any),
        None,
        Item("Start the fight", partial(controller.do, StartFight())),
        Submenu("Surprise", surprise),
        Item("End the fight", partial(controller.do, EndFight())),
        None,
        Item("Start a duel among those selected", start_duel, ("Ctrl+L",)),
        Item(
            "Skip to the next contest", partial(controller.do, Advance(fights=False)), ("Ctrl+K",)
        ),
        Item("Go back to second by second", partial(controller.do, EndDuel())),
        Item("Set a deadline…", lambda: table.dock.open_form(deadline_form(controller))),
        None,
        Item("How deadly is this?…", window.show_rehearsal, ("Ctrl+Shift+R",)),
        Item("Rules…", window.show_rules, ("Ctrl+,",)),
    )


def _figure(window: "Window") -> Entries:
    controller, table = window.controller, window.table
    host = table.host

    def inspected(act: Callable[[Figure], object]) -> Callable[[], object]:
        return lambda: controller.inspected and act(controller.inspected)

    def overrides(menu: QMenu) -> None:
        if figure := controller.inspected:
            table.overrides.fill_for_figure(menu, figure)

    def removed(menu: QMenu) -> None:
        for figure in controller.state.removed.values():
            add(menu, figure.name, partial(controller.do, RestoreFigure(figure=figure.id)))

    def remove() -> None:
        if controller.selected:
            controller.do(squads.removed(controller.selected))

    def those(figure: Figure) -> list[Figure]:
        return controller.selected or [figure]

    def hide(figure: Figure) -> None:
        controller.do(squads.retagged(those(figure), hidden=not figure.tag.hidden))

    def skip(figure: Figure) -> None:
        controller.do(SkipTogether(figures=tuple(each.id for each in those(figure))))

    def select_alike(figure: Figure) -> None:
        controller.select(squads.squad_of(controller.state, figure, controller.selection))

    steps = (
        ("Forward", "Up", 0),
        ("Forward and left", "Left", -1),
        ("Forward and right", "Right", 1),
        ("Back", "Down", 3),
        ("Back and left", "Shift+Left", -2),
        ("Back and right", "Shift+Right", 2),
    )
    return (
        Submenu("Overrides", overrides),
        Item("Edit the sheet…", inspected(window.desk.edit), ("F2",)),
        Item("Hurt…", inspected(lambda f: table.overrides.hurt(those(f))), ("H",)),
        Item("Roll a skill…", inspected(lambda f: table.overrides.roll(those(f))), ("Shift+R",)),
        Item("Heal…", inspected(table.overrides.set_points), ("Shift+H",)),
        Item(
            "Add a copy", inspected(lambda f: controller.do(CopyFigure(figure=f.id))), ("Ctrl+D",)
        ),
        Item("Hide or show", inspected(hide), ("Ctrl+H",)),
        Item("Skip this round", inspected(skip), ("K",)),
        Item("Remove those selected", remove, ("Delete",)),
        Submenu("Bring back", removed),
        None,
        Item("Select its kind, then its side", inspected(select_alike), ("Ctrl+A",)),
        Item("Inspect the next figure", partial(host.next_figure, 1), ("]",)),
        Item("Inspect the previous figure", partial(host.next_figure, -1), ("[",)),
        None,
        Item("Turn left", partial(table.turn, -1), ("Q",)),
        Item("Turn right", partial(table.turn, 1), ("E",)),
        Submenu(
            "Move one hex",
            tuple(
                Item(way, partial(table.step, turn), (key,), on_map=True)
                for way, key, turn in steps
            ),
        ),
        Item("While dragging: back off or turn and run", table.board.switch_gait, ("B",)),
    )


def menus(window: "Window") -> Iterator[tuple[str, Entries]]:
    board = window.table.board
    yield "&File", _file(window)
    yield "&Edit", _edit(window)
    yield "F&ight", _fight(window)
    yield "Fi&gure", _figure(window)
    yield "&Map", map_menu(window)
    yield "&Players", players_menu(window)
    yield (
        "&View",
        (
            Item("Fit the fight", board.fit, ("Z", "Ctrl+0")),
            Item("Zoom in", partial(board.zoom, 1.25), ("Ctrl++", "Ctrl+="), repeats=True),
            Item("Zoom out", partial(board.zoom, 0.8), ("Ctrl+-",), repeats=True),
            None,
            Item("Switch suggested turns on or off", window.switch_suggestions, ("Shift+S",)),
            Item("Switch between light and dark", window.switch_theme, anywhere=True),
        ),
    )
    yield (
        "&Help",
        (
            Item("Guide and keys", window.show_keys, ("F1",), anywhere=True),
            Item("About Passado", window.show_about, anywhere=True),
        ),
    )


class _ArrowsForMenus(QObject):
    """An open menu passes Left and Right to its bar, where the map's keys would take them."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        arrow = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
        if arrow and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return False


def build_menus(window: "Window") -> list[QAction]:
    """Fills the menu bar, and gives the actions that need a fight on show."""
    in_fight: list[QAction] = []

    def fill(menu: QMenu, entries: Entries) -> None:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
                continue
            if isinstance(entry, Item):
                action = _action(window, menu, entry)
            else:
                submenu = menu.addMenu(entry.label)
                action = submenu.menuAction()
                if isinstance(entry.fill, tuple):
                    fill(submenu, entry.fill)
                else:
                    submenu.aboutToShow.connect(partial(_refill, submenu, entry.fill))
            if not entry.anywhere:
                in_fight.append(action)

    for title, entries in menus(window):
        fill(window.menuBar().addMenu(title), entries)
    window.menuBar().installEventFilter(_ArrowsForMenus(window))
    return in_fight


def _action(window: "Window", menu: QMenu, item: Item) -> QAction:
    action = add(menu, item.label, item.act)
    keyed = action
    if item.on_map:
        # A second action holds the keys, or they would fire while the menus are being walked.
        action.setText(f"{item.label}\t{item.keys[0]}")
        keyed = QAction(window)
        keyed.triggered.connect(action.trigger)
        keyed.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        window.table.board.addAction(keyed)
        window.table.dock.footer.dice.addAction(keyed)
    keyed.setShortcuts([QKeySequence(key) for key in item.keys])
    keyed.setAutoRepeat(item.repeats)
    return action


def _refill(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    menu.clear()
    fill(menu)
    if menu.isEmpty():
        menu.addAction("Nothing just now").setEnabled(False)
