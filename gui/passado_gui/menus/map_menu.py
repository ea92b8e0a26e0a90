"""The Map menu."""

from functools import partial

from passado.combat.gm.edit_map import RemovePicture, UseMap
from passado.maps import MAP_SUFFIX
from passado.model.battlefield import Battlefield
from passado_gui.menus.context import MenuContext
from passado_gui.menus.menu_bar import Entries, Item
from passado_gui.panels.map_tools.palette import TOOLS


def map_menu(context: MenuContext) -> Entries:
    controller, table = context.controller, context.table
    editor = table.host.editor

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
            Item(tool.title(), partial(table.tools.use_by_key, tool), (f"Ctrl+{key}",))
            for key, tool in enumerate(TOOLS, 1)
        ),
        None,
        Item(
            "Open or close the nearest door",
            table.host.swing_nearest_door,
            ("Shift+D",),
            when=lambda: present() and table.host.nearest_door() is not None,
        ),
        None,
        Item(
            "Use a map, picture or other fight’s map…",
            partial(editor.ask_for_file, table),
            ("Ctrl+M",),
            when=present,
        ),
        Item("Save this map…", save),
        None,
        Item("Resize the map…", editor.resize, when=present),
        Item("Feet to a Universal VTT square…", editor.set_squares, when=present),
        Item(
            "Remove the picture",
            partial(controller.do, RemovePicture()),
            when=lambda: present() and controller.state.battlefield.picture,
        ),
        Item(
            "Clear the map", clear, when=lambda: present() and not controller.state.battlefield.bare
        ),
    )
