"""The card of a cinematic duel's next contest."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from passado.duel.commands import Banter
from passado.engine.command import Action
from passado.model.events import Note
from passado.model.target import Target
from passado.views.duel import DuelCard
from passado.views.result import latest_contest
from passado.wording import capitalized, number, percent, signed
from passado_gui.panels.cards.attack_card import menu_pill
from passado_gui.panels.cards.duel_forms import DuelForms
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import label, plain_tip
from passado_gui.widgets.form import Form
from passado_gui.widgets.parts import (
    Bar,
    Field,
    Flow,
    as_widget,
    column,
    control,
    number_label,
    row,
    text,
)
from passado_gui.widgets.theme import side_color

_NAME_ROOM = 16
_TIPS = {
    "Rating": "Attack, plus twice the defense.",
    "Base": "Both sides start from this. Whoever makes the roll by more wins.",
    "Edge": "The higher rating gets a third of the difference, to the nearest.",
}


def _short(name: str) -> str:
    return name if len(name) <= _NAME_ROOM else name[: _NAME_ROOM - 1] + "…"


def duel_card(controller: Controller, card: DuelCard, open_form: Callable[[Form], None]) -> QWidget:
    def take(entry: Action) -> None:
        controller.restyle(entry.command)

    figure, foe = card.fighter.figure, card.foe.figure
    sides = [
        control(
            f"duelist:{each.figure.id}",
            f"{_short(each.figure.name)}’s choices",
            partial(controller.select_duel, each.figure.id, other.figure.id),
            on=each is card.fighter,
        )
        for each, other in (card.contest.fighters, card.contest.fighters[::-1])
    ]
    sides += [
        control(
            f"duel-with:{key}",
            f"v. {_short(controller.state[key].name)}",
            partial(controller.select_duel, figure.id, key),
        )
        for key in card.other_foes
    ]
    pills = [menu_pill(menu, take) for menu in card.menus]
    pills += DuelForms(controller, card, open_form).pills()
    pills += [menu_pill(menu, take) for menu in card.actions]
    leave = control("break-off", "Break off", partial(controller.do, card.break_off))
    tip = f"{figure.name} leaves the duel, to flee or fight in ordinary turns. A foe can follow."
    leave.setToolTip(plain_tip(tip))
    banter = Field("Banter", f"{_short(figure.name)} says to {_short(foe.name)}…")
    banter.setObjectName("banter")
    banter.on_enter = lambda: controller.restyle(Banter(figure=figure.id, words=banter.text()))
    # The pills come first, so that they stay put as the working grows.
    layout = column(Flow(sides, gap=4), Flow(pills, gap=4), _working(card), _odds(card))
    for remark in card.remarks:
        layout.addWidget(text(remark, "highlight", 11))
    layout.addLayout(row(banter, leave))
    if notes := latest_contest(controller.fight.history):
        layout.addLayout(_last_contest(notes))
    return as_widget(layout)


def _last_contest(notes: tuple[Note, ...]) -> QVBoxLayout:
    """Returns a layout of the last contest's rolls, wound and outcome, a paragraph for each."""
    layout = column(label("Last contest", "heading"), spacing=4)
    for wound, told in groupby(notes, lambda note: note.kind == "wound"):
        layout.addWidget(text(" ".join(note.text for note in told), "bad" if wound else "", 12))
    return layout


def _term(target: Target, times: str = "") -> QWidget:
    star = "*" if target.modifiers else ""
    shown = number_label(f"{_short(target.name)} {number(target.value)}{star}{times}", size=12)
    shown.setToolTip(plain_tip(str(target)))
    return shown


def _working(card: DuelCard) -> QGridLayout:
    fighters, rolls = card.contest.fighters, card.contest.rolls
    lines: list[tuple[str, list[QWidget]]] = [
        ("", [number_label(_short(each.figure.name), size=14) for each in fighters]),
        ("HP", [number_label(hp, "muted", 12) for hp in card.health]),
        ("Attack", [_term(each.attack) for each in fighters]),
        ("Defense", [_term(f.defense, f" × 2 = {number(f.doubled_defense)}") for f in fighters]),
        ("Rating", [number_label(number(each.rating), size=12) for each in fighters]),
        ("Base", [number_label(number(roll.base), size=12) for roll in rolls]),
    ]
    # The Edge row is shown even at 0, since it is all that the ratings are used for.
    for name in dict.fromkeys(["edge", *(m.label for roll in rolls for m in roll.modifiers)]):
        values = [sum(m.value for m in roll.modifiers if m.label == name) for roll in rolls]
        shown = [number_label(signed(v) if v else "0", "" if v else "muted", 12) for v in values]
        lines.append((capitalized(name), [*shown]))
    lines.append(("Rolls against", [number_label(number(roll.value), size=22) for roll in rolls]))
    grid = QGridLayout()
    grid.setVerticalSpacing(0)
    grid.setHorizontalSpacing(10)
    grid.setColumnStretch(0, 1)
    for place, (name, cells) in enumerate(lines):
        for side, cell in enumerate((text(name, "muted", 12), *cells)):
            grid.addWidget(cell, place, side)
            if name in _TIPS:
                cell.setToolTip(plain_tip(_TIPS[name]))
    starred = [t for each in fighters for t in (each.attack, each.defense) if t.modifiers]
    if starred:
        grid.addWidget(text("* " + "; ".join(map(str, starred)), "muted", 11), len(lines), 0, 1, 3)
    return grid


def _odds(card: DuelCard) -> QVBoxLayout:
    odds = card.odds
    first, second = (each.figure for each in card.contest.fighters)
    shares = [
        (float(odds.wins), side_color(first.side).name()),
        (float(odds.ties), "line"),
        (1, side_color(second.side).name()),
    ]
    legend = row(
        label(f"wins {percent(odds.wins)}"),
        None,
        label(f"tie {percent(odds.ties)}", "muted"),
        None,
        label(f"wins {percent(odds.loses)}"),
    )
    return column(Bar(shares, 10), legend, text(card.time, "muted", 12), spacing=3)
