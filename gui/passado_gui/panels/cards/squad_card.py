"""The dock's card for several figures that are selected together."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from passado.duel.commands import StartDuel
from passado.duel.plans import ID as DUEL
from passado.engine.command import Action
from passado.model.figure import Figure
from passado.views.attack_card import Menu
from passado.views.squads import squad_actions, tag_menus
from passado.wording import listed
from passado_gui.panels.cards.attack_card import menu_pill, menu_pills, titled
from passado_gui.state.controller import Controller
from passado_gui.widgets.parts import Flow, as_widget, column, control, heading, text

_MOST_NAMES = 8


def squad_card(controller: Controller, hurt: Callable[[Sequence[Figure]], None]) -> QWidget:
    state, figures = controller.state, controller.selected

    def take(action: Action) -> None:
        controller.do(action.command)

    names = [figure.name for figure in figures[:_MOST_NAMES]]
    if more := len(figures) - len(names):
        names.append(f"{more} more")
    pills = [
        menu_pill(Menu(a.id, a.label, (a,), reason=a.reason, detail=a.detail), take)
        for a in squad_actions(state, figures)
    ]
    pills.insert(3, control("hurt", "Hurt…", partial(hurt, figures)))
    if len({figure.side for figure in figures}) > 1 and DUEL in state.rules.options:
        start = partial(controller.do, StartDuel(figures=controller.selection))
        pills.insert(0, control("notice", "Start a cinematic duel", start))
    return as_widget(
        column(
            titled(f"{len(figures)} selected", listed(names)),
            heading("Together"),
            Flow(pills),
            heading("All of them"),
            menu_pills(tag_menus(figures), take, switches_first=True),
            text("Drag one to move them all. Q and E turn them.", "muted", 12),
            spacing=9,
        )
    )
