"""The Map menu."""

from functools import partial

from passado.combat.gm.edit_map import RemovePicture, UseMap
from passado.maps import MAP_SUFFIX
from passado.model.battlefield import Battlefield
from passado_gui.menus.context import MenuContext
from passado_gui.menus.menu_bar import Entries, MenuItem
from passado_gui.panels.map_tools.palette import TOOLS


def map_menu(context: MenuContext) -> Entries:
    controller, screen = context.controller, context.screen
    editor = screen.host.editor

    def save() -> None:
        if path := context.files.ask_where("Save the map", "Map", {MAP_SUFFIX: "Passado maps"}):
            editor.save(path)

    def clear() -> None:
        field = controller.state.battlefield
        controller.do(UseMap(battlefield=Battlefield(columns=field.columns, rows=field.rows)))

    def present() -> bool:
        return controller.past is None

    return (
        *(
            MenuItem(
                f"{tool.title()} tool", partial(screen.tools.use_by_key, tool), (f"Ctrl+{key}",)
            )
            for key, tool in enumerate(TOOLS, 1)
        ),
        None,
        MenuItem(
            "Open or close the nearest door",
            screen.host.swing_nearest_door,
            ("Shift+D",),
            when=lambda: present() and screen.host.nearest_door() is not None,
        ),
        None,
        MenuItem(
            "Use a map, picture or other fight’s map…",
            partial(editor.ask_for_file, screen),
            ("Ctrl+M",),
            when=present,
        ),
        MenuItem("Save this map…", save),
        None,
        MenuItem(
            "Light the whole map",
            editor.light_all,
            when=lambda: present() and bool(controller.state.battlefield.darkness),
        ),
        MenuItem("Darken the whole map", editor.darken_all, when=present),
        MenuItem("Resize the map…", editor.resize, when=present),
        MenuItem("Set the feet in an imported map’s square…", editor.set_squares, when=present),
        MenuItem(
            "Remove the picture",
            partial(controller.do, RemovePicture()),
            when=lambda: present() and controller.state.battlefield.picture,
        ),
        MenuItem(
            "Clear the map", clear, when=lambda: present() and not controller.state.battlefield.bare
        ),
    )
