"""The card of a spell that is being previewed, and a caster's list of spells."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from passado.engine.command import Action
from passado.views.cast_card import CastCard
from passado.views.spells import SpellPanel
from passado_gui.panels.cards.attack_card import menu_pill, percents, titled_preview, working
from passado_gui.panels.cards.spell_forms import forget_effect, spell_effect_form
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import label
from passado_gui.widgets.form import Form
from passado_gui.widgets.parts import (
    Bar,
    Flow,
    action_control,
    as_widget,
    column,
    control,
    heading,
    reason_tip,
    row,
    segments,
    text,
)

OpenForm = Callable[[Form], object]

_MOST_ACROSS = 9


def _amount(controller: Controller, action: Action) -> QPushButton:
    take = partial(controller.take, action.command)
    pill = control(action.id, action.label, take, "segment", on=bool(action.on))
    pill.setEnabled(action.reason is None)
    pill.setToolTip(reason_tip(action.detail, action.reason))
    return pill


def cast_card(controller: Controller, card: CastCard, open_form: OpenForm) -> QWidget:
    layout = column(titled_preview(controller, card.title, card.situation), spacing=9)
    if card.amounts:
        amounts = segments([_amount(controller, amount) for amount in card.amounts], _MOST_ACROSS)
        layout.addLayout(column(heading(card.amounts_name), amounts, spacing=3))
    pills = [menu_pill(menu, lambda entry: controller.take(entry.command)) for menu in card.options]
    if (cast := controller.cast) and cast.effect:
        pills.append(
            control("forget-effect", "Forget its effect", partial(forget_effect, controller))
        )
    elif cast and card.left_to_gm:
        form = spell_effect_form(controller, cast.spell)
        pills.append(control("give-effect", "Give it an effect…", partial(open_form, form)))
    if pills:
        layout.addLayout(Flow(pills))
    if card.prompt:
        layout.addWidget(text(card.prompt, "highlight", bold=True))
    if card.refusal:
        layout.addWidget(text(card.refusal, "bad"))
    if card.target:
        layout.addLayout(working(card.target))
    if odds := _odds(card):
        layout.addLayout(odds)
    if card.resistances:
        layout.addWidget(text("\n".join(card.resistances), "muted", 12))
    if card.effect:
        layout.addWidget(text(card.effect, "info", 12))
    if card.left_to_gm:
        layout.addWidget(text(card.left_to_gm, "highlight", 12))
    return as_widget(layout)


def _odds(card: CastCard) -> QVBoxLayout | None:
    if card.works is None or card.fails is None:
        return None
    resisted = 1 - card.works - card.fails
    shares = percents(card.works, resisted, card.fails)
    bar = Bar([(float(card.works), "good"), (float(resisted), "info"), (1, "line")], 12)
    legend = row(label(f"{'is cast' if card.area else 'works'} {shares[0]}", "good"), None)
    if resisted:
        legend.addWidget(label(f"resisted {shares[1]}", "info"))
        legend.addStretch()
    legend.addWidget(label(f"fails {shares[2]}", "muted"))
    return column(bar, legend, spacing=4)


def spell_list(controller: Controller, panel: SpellPanel, open_form: OpenForm) -> QWidget:
    layout = column(heading("Spells", panel.energy), spacing=5)
    if panel.status:
        layout.addWidget(text(panel.status, "highlight", 12))

    def take(action: Action) -> None:
        controller.take(action.command)

    pills = [action_control(action, take) for action in panel.buttons]
    if panel.unapplied:
        form = spell_effect_form(controller, panel.unapplied, panel.caster)
        pills.append(
            control("apply-effect", f"{panel.unapplied}’s effect…", partial(open_form, form))
        )
    pills += [menu_pill(menu, take) for menu in panel.menus]
    layout.addLayout(Flow(pills, gap=4))
    return as_widget(layout)
