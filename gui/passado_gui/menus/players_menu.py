"""The Players menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from passado.combat.sequence.party import ChooseViewpoint, Party
from passado.model.battlefield import Veil
from passado.views.party import side_choices
from passado_gui.menus.context import MenuContext
from passado_gui.menus.menu_bar import Entries, MenuItem, Submenu
from passado_gui.panels.map_tools.fog_panel import WHOLE_MAP
from passado_gui.widgets.popups import add_action, exclusive


def players_menu(context: MenuContext) -> Entries:
    players, controller = context.players, context.controller

    def viewpoints(menu: QMenu) -> None:
        state = controller.fight.state
        for side, words in side_choices(state).items():
            choose = partial(controller.do, ChooseViewpoint(side=side))
            item = add_action(menu, words, choose, side == state.viewpoint)
            item.setEnabled(not Party.of(state).has_players)
        exclusive(menu)

    def would_change(veil: Veil) -> bool:
        state = controller.state
        return controller.past is None and (state.veil is not veil or bool(state.veils))

    return (
        MenuItem("Player window", players.switch, ("F9",), on=lambda: players.showing),
        MenuItem(
            "Player window in full screen",
            players.switch_full_screen,
            ("F11",),
            on=lambda: bool(players.showing and players.window and players.window.isFullScreen()),
        ),
        MenuItem(
            "Shade what the players cannot see",
            players.switch_shading,
            ("Shift+F9",),
            on=lambda: players.shading,
        ),
        Submenu("With no player character, show the view of", viewpoints),
        MenuItem("Point out a spot to the players", players.ping_at_pointer, ("X",)),
        None,
        *(
            MenuItem(
                words, partial(players.set_fog_everywhere, veil), when=partial(would_change, veil)
            )
            for veil, words in WHOLE_MAP.items()
        ),
    )
