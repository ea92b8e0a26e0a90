"""The card of an attack that is being previewed."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QVBoxLayout, QWidget

from passado.combat.attack import Attack
from passado.engine.command import Action
from passado.model.target import Target
from passado.views.attack_card import AttackCard, Menu
from passado.wording import number, percent, signed
from passado_gui.panels.cards.aim_advice import AimAdvice
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import LabelRole, label
from passado_gui.widgets.parts import (
    Bar,
    Flow,
    as_widget,
    column,
    control,
    line,
    reason_tip,
    row,
    switch,
    text,
    total,
)
from passado_gui.widgets.popups import drop_down

_LONG_TITLE = 64
_OUTCOME_ROLES: tuple[LabelRole, ...] = ("good", "info", "muted")


def percents(lands: Fraction, defended: Fraction, misses: Fraction) -> list[str]:
    """Returns three chances as percentages.

    The first and last are rounded as they are everywhere else, and the middle one makes up 100%.
    """
    first, middle, last = map(percent, (lands, defended, misses))
    if defended and "." not in first + middle + last:
        middle = f"{max(1, 100 - int(first[:-1]) - int(last[:-1]))}%"
    return [first, middle, last]


def working(target: Target, name: str = "Roll") -> QVBoxLayout:
    """Returns a layout of a target number's base, modifiers and total."""
    layout = column(line(target.name, number(target.base)), spacing=2)
    for modifier in target.modifiers:
        layout.addLayout(line(modifier.label, signed(modifier.value)))
    if target.cap and target.value < target.uncapped:
        layout.addLayout(line(f"{target.cap.label}: at most", number(target.value)))
    layout.addSpacing(3)
    layout.addLayout(total(name, number(target.value)))
    return layout


def title_text(words: str, size: int = 17) -> QLabel:
    """Returns a card's title, which is smaller if long names would make it fill the card."""
    return text(words, size=min(size, 14) if len(words) > _LONG_TITLE else size, bold=True)


def titled(title: str, subtitle: str) -> QVBoxLayout:
    layout = column(title_text(title), spacing=1)
    if subtitle:
        layout.addWidget(text(subtitle, "muted", 12))
    return layout


def titled_preview(controller: Controller, title: str, subtitle: str) -> QVBoxLayout:
    """Returns the title of a card that has committed nothing yet, with a button that closes it."""
    cancel = control("cancel-preview", "Cancel   Esc", controller.back_out, "link")
    cancel.setAccessibleName("Cancel")
    # The keyboard has Esc, so Tab goes straight to the choices.
    cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    beneath = row(text(subtitle, "muted", 12), cancel)
    beneath.setStretch(0, 1)
    return column(title_text(title), beneath, spacing=1)


def add_effects(layout: QVBoxLayout, effects: Sequence[str], reminders: Sequence[str]) -> None:
    """Adds a line for each of an attack's effects, and for each of the sheet's remarks on it."""
    for words in effects:
        layout.addWidget(text(words, "info", 12))
    for words in reminders:
        layout.addWidget(text(words, "highlight", 12))


def menu_pill(menu: Menu, take: Callable[[Action], object]) -> QAbstractButton:
    """Returns a drop-down for a menu of several entries, or else a check box or a button."""
    opens = len(menu.entries) > 1

    def act() -> None:
        if opens:
            drop_down(pill, menu.entries, take)
        else:
            take(menu.entries[0])

    words, on = f"{menu.label} ▾" if opens else menu.label, bool(menu.on)
    pill = (
        switch(menu.id, words, act, on=on)
        if menu.is_switch
        else control(menu.id, words, act, on=on)
    )
    pill.setEnabled(menu.reason is None)
    pill.setToolTip(reason_tip(menu.detail, menu.reason))
    return pill


def menu_pills(
    menus: Sequence[Menu], take: Callable[[Action], object], *, switches_first: bool = False
) -> QVBoxLayout:
    """Returns a layout of the menus' buttons, with the check boxes together below or above them.

    Above, a check box stays under the pointer though ticking it adds or removes buttons.
    """
    layout = column(spacing=4)
    for switches in (switches_first, not switches_first):
        if pills := [menu_pill(menu, take) for menu in menus if menu.is_switch is switches]:
            layout.addLayout(Flow(pills, gap=2 if switches else 5))
    return layout


def attack_card(controller: Controller, card: AttackCard) -> QWidget:
    def take(entry: Action) -> None:
        if isinstance(entry.command, Attack):
            controller.preview(entry.command)
        else:
            controller.do(entry.command)

    layout = column(titled_preview(controller, card.title, card.situation), spacing=5)
    menus = list(card.choices)
    if card.needs_maneuver and not card.refusal:
        fitting = [Menu(e.id, e.label, (e,), detail=e.detail) for e in card.fitting]
        layout.addWidget(text("Choose the maneuver for this attack:", "highlight", 12))
        layout.addLayout(Flow([menu_pill(menu, take) for menu in fitting]))
    else:
        menus.insert(0, card.maneuver)
    menus += card.options
    if aim := card.aim:
        menus.append(Menu(aim.id, aim.label, (aim,), detail=aim.detail))
    layout.addLayout(menu_pills(menus, take))
    if card.refusal:
        layout.addWidget(text(card.refusal, "bad"))
    if card.target:
        layout.addLayout(working(card.target))
    if card.odds:
        layout.addLayout(_odds(card))
    for hint in card.hints:
        layout.addWidget(text(hint, "highlight", 12))
    add_effects(layout, card.effects, card.reminders)
    if card.seen:
        layout.addWidget(AimAdvice(card, controller.preview))
    return as_widget(layout)


def _odds(card: AttackCard) -> QVBoxLayout:
    odds = card.odds
    assert odds
    lands, defended, misses = percents(odds.lands, odds.defended, odds.misses)
    bar = Bar([(float(odds.lands), "good"), (float(odds.defended), "info"), (1, "line")], 12)
    success = "fools" if card.feint else "on the hex" if card.area else "lands"
    shares = [label(f"{success} {lands}", "good")]
    shares.append(label(f"{'fails' if card.feint else 'defended'} {defended}", "info"))
    if not card.feint:
        shares.append(label(f"misses {misses}", "muted"))
    if card.area:
        shares[1:] = [label(f"scatters {misses}", "muted")]
    if card.outcomes:
        told = zip(card.outcomes, (lands, defended, misses), _OUTCOME_ROLES, strict=True)
        shares = [label(f"{words} {share}", role) for words, share, role in told]
    legend = row(shares[0])
    for share in shares[1:]:
        legend.addStretch()
        legend.addWidget(share)
    layout = column(bar, legend, spacing=4)
    if card.assumption:
        layout.addWidget(text(card.assumption, "muted", 12))
    return layout
