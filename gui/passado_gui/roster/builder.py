"""The editor's fields: attributes, derived scores, skills, traits and gear."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from passado import catalog
from passado.armory import equipment_names
from passado.armory.drafting import Draft
from passado.armory.items import Item
from passado.combat.gm.setup import LONGEST_NAME
from passado.errors import Refused
from passado.views import editor, editor_items
from passado_gui.roster.armory_field import ArmoryField
from passado_gui.roster.body_fields import BodyFields
from passado_gui.roster.custom_gear import armor_form, weapon_form
from passado_gui.roster.model import RosterModel
from passado_gui.widgets.basic import frame, label
from passado_gui.widgets.eliding import LineEdit
from passado_gui.widgets.form import Form, FormCard
from passado_gui.widgets.parts import (
    Slot,
    as_widget,
    column,
    control,
    heading,
    row,
    scroll_area,
    text,
)
from passado_gui.widgets.popups import add_action
from passado_gui.widgets.theme import theme


def _named(widget: QWidget, name: str, spoken: str) -> None:
    widget.setObjectName(name)
    widget.setAccessibleName(spoken)


def _spinner(name: str, spoken: str, most: int) -> QSpinBox:
    box = QSpinBox()
    _named(box, name, spoken)
    box.setRange(0, most)
    box.setMinimumWidth(62)
    box.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return box


def _lines(name: str, hint: str) -> QPlainTextEdit:
    box = QPlainTextEdit()
    _named(box, name.lower(), name)
    box.setPlaceholderText(hint)
    box.setTabChangesFocus(True)
    box.setMinimumHeight(48)
    return box


class Builder(QWidget):
    changed = Signal()

    def __init__(self, roster_model: RosterModel, draft: Draft) -> None:
        super().__init__()
        self._roster_model, self.draft = roster_model, draft
        self.errors: dict[QWidget, str] = {}
        """The error for each field whose text could not be read."""
        self.name = QLineEdit()
        _named(self.name, "name", "Name")
        self.name.setPlaceholderText("Name")
        self.name.setMaxLength(LONGEST_NAME)
        self.name.setStyleSheet("font-size: 16px; font-weight: 600;")
        self.name.textEdited.connect(lambda name: self.take(self.draft.with_fields(name=name)))
        self._attributes = {
            key: _spinner(key, key.upper(), 1000 if key == "st" else 100)
            for key in editor.ATTRIBUTES
        }
        self._scores = {key: QLineEdit() for key in editor.SCORES}
        self._labels = {key: label(words, "muted") for key, words in editor.SCORES.items()}
        self._skills = _lines("Skills", "Rapier-14; Acrobatics-12")
        self._traits = _lines("Traits", "Combat Reflexes; Hard to Kill 2")
        self._spells = _lines("Spells", "Fireball-15; Zap-14 (Area, cost 2, resisted by HT)")
        self._spells.textChanged.connect(lambda: self._read(self._spells, editor.with_spells))
        self._skills.textChanged.connect(lambda: self._read(self._skills, editor.with_skills))
        self._traits.textChanged.connect(lambda: self._read(self._traits, editor.with_traits))
        self._forget = control("forget-gear", "Forget ▾", self._offer_to_forget)
        self._body = BodyFields()
        self._body.stated.connect(self._state)
        self.armory = ArmoryField()
        self._items = LineEdit()
        _named(self._items, "items", "Potions, poisons and ammunition")
        self._items.setPlaceholderText(editor_items.HINT)
        self._items.textEdited.connect(self._stock)
        self._gear, self._form = scroll_area(), Slot()
        self._form.hide()
        self._usual = QWidget()
        self._rows: list[tuple[QLabel, QSpinBox]] = []
        self.setLayout(layout := row(as_widget(self._left()), as_widget(self._right()), spacing=22))
        layout.setContentsMargins(0, 12, 0, 0)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        order = [self.name, *self._attributes.values(), self.armory]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)
        self.load(draft)

    def _left(self) -> QLayout:
        attributes, scores = QGridLayout(), QGridLayout()
        for place, (key, box) in enumerate(self._attributes.items()):
            box.setStyleSheet("font-size: 17px; font-weight: 700;")
            box.valueChanged.connect(partial(self._state, key))
            attributes.addWidget(label(key.upper(), "heading"), 0, place)
            attributes.addWidget(box, 1, place)
            attributes.setColumnStretch(place, 1)
        for place, (key, field) in enumerate(self._scores.items()):
            _named(field, key, editor.SCORES[key])
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.setMinimumWidth(50)
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            field.textEdited.connect(partial(self._override, key))
            self._labels[key].setStyleSheet("font-size: 11px;")
            scores.addWidget(self._labels[key], place // 5 * 2, place % 5)
            scores.addWidget(field, place // 5 * 2 + 1, place % 5)
            scores.setColumnStretch(place % 5, 1)
        for grid in (attributes, scores):
            grid.setHorizontalSpacing(6)
            grid.setVerticalSpacing(3)
        return column(
            self.name,
            attributes,
            column(heading("Derived", "type to override, clear to work out"), scores, spacing=4),
            column(label("Skills", "heading"), self._skills, spacing=4),
            column(label("Traits", "heading"), self._traits, spacing=4),
            column(label("Spells", "heading"), self._spells, spacing=4),
            spacing=14,
        )

    def _right(self) -> QLayout:
        armory = self.armory
        self._fill_armory()
        armory.picked.connect(self._add)
        armory.textEdited.connect(lambda: self._try(armory, lambda: self.draft))
        own = row(
            control("own-weapon", "Own weapon…", partial(self._ask, weapon_form)),
            control("own-armor", "Own armor…", partial(self._ask, armor_form)),
            self._forget,
            None,
        )
        usual = column(
            armory, own, self._gear, heading("Items"), self._items, heading("Body"), self._body
        )
        usual.setStretch(2, 1)
        self._usual.setLayout(usual)
        layout = column(heading("Weapons and armor"), self._form, self._usual, None)
        layout.setStretch(2, 1)
        return layout

    def _fill_armory(self) -> None:
        self.armory.offer(
            [*(item.name for item in self._roster_model.roster.gear), *equipment_names()]
        )
        self._forget.setEnabled(bool(self._roster_model.roster.gear))

    def _offer_to_forget(self) -> None:
        def forget(name: str) -> None:
            self._roster_model.change(lambda roster: roster.without_gear(name))
            self._fill_armory()

        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for item in self._roster_model.roster.gear:
            add_action(menu, item.name, partial(forget, item.name))
        menu.popup(self._forget.mapToGlobal(self._forget.rect().bottomLeft()))

    def load(self, draft: Draft) -> None:
        """Fills every field from a draft."""
        self.draft, sheet = draft, draft.opened.but(**draft.stated)
        self.errors.clear()
        self.name.setText(sheet.name)
        for key, box in self._attributes.items():
            with QSignalBlocker(box):
                box.setValue(getattr(sheet, key))
        for key, field in self._scores.items():
            value = draft.override(key)
            field.setText("" if value is None else f"{value:g}")
        _put(self._skills, editor.skills_text(editor.mundane_skills(sheet)))
        _put(self._spells, editor.spells_text(sheet))
        _put(self._traits, editor.traits_text(sheet.traits))
        self._items.setText(editor_items.items_text(draft))
        self._body.load(draft)
        self._list_gear()
        self.take(draft)

    def take(self, draft: Draft) -> None:
        """Adopts a changed draft, and updates the scores that are derived from it."""
        self.draft, sheet = draft, draft.sheet()
        self._labels["fp"].setText(catalog.edition(sheet.edition).words.fp)
        overridden = f"font-weight: 700; color: {theme().highlight};"
        derived = f"placeholder-text-color: {theme().muted};"
        for key, field in self._scores.items():
            worked_out = draft.with_override(key, None).sheet() if field.text() else sheet
            field.setPlaceholderText(editor.score_text(worked_out, key))
            if (look := overridden if field.text() else derived) != field.styleSheet():
                field.setStyleSheet(look)
        for gear, (detail, box) in zip(draft.gear, self._rows, strict=True):
            shown = editor.gear_row(draft, gear)
            detail.setText(shown.detail)
            if not box.hasFocus():
                with QSignalBlocker(box):
                    box.setValue(shown.level)
        self.changed.emit()

    def _try(self, field: QWidget, edit: Callable[[], Draft]) -> None:
        self.errors.pop(field, None)
        try:
            self.take(edit())
        except Refused as refusal:
            self.errors[field] = str(refusal)
            self.changed.emit()

    def _state(self, key: str, value: object) -> None:
        self.take(self.draft.with_fields(**{key: value}))

    def _override(self, key: str, typed: str) -> None:
        self._try(self._scores[key], lambda: editor.with_score(self.draft, key, typed))

    def _read(self, box: QPlainTextEdit, read: Callable[[Draft, str], Draft]) -> None:
        self._try(box, lambda: read(self.draft, box.toPlainText()))
        self._body.load(self.draft)

    def _stock(self, typed: str) -> None:
        self._try(self._items, lambda: editor_items.with_items(self.draft, typed))

    def _train(self, skill: str, level: int) -> None:
        self.errors.pop(self._skills, None)
        self.take(editor.with_level(self.draft, skill, level))
        _put(
            self._skills,
            editor.skills_text(editor.mundane_skills(self.draft.opened.but(**self.draft.stated))),
        )

    def _add(self, name: str) -> None:
        self.errors.pop(self.armory, None)
        try:
            self.draft = editor.with_gear(self.draft, name, self._roster_model.roster.gear)
        except Refused as refusal:
            self.errors[self.armory] = str(refusal)
            self.changed.emit()
            return
        self.armory.clear()
        self._list_gear()
        self.take(self.draft)
        if self._rows and (box := self._rows[-1][1]).isEnabled():
            self._gear.ensureWidgetVisible(box)
            box.setFocus()
            box.selectAll()

    def _remove(self, index: int) -> None:
        self.draft = editor.without_gear(self.draft, index)
        self._list_gear()
        self.take(self.draft)

    def _list_gear(self) -> None:
        self._rows, cards = [], []
        for index, gear in enumerate(self.draft.gear):
            shown, card = editor.gear_row(self.draft, gear), frame("card")
            box, detail = _spinner(f"level:{shown.name}", shown.skill, 99), label("", "muted")
            box.setFixedWidth(62)
            box.valueChanged.connect(partial(self._train, shown.skill))
            remove = control(f"remove:{shown.name}", "×", partial(self._remove, index))
            remove.setAccessibleName(f"Remove {shown.name}")
            card.setLayout(inside := row(text(shown.name, bold=True), detail, box, remove))
            inside.setContentsMargins(10, 4, 4, 4)
            inside.setStretch(0, 1)
            if not shown.skill:
                box.hide()
                box.setEnabled(False)
            self._rows.append((detail, box))
            cards.append(card)
        if old := self._gear.takeWidget():
            # One of its buttons may be in the middle of a click.
            old.setParent(self)
            old.deleteLater()
        self._gear.setWidget(as_widget(column(*cards, None, spacing=4)))

    def _ask(self, make: Callable[[Callable[[Item], bool]], Form]) -> None:
        card = FormCard(make(self._make))
        card.closed.connect(lambda: self._show_form(None))
        self._show_form(card)
        card.setFocus()

    def _show_form(self, card: FormCard | None) -> None:
        """Shows a form in place of the gear list, since a small screen has no room for both."""
        self._form.hold(None)
        self._usual.setVisible(card is None)
        self._form.hold(card)

    def _make(self, item: Item) -> bool:
        if not self._roster_model.change(lambda roster: roster.with_gear(item)):
            raise Refused(self._roster_model.refusal)
        self._fill_armory()
        self._show_form(None)
        self._add(item.name)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        form, entered = self._form.content, event.text() == "\r" and not event.modifiers()
        if isinstance(form, FormCard) and entered and form.isAncestorOf(self.focusWidget()):
            form.submit()
        elif form and event.key() == Qt.Key.Key_Escape:
            self._show_form(None)
        elif entered and any(box.hasFocus() for _, box in self._rows):
            self.armory.setFocus()
        else:
            super().keyPressEvent(event)


def _put(box: QPlainTextEdit, words: str) -> None:
    with QSignalBlocker(box):
        box.setPlainText(words)
    box.viewport().update()
