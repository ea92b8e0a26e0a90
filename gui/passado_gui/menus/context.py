"""What the menus' entries act on."""

from collections.abc import Callable
from dataclasses import dataclass

from passado_gui.files.commands import FileCommands
from passado_gui.players.controller import PlayersController
from passado_gui.roster.editor_opener import EditorOpener
from passado_gui.screens.fight import FightScreen
from passado_gui.state.controller import Controller


@dataclass(frozen=True, kw_only=True)
class MenuContext:
    """The objects that menu entries call, and the main window's own commands."""

    controller: Controller
    screen: FightScreen
    files: FileCommands
    players: PlayersController
    sheet_editors: EditorOpener
    add_sheets: Callable[[], object]
    show_first_screen: Callable[[], object]
    show_rehearsal: Callable[[], object]
    show_rules: Callable[[], object]
    show_keys: Callable[[], object]
    show_about: Callable[[], object]
    switch_suggestions: Callable[[], object]
    switch_theme: Callable[[], object]
    quit: Callable[[], object]
