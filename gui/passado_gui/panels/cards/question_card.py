"""The card of an open question: a defense or some other choice, or a player's roll."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from passado.engine.questions import Check, Choice, Choose, Option, Question, chance_of
from passado.wording import counted, number, percent
from passado_gui.panels.cards.attack_card import titled, working
from passado_gui.state.controller import Controller
from passado_gui.widgets.parts import (
    Field,
    Flow,
    as_widget,
    column,
    control,
    number_label,
    reason_tip,
    row,
    switch,
    text,
)

_ROW_TEXT_WIDTH = 200


def question_card(controller: Controller, question: Question) -> QWidget:
    if isinstance(question, Choose):
        assert controller.answer
        layout = _choice(controller, question, controller.answer)
    elif isinstance(question, Check):
        target = question.target.plus(controller.modifier, "GM")
        chance = f"{percent(chance_of(question.target.value + controller.modifier))} to make it"
        said = '"made it", "missed" or "by 3"'
        if question.reads(1) != question.reads(2):
            chance, said = "Every point of the margin counts", '"by 3" or "missed by 2"'
        layout = column(titled(question.title, chance), working(target, "Needs"), spacing=9)
        layout.addWidget(text(f"Type the total, or {said}.", "muted", 12))
    else:
        dice = question.dice
        layout = column(titled(question.title, ""), text(str(dice), size=26, bold=True))
        asked = "Type the total, with the adds" if dice.adds else "Type the total"
        layout.addWidget(text(f"{asked} ({number(dice.lowest)} to {dice.highest})", "muted", 12))
    return as_widget(layout)


def _choice(controller: Controller, question: Choose, answer: Choice) -> QVBoxLayout:
    allowed = [option for option in question.options if not option.reason]
    rows = column(*(_row(controller, o, o.id == answer.option) for o in allowed), spacing=4)
    layout = column(titled(question.title, question.detail), rows, spacing=8)
    picked = question.option(answer.option)
    if picked.needs == "text":
        field = Field("The trigger", "Say what it is")
        field.setObjectName("answer-text")
        field.setText(answer.text)
        field.textEdited.connect(controller.set_answer_text)
        layout.addWidget(field)
    if question.extras:
        layout.insertLayout(1, Flow([_extra(controller, e, answer) for e in question.extras]))
    for option in question.options:
        if option.reason:
            layout.addWidget(text(f"{option.label}: {option.reason}", "faint", 12))
    if hint := _hint(question, picked, answer):
        layout.addWidget(text(hint, "muted", 12))
    return layout


def _hint(question: Choose, picked: Option, answer: Choice) -> str:
    if question.key == "end-turn":
        return "To attack or do something else instead, press Esc."
    if picked.needs == "hexes":
        return f"Click hexes on the map: {counted(len(answer.hexes), 'hex', 'hexes')} so far."
    if not picked.hexes:
        return ""
    turns = {-1: "Turning left.", 0: "Not turning.", 1: "Turning right.", None: "Q and E turn."}
    return f"Click a lit hex to go there instead. {turns[answer.turn]}"


def _row(controller: Controller, option: Option, picked: bool) -> QPushButton:
    def act() -> None:
        if not picked:
            controller.pick(option=option.id)
        # A click settles a plain choice. One that leads to more waits for a second click.
        question = controller.question
        extras = isinstance(question, Choose) and bool(question.extras)
        plain = not (option.rolls or option.needs or extras)
        if picked or plain:
            controller.confirm()

    widget = control(f"option:{option.id}", "", act, "option", on=picked)
    name = text(f"{option.label} · {option.cost}" if option.cost else option.label, bold=True)
    words = column(name, spacing=0)
    if option.detail:
        words.addWidget(text(option.detail, "muted", 11))
    if option.risk:
        words.addWidget(text(option.risk, "bad", 11))
    layout = row(words, spacing=8)
    layout.setStretch(0, 1)
    spoken = option.label
    if option.score is not None and option.chance is not None:
        chance = text(percent(option.chance), "muted", 12)
        chance.setFixedWidth(36)
        chance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        layout.addWidget(number_label(number(option.score), size=19))
        layout.addWidget(chance)
        spoken += f", {option.score}, {percent(option.chance)}"
    layout.setContentsMargins(11, 4, 10, 4)
    widget.setLayout(layout)
    widget.setAccessibleName(spoken)
    # A button takes no account of its layout, so it is measured at the dock's narrowest.
    width = _ROW_TEXT_WIDTH + (0 if option.score is not None else 80)
    widget.setFixedHeight(max(32, words.heightForWidth(width) + 10))
    return widget


def _extra(controller: Controller, extra: Option, answer: Choice) -> QWidget:
    on = extra.id in answer.extras
    words = f"{extra.label} · {extra.cost}" if extra.cost else extra.label
    pill = switch(extra.id, words, partial(controller.switch, extra.id), on=on)
    pill.setEnabled(extra.reason is None)
    pill.setToolTip(reason_tip(extra.detail, extra.reason))
    return pill
