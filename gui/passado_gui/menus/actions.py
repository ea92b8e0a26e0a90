"""Everything that the menus offer, with its keys, declared as data."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QMenu

from passado.combat.gm.conditions import Relieve
from passado.combat.gm.setup import CopyFigure, RestoreFigure
from passado.combat.gm.squads import SkipTogether
from passado.combat.sequence.surprise import Surprise
from passado.combat.sequence.turns import EndFight, StartFight, sides_standing
from passado.conditions.fled import FLED
from passado.duel.commands import EndDuel, StartDuel
from passado.duel.timeline import Advance, agenda
from passado.examples import example_states
from passado.model.figure import Figure
from passado.storage import recent_fights
from passado.views import dock, squads
from passado.views.branches import branches
from passado.views.spells import spell_actions
from passado_gui.board.layers import Layer
from passado_gui.board.view import BoardView
from passado_gui.menus.context import MenuContext
from passado_gui.menus.map_menu import map_menu
from passado_gui.menus.menu_bar import Entries, MenuItem, Submenu, refill
from passado_gui.menus.players_menu import players_menu
from passado_gui.panels.side.maneuvers import KEYS, named_entries
from passado_gui.panels.turn_order.timeline import deadline_form
from passado_gui.state.controller import Controller
from passado_gui.widgets.popups import add_action, fill_menu
from passado_gui.widgets.theme import LIGHT, theme

_PAGE = 15


def _file(context: MenuContext) -> Entries:
    files, screen = context.files, context.screen

    def recent(menu: QMenu) -> None:
        for fight in recent_fights():
            add_action(menu, f"{fight.title} · {fight.summary}", partial(files.open, fight.path))

    def examples(menu: QMenu) -> None:
        for name, state in example_states():
            add_action(menu, state.title, partial(files.open_example, name))

    return (
        MenuItem("New fight", files.new, ("Ctrl+N",), anywhere=True),
        MenuItem("Open…", files.ask_to_open, ("Ctrl+O",), anywhere=True),
        Submenu("Open recent", recent, anywhere=True),
        Submenu("Open an example", examples, anywhere=True),
        MenuItem("Back to the start screen", context.show_first_screen),
        None,
        MenuItem("Add character files…", context.add_sheets, ("Ctrl+I",)),
        MenuItem("New fighter…", context.sheet_editors.edit, ("Ctrl+Shift+N",)),
        MenuItem("Paste a stat block…", context.sheet_editors.paste, ("Ctrl+V",)),
        MenuItem("Name the fight…", screen.overrides.retitle),
        MenuItem("Save as…", files.save_as, ("Ctrl+Shift+S", "Ctrl+S")),
        None,
        MenuItem("Export the log…", files.export_log, ("Ctrl+E",)),
        MenuItem("Print the rules in force…", files.export_rules),
        None,
        MenuItem("Quit", context.quit, ("Ctrl+Q",), anywhere=True),
    )


def _undone(controller: Controller, menu: QMenu, skipped: int = 0) -> None:
    found = list(islice(branches(controller.fight.history), skipped, skipped + _PAGE + 1))
    for branch in found[:_PAGE]:
        add_action(menu, branch.words, partial(controller.play_from, branch.end))
    if found[_PAGE:]:
        earlier, more = (
            menu.addMenu("Earlier"),
            partial(_undone, controller, skipped=skipped + _PAGE),
        )
        earlier.aboutToShow.connect(partial(refill, earlier, more))


def _edit(context: MenuContext) -> Entries:
    controller, screen = context.controller, context.screen
    return (
        MenuItem(
            "Undo",
            controller.undo,
            ("Ctrl+Z",),
            repeats=True,
            when=lambda: controller.fight.can_undo,
        ),
        MenuItem(
            "Redo",
            controller.redo,
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            repeats=True,
            when=lambda: controller.fight.can_redo,
        ),
        Submenu("Recover what was undone", partial(_undone, controller)),
        MenuItem(
            "Restart the turn",
            controller.restart_turn,
            ("Ctrl+R",),
            when=lambda: controller.can_restart_turn,
        ),
        MenuItem(
            "Change the attack, with the same dice",
            controller.amend,
            ("Backspace",),
            when=lambda: controller.can_amend,
        ),
        None,
        MenuItem(
            "Look back a step",
            partial(screen.log.step, -1),
            ("PgUp",),
            repeats=True,
            when=lambda: controller.fight.can_undo,
        ),
        MenuItem(
            "Look forward a step",
            partial(screen.log.step, 1),
            ("PgDown",),
            repeats=True,
            when=lambda: controller.past is not None,
        ),
        None,
        MenuItem(
            "Raise this roll’s modifier",
            partial(screen.dock.footer.modify, 1),
            ("+", "="),
            when=lambda: controller.roller,
        ),
        MenuItem(
            "Lower this roll’s modifier",
            partial(screen.dock.footer.modify, -1),
            ("-",),
            when=lambda: controller.roller,
        ),
        MenuItem("Write a note in the log", screen.log.focus_note, ("N",)),
    )


def _fight(context: MenuContext) -> Entries:
    controller, screen = context.controller, context.screen

    def take_any(menu: QMenu) -> None:
        game = controller.game
        if actor := game.state.actor:
            entries = [entry for each in dock.maneuver_menus(game) for entry in named_entries(each)]
            entries += dock.actions(game, actor)
            fill_menu(menu, entries, lambda entry: controller.take(entry.command))

    def surprise(menu: QMenu) -> None:
        add_action(menu, "Roll for partial surprise…", screen.overrides.surprise)
        for side in sides_standing(controller.state):
            add_action(
                menu, f"{side} is totally surprised", partial(controller.do, Surprise(side=side))
            )

    def start_duel() -> None:
        state = controller.state
        pair = tuple(state.figures) if len(state.figures) == 2 else ()
        controller.do(StartDuel(figures=pair or controller.selection))

    def acting() -> bool:
        return bool(controller.state.actor) and controller.past is None and not controller.question

    def fighting() -> bool:
        return controller.state.phase == "fighting"

    def dueling() -> bool:
        return bool(agenda(controller.game))

    keyed = tuple(
        MenuItem(
            name.replace("-", " ").capitalize().replace("All out", "All-out"),
            partial(screen.maneuver, name),
            (key,),
            when=acting,
        )
        for name, key in KEYS.items()
    )

    def can_end_turn() -> bool:
        return controller.can_end_turn

    def spells(menu: QMenu) -> None:
        if caster := controller.inspected:
            entries = spell_actions(controller.game, caster)
            fill_menu(menu, entries, lambda entry: controller.take(entry.command))

    return (
        MenuItem("Roll or confirm", screen.enter, ("Enter", "Return")),
        MenuItem("End the turn", controller.end_played_turn, ("Space",), when=can_end_turn),
        MenuItem("Pass the turn", controller.end_turn, ("Shift+Space",), when=can_end_turn),
        MenuItem("Attack the next foe", screen.host.next_target, ("T",), when=acting),
        MenuItem("Accept the suggested turn, or ask for one", screen.suggestions.accept, ("S",)),
        MenuItem("Repeat its last attack", controller.repeat_attack, ("G",), when=acting),
        MenuItem("Cancel", screen.escape, ("Esc",)),
        None,
        Submenu("Maneuver", keyed),
        Submenu("Cast a spell", spells),
        Submenu("All its maneuvers and actions", take_any),
        None,
        MenuItem(
            "Start the fight",
            partial(controller.do, StartFight(by_rooms=True)),
            when=lambda: controller.state.figures and not fighting(),
        ),
        Submenu("Surprise", surprise),
        MenuItem("End the fight", partial(controller.do, EndFight()), when=fighting),
        None,
        MenuItem("Start a duel among those selected", start_duel, ("Ctrl+L",)),
        MenuItem(
            "Skip to the next contest",
            partial(controller.do, Advance(fights=False)),
            ("Ctrl+K",),
            when=dueling,
        ),
        MenuItem(
            "End all duels, and go back to turns", partial(controller.do, EndDuel()), when=dueling
        ),
        MenuItem("Set a deadline…", lambda: screen.dock.open_form(deadline_form(controller))),
        None,
        MenuItem("How deadly is this?…", context.show_rehearsal, ("Ctrl+Shift+R",)),
        MenuItem("Rules…", context.show_rules, ("Ctrl+,",)),
    )


def _figure(context: MenuContext) -> Entries:
    controller, screen = context.controller, context.screen
    host = screen.host

    def inspected(label: str, act: Callable[[Figure], object], key: str) -> MenuItem:
        def take() -> object:
            return controller.inspected and act(controller.inspected)

        return MenuItem(label, take, (key,), when=lambda: controller.inspected)

    def overrides(menu: QMenu) -> None:
        if figure := controller.inspected:
            screen.overrides.fill_for_figure(menu, figure)

    def removed(menu: QMenu) -> None:
        for figure in controller.state.removed.values():
            add_action(menu, figure.name, partial(controller.do, RestoreFigure(figure=figure.id)))
        for figure in (each for each in controller.state.figures.values() if each.fled):
            back = Relieve(figure=figure.id, condition=FLED.id)
            add_action(menu, figure.name, partial(controller.do, back))

    def remove() -> None:
        if controller.selected:
            controller.do(squads.removed(controller.selected))

    def selected_or(figure: Figure) -> list[Figure]:
        return controller.selected or [figure]

    def hide(figure: Figure) -> None:
        controller.do(squads.retagged(selected_or(figure), hidden=not figure.tag.hidden))

    def skip(figure: Figure) -> None:
        controller.do(SkipTogether(figures=tuple(each.id for each in selected_or(figure))))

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
        Submenu("Change this figure", overrides),
        inspected("Show or hide the sheet", lambda f: screen.dock.toggle_sheet(), "C"),
        inspected("Edit the sheet…", context.sheet_editors.edit, "F2"),
        inspected("Hurt…", lambda f: screen.overrides.hurt(selected_or(f)), "H"),
        inspected("Roll a skill…", lambda f: screen.overrides.roll(selected_or(f)), "Shift+R"),
        inspected("A fright check…", lambda f: screen.overrides.fright(selected_or(f)), "Shift+F"),
        inspected("Heal…", screen.overrides.set_points, "Shift+H"),
        inspected("Add a copy", lambda f: controller.do(CopyFigure(figure=f.id)), "Ctrl+D"),
        inspected("Hide or reveal it", hide, "Ctrl+H"),
        inspected("Skip this round", skip, "K"),
        MenuItem("Remove those selected", remove, ("Delete",), when=lambda: controller.selected),
        Submenu("Bring back a removed figure", removed),
        None,
        inspected("Select all like it (twice: its side)", select_alike, "Ctrl+A"),
        MenuItem(
            "Inspect the next figure",
            partial(host.next_figure, 1),
            ("]",),
            when=lambda: controller.state.figures,
        ),
        MenuItem(
            "Inspect the previous figure",
            partial(host.next_figure, -1),
            ("[",),
            when=lambda: controller.state.figures,
        ),
        None,
        MenuItem("Turn left", partial(screen.turn, -1), ("Q",), when=lambda: controller.inspected),
        MenuItem("Turn right", partial(screen.turn, 1), ("E",), when=lambda: controller.inspected),
        Submenu(
            "Move one hex",
            tuple(
                MenuItem(way, partial(screen.step, turn), (key,), on_map=True)
                for way, key, turn in steps
            ),
        ),
        MenuItem(
            "Fly a yard higher",
            partial(screen.change_altitude, 1),
            ("Shift+Up",),
            when=lambda: controller.inspected,
        ),
        MenuItem(
            "Fly a yard lower",
            partial(screen.change_altitude, -1),
            ("Shift+Down",),
            when=lambda: controller.inspected,
        ),
        MenuItem(
            "While dragging: go another way, such as backing off or swinging",
            screen.board.switch_gait,
            ("B",),
        ),
    )


def menus(context: MenuContext) -> Iterator[tuple[str, Entries]]:
    board = context.screen.board
    yield "&File", _file(context)
    yield "&Edit", _edit(context)
    yield "F&ight", _fight(context)
    yield "Fi&gure", _figure(context)
    yield "&Map", map_menu(context)
    yield "&Players", players_menu(context)
    yield (
        "&View",
        (
            MenuItem("Fit the fight", board.fit, ("Z", "Ctrl+0")),
            MenuItem("Zoom in", partial(board.zoom, 1.25), ("Ctrl++", "Ctrl+="), repeats=True),
            MenuItem("Zoom out", partial(board.zoom, 0.8), ("Ctrl+-",), repeats=True),
            None,
            Submenu("Always show on the map", partial(_layers, board)),
            MenuItem(
                "Suggest turns for NPCs",
                context.switch_suggestions,
                ("Shift+S",),
                on=lambda: context.screen.suggestions.automatic,
            ),
            MenuItem(
                "Light theme", context.switch_theme, anywhere=True, on=lambda: theme() is LIGHT
            ),
        ),
    )
    yield (
        "&Help",
        (
            MenuItem("Guide and keys", context.show_keys, ("F1",), anywhere=True),
            MenuItem("About Passado", context.show_about, anywhere=True),
        ),
    )


def _layers(board: BoardView, menu: QMenu) -> None:
    for layer in Layer:
        add_action(menu, layer, partial(board.switch_layer, layer), layer in board.layers)
