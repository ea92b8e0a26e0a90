"""The rules in force: presets, and a switch for each optional rule. Changes take effect at once."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QScrollArea, QWidget

from passado.catalog import EDITIONS, PRESETS, RULES, SetRules
from passado.engine.ruleset import Rule
from passado.errors import PassadoError
from passado.model.state import Rules
from passado.storage.presets import forget_preset, keep_preset, own_presets
from passado.views.rules import as_own, switched, with_setting
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import frame, label, no_mnemonic, plain_tip
from passado_gui.widgets.parts import Field, Flow, as_widget, column, control, radio, row, text


class RulesDialog(QDialog):
    def __init__(
        self, parent: QWidget, controller: Controller, print_rules: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self._controller = controller
        self._own: dict[str, Rules] = {}
        self.setWindowTitle("Rules in force")
        self.resize(720, min(680, parent.height() - 30))
        self.switches: dict[str, QCheckBox] = {}
        self._presets = column()
        self._edition = text("", "muted", 12)
        self.message = text("", "bad", 12)
        self.name = Field("Preset name", "A name for these rules")
        self._forget = control("forget-preset", "Forget this preset", self._forget_preset)
        scroll = QScrollArea()
        scroll.setWidgetResizable(True)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(as_widget(self._rule_list()))
        buttons = [
            control("keep-preset", "Keep as a preset", self._keep_preset, ""),
            control("print-rules", "Print for the players…", print_rules, ""),
            control("close-rules", "Close", self.close, ""),
        ]
        for button in (*buttons, self._forget):
            button.setAutoDefault(False)
        self.name.returnPressed.connect(self._keep_preset)
        about = row(self._edition, self._forget)
        about.setStretch(0, 1)
        top = column(label("Presets", "heading"), self._presets, about)
        self.setLayout(
            layout := column(top, scroll, self.message, row(self.name, *buttons), spacing=10)
        )
        layout.setContentsMargins(18, 16, 18, 14)
        self._try(self._load_presets)
        controller.changed.connect(self._show_rules)
        controller.said.connect(self._say)

    def _rule_list(self) -> QLayout:
        layout = column(spacing=6)
        for source, rules in groupby(RULES.values(), key=lambda rule: rule.source):
            layout.addSpacing(4)
            layout.addWidget(text(source, "muted", 12, bold=True))
            for rule in rules:
                layout.addWidget(self._rule_card(rule))
        layout.setContentsMargins(0, 0, 6, 0)
        return layout

    def _rule_card(self, rule: Rule) -> QWidget:
        switch = self._switch(rule.id, rule.title, switched)
        switch.setStyleSheet("font-weight: 600;")
        below = column(text(rule.summary, "muted", 12), spacing=4)
        below.setContentsMargins(24, 0, 0, 0)
        for setting in rule.settings:
            below.addWidget(self._switch(setting.id, setting.label, with_setting))
        only = f"{EDITIONS[rule.editions[0]].title} only" if len(rule.editions) == 1 else ""
        card = frame("card")
        card.setToolTip(plain_tip("\n".join(rule.rulings)))
        card.setLayout(inside := column(row(switch, None, label(only, "muted")), below, spacing=2))
        inside.setContentsMargins(10, 7, 10, 8)
        return card

    def _switch(self, key: str, words: str, change: Callable[..., Rules]) -> QCheckBox:
        box = self.switches[key] = QCheckBox(no_mnemonic(words))
        box.clicked.connect(lambda on: self._use(change(self._rules, key, on, self._own.values())))
        return box

    @property
    def _rules(self) -> Rules:
        return self._controller.fight.state.rules

    def _use(self, rules: Rules) -> None:
        self._say("")
        self._controller.do(SetRules(rules=rules))
        self._show_rules()

    def _say(self, words: str) -> None:
        self.message.setText(words)
        self.message.setVisible(bool(words))

    def _try(self, work: Callable[[], None]) -> None:
        self._say("")
        try:
            work()
        except PassadoError as error:
            self._say(str(error))
        self._show_rules()

    def _load_presets(self) -> None:
        self._own = own_presets()

    def _keep_preset(self) -> None:
        def keep() -> None:
            keep_preset(rules := as_own(self._rules, self.name.text()))
            self._load_presets()
            self.name.clear()
            self._use(rules)

        self._try(keep)

    def _forget_preset(self) -> None:
        def forget() -> None:
            forget_preset(self._rules.name)
            # Leave its name in the field, so that one click restores the preset.
            self.name.setText(self._rules.name)
            self._load_presets()

        self._try(forget)

    def _show_rules(self) -> None:
        rules = self._rules
        for rule in RULES.values():
            on = rule.id in rules.options
            self.switches[rule.id].setChecked(on)
            self.switches[rule.id].setEnabled(rules.edition in rule.editions)
            for setting in rule.settings:
                self.switches[setting.id].setChecked(
                    rules.settings.get(setting.id, setting.default)
                )
                self.switches[setting.id].setEnabled(on)
        title = EDITIONS[rules.edition].title
        self._edition.setText(f"{title}. Rules can change mid-fight; the edition only before it.")
        self._forget.setVisible(rules.name in self._own)
        while (item := self._presets.takeAt(0)) and (old := item.widget()):
            old.setParent(None)
            old.deleteLater()
        pills = [
            radio(f"preset:{name}", name, partial(self._use, preset), on=name == rules.name)
            for name, preset in {**PRESETS, **self._own}.items()
        ]
        self._presets.addWidget(as_widget(column(Flow(pills))))
