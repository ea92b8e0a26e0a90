"""The Players menu."""

from functools import partial
from typing import TYPE_CHECKING

from passado.model.battlefield import Veil
from passado_gui.docks.fog_panel import WHOLE_MAP

if TYPE_CHECKING:
    from passado_gui.menu_bar import Entries
    from passado_gui.window import Window


def players_menu(window: "Window") -> "Entries":
    from passado_gui.menu_bar import Item

    desk, controller = window.players, window.controller

    def would_change(veil: Veil) -> bool:
        state = controller.state
        return controller.past is None and (state.veil is not veil or bool(state.veils))

    return (
        Item("Open or close the player window", desk.switch, ("F9",)),
        Item("Player window: full screen or not", desk.switch_full_screen, ("F11",)),
        Item("Shade what the players cannot see", desk.switch_shading, ("Shift+F9",)),
        Item("Ping a spot", desk.ping_at_pointer, ("X",)),
        None,
        *(
            Item(words, partial(desk.veil_everything, veil), when=partial(would_change, veil))
            for veil, words in WHOLE_MAP.items()
        ),
    )
