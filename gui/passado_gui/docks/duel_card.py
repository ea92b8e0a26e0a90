"""The card of a cinematic duel's next contest."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from passado.duel.commands import Banter
from passado.duel.rating import Contest
from passado.engine.command import Action
from passado.model.target import Target
from passado.views.duel import DuelCard
from passado.views.result import latest_contest
from passado.wording import capitalized, number, percent, signed
from passado_gui.controller import Controller
from passado_gui.docks.attack_card import menu_pill
from passado_gui.docks.form import Form
from passado_gui.docks.parts import Bar, Field, Flow, boxed, column, control, figures, row, text
from passado_gui.docks.ploys import Ploys
from passado_gui.theme import side_color
from passado_gui.widgets import label, plain_tip

_NAME_ROOM = 16


def _short(name: str) -> str:
    return name if len(name) <= _NAME_ROOM else name[: _NAME_ROOM - 1] + "…"


def duel_card(controller: Controller, card: DuelCard, open_form: Callable[[Form], None]) -> QWidget:
    def take(entry: Action) -> None:
        controller.restyle(entry.command)

    figure, foe = card.fighter.figure, card.foe.figure
    sides = [
        control(
            f"duelist:{each.figure.id}",
            f"{_short(each.figure.name)}’s way",
            partial(controller.face_off, each.figure.id, other.figure.id),
            on=each is card.fighter,
        )
        for each, other in (card.contest.fighters, card.contest.fighters[::-1])
    ]
    sides += [
        control(
            f"duel-with:{key}",
            f"v. {_short(controller.state[key].name)}",
            partial(controller.face_off, figure.id, key),
        )
        for key in card.other_foes
    ]
    pills = [menu_pill(menu, take) for menu in card.menus]
    pills += Ploys(controller, card, open_form).pills()
    pills += [menu_pill(menu, take) for menu in card.actions]
    banter = Field("Banter", f"{_short(figure.name)} says to {_short(foe.name)}…")
    banter.setObjectName("banter")
    banter.on_enter = lambda: controller.restyle(Banter(figure=figure.id, words=banter.text()))
    # The pills come first, so that they stay put as the working grows.
    layout = column(Flow(sides, gap=4), Flow(pills, gap=4), _working(card.contest), _odds(card))
    for remark in card.remarks:
        layout.addWidget(text(remark, "highlight", 11))
    layout.addWidget(banter)
    if notes := latest_contest(controller.fight.history):
        layout.addWidget(label("Last contest", "heading"))
        layout.addWidget(text(" ".join(note.text for note in notes), size=12))
    return boxed(layout)


def _term(target: Target, times: str = "") -> QWidget:
    shown = figures(f"{_short(target.name)} {number(target.value)}{times}", size=12)
    shown.setToolTip(plain_tip(str(target)))
    if target.modifiers:
        shown.setText(f"{shown.text()}*")
    return shown


def _working(contest: Contest) -> QGridLayout:
    fighters, rolls = contest.fighters, contest.rolls
    lines: list[tuple[str, list[QWidget]]] = [
        ("", [figures(_short(each.figure.name), size=14) for each in fighters]),
        ("Attack", [_term(each.attack) for each in fighters]),
        ("Defense × 2", [_term(each.defense) for each in fighters]),
        ("Rating", [figures(number(each.rating), size=12) for each in fighters]),
    ]
    for name in dict.fromkeys(modifier.label for roll in rolls for modifier in roll.modifiers):
        values = [sum(m.value for m in roll.modifiers if m.label == name) for roll in rolls]
        lines.append(
            (capitalized(name), [figures(signed(v) if v else "", size=12) for v in values])
        )
    lines.append(("Rolls against", [figures(number(roll.value), size=22) for roll in rolls]))
    grid = QGridLayout()
    grid.setVerticalSpacing(1)
    grid.setHorizontalSpacing(14)
    grid.setColumnStretch(0, 1)
    for place, (name, cells) in enumerate(lines):
        for side, cell in enumerate((text(name, "muted", 12), *cells)):
            grid.addWidget(cell, place, side)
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
