"""A cinematic duel’s card: the next contest, the choices, the last contest, and the working."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QMenu, QVBoxLayout, QWidget

from passado.engine.command import Action
from passado.model.target import Target
from passado.views.duel import DuelCard
from passado.views.result import latest_contest
from passado.wording import capitalized, number, percent, signed
from passado_gui.panels.cards.attack_card import menu_pill
from passado_gui.panels.cards.duel_forms import DuelForms
from passado_gui.panels.cards.result_card import report_card
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import LabelRole, label, plain_tip
from passado_gui.widgets.form import Form
from passado_gui.widgets.parts import (
    Bar,
    Flow,
    as_widget,
    column,
    control,
    heading,
    one_line,
    reason_tip,
    row,
    segments,
    text,
)
from passado_gui.widgets.popups import add_action, exclusive, fill_choices, open_menu
from passado_gui.widgets.theme import side_color

_NAME_WIDTH = 80
_TIPS = {
    "Defense × 2": "The defense counts twice in the rating.",
    "Rating": "Attack, plus twice the defense.",
    "Base": "Both sides start from this. Whoever makes the roll by more wins.",
    "Edge": "The higher rating gets a third of the difference, to the nearest.",
}
_LEGEND = (
    "Rating is attack plus twice defense. Both roll against the base, "
    "and the higher rating adds an edge of a third of its lead."
)


def duel_card(controller: Controller, card: DuelCard, open_form: Callable[[Form], None]) -> QWidget:
    layout = column(_next_contest(card), spacing=10)
    # The choices come before whatever varies in length, so that they stay in one place.
    layout.addLayout(_choices(controller, card, DuelForms(controller, card, open_form)))
    if card.remarks:
        layout.addWidget(text("\n".join(card.remarks), "highlight", 12))
    if last := latest_contest(controller.fight.history):
        layout.addLayout(column(label("Last contest", "heading"), report_card(last), spacing=3))
    title, legend = label("How the rolls are worked out", "heading"), text(_LEGEND, "muted", 11)
    layout.addLayout(column(title, _working(card), legend, spacing=3))
    return as_widget(layout)


def _choices(controller: Controller, card: DuelCard, forms: DuelForms) -> QVBoxLayout:
    figure, foe = card.fighter.figure, card.foe.figure

    def take(entry: Action) -> None:
        controller.restyle(entry.command)

    def foes(menu: QMenu) -> None:
        for key in (foe.id, *card.other_foes):
            show = partial(controller.select_duel, figure.id, key)
            add_action(menu, controller.state[key].name, show, key == foe.id)
        exclusive(menu)

    def rare(menu: QMenu) -> None:
        for each in card.rare:
            if each.is_switch:
                item = add_action(menu, each.label, partial(take, each.entries[0]), False)
            else:
                fill_choices(submenu := menu.addMenu(each.label), each.entries, take)
                item = submenu.menuAction()
            item.setEnabled(each.reason is None)
            item.setToolTip(reason_tip(each.detail, each.reason))
        forms.fill(menu)

    sides = [
        control(
            f"duelist:{each.figure.id}",
            each.figure.name,
            partial(controller.select_duel, each.figure.id, other.figure.id),
            "segment",
            on=each is card.fighter,
        )
        for each, other in (card.contest.fighters, card.contest.fighters[::-1])
    ]
    pills: list[QWidget] = [menu_pill(menu, take) for menu in (*card.usual, *card.actions)]
    if card.other_foes:
        against = control("duel-with", f"Against {foe.name} ▾", lambda: open_menu(against, foes))
        pills.insert(0, against)
    more = control("duel-more", "More ▾", lambda: open_menu(more, rare))
    more.setToolTip(plain_tip("Extra effort, retreating, tricks, stunts and banter"))
    leave = control("break-off", "Break off", partial(controller.do, card.break_off))
    tip = f"{figure.name} leaves the duel, to flee or fight in ordinary turns. A foe can follow."
    leave.setToolTip(plain_tip(tip))
    whose = row(label("Choices of", "heading"), segments(sides))
    whose.setStretch(1, 1)
    return column(whose, Flow([*pills, *forms.pills(), more, leave], gap=4), spacing=5)


def _cell(words: str, role: LabelRole = "", size: int = 12, *, bold: bool = False) -> QLabel:
    cell = one_line(words, role, size, bold=bold)
    cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return cell


def _table(lines: Sequence[tuple[str, Sequence[QLabel]]]) -> QGridLayout:
    """Returns a name and then a cell for each fighter, on each line."""
    grid = QGridLayout()
    grid.setVerticalSpacing(3)
    grid.setHorizontalSpacing(8)
    for side in (1, 2):
        grid.setColumnStretch(side, 1)
    for place, (name, cells) in enumerate(lines):
        grid.addWidget(title := one_line(name, "muted", 12), place, 0)
        title.setFixedWidth(_NAME_WIDTH)
        title.setToolTip(plain_tip(_TIPS.get(name, "")))
        for side, cell in enumerate(cells, 1):
            grid.addWidget(cell, place, side)
            cell.setToolTip(cell.toolTip() or title.toolTip())
    return grid


def _next_contest(card: DuelCard) -> QVBoxLayout:
    fighters, odds = [each.figure for each in card.contest.fighters], card.odds
    table = _table(
        [
            ("", [_cell(each.name, bold=True) for each in fighters]),
            ("HP", [_cell(hp, "muted") for hp in card.health]),
            (
                "Rolls against",
                [_cell(number(r.value), size=20, bold=True) for r in card.contest.rolls],
            ),
            ("Wins", [_cell(percent(chance)) for chance in (odds.wins, odds.loses)]),
        ]
    )
    first, second = (side_color(each.side).name() for each in fighters)
    bar = Bar([(float(odds.wins), first), (float(odds.ties), "line"), (1, second)], 8)
    bar.setToolTip(plain_tip(f"A tie: {percent(odds.ties)}"))
    return column(heading("Next contest", card.time), table, bar, spacing=4)


def _term(target: Target) -> QLabel:
    shown = _cell(f"{target.name} {number(target.value)}{'*' if target.modifiers else ''}")
    shown.setToolTip(plain_tip(str(target)))
    return shown


def _working(card: DuelCard) -> QGridLayout:
    fighters, rolls = card.contest.fighters, card.contest.rolls
    lines = [
        ("Attack", [_term(each.attack) for each in fighters]),
        ("Defense × 2", [_term(each.defense) for each in fighters]),
        ("Rating", [_cell(number(each.rating), bold=True) for each in fighters]),
        ("Base", [_cell(number(roll.base)) for roll in rolls]),
    ]
    # The Edge row is shown even at 0, since it is all that the ratings are used for.
    for name in dict.fromkeys(["edge", *(m.label for roll in rolls for m in roll.modifiers)]):
        values = [sum(m.value for m in roll.modifiers if m.label == name) for roll in rolls]
        shown = [_cell(signed(v) if v else "0", "" if v else "muted") for v in values]
        lines.append((capitalized(name), shown))
    grid = _table(lines)
    starred = [t for each in fighters for t in (each.attack, each.defense) if t.modifiers]
    if starred:
        grid.addWidget(text("* " + "; ".join(map(str, starred)), "muted", 11), len(lines), 0, 1, 3)
    return grid
