"""The rehearsal dialog, which plays the fight out in other processes and shows the results."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFrame,
    QListView,
    QScrollArea,
    QSpinBox,
    QWidget,
)

from passado.catalog import RULES
from passado.errors import PassadoError
from passado.fight import Fight
from passado.rehearsal import (
    ASSUMPTION,
    MOST_RUNS,
    Rehearsal,
    RehearsalReport,
    as_it_stands,
    rebuilding,
    with_rules,
)
from passado.rehearsal.report import difference
from passado.wording import counted
from passado_gui.rehearsal.charts import Chances, Fates, Lengths
from passado_gui.rehearsal.runs import RunList
from passado_gui.state.controller import Controller
from passado_gui.widgets.basic import label, set_role
from passado_gui.widgets.parts import Bar, Slot, as_widget, column, control, row, text
from passado_gui.widgets.typing_keys import Choices

_POLL_MS = 150
_USUAL_RUNS = 200
_OPEN = "Open this run"
_INVITATION = (
    "Passado plays the fight out from where it stands.\n"
    "You can play on meanwhile: Ctrl+Shift+R brings this window back."
)


class ReportCard(QFrame):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.chances, self.lengths, self.fates = Chances(), Lengths(), Fates()
        self.unit, self.typical = label("", "heading"), label("", "muted")
        self.setLayout(
            layout := column(
                text(title, size=14, bold=True),
                self.chances,
                row(self.unit, None, self.typical),
                self.lengths,
                self.fates,
                spacing=8,
            )
        )
        layout.setStretchFactor(self.lengths, 1)
        layout.setContentsMargins(14, 12, 14, 12)

    def show_report(self, report: RehearsalReport, beside: list[RehearsalReport]) -> None:
        self.chances.show_report(report)
        self.lengths.show_report(report, beside)
        self.fates.show_report(report)
        self.unit.setText(f"{report.unit.capitalize()}s")
        self.typical.setText(report.length_in_brief)


class RehearsalDialog(QDialog):
    """The window that starts a rehearsal and shows its results.

    `open_fight` is called with a chosen run, as an in-memory fight at its end.
    """

    def __init__(
        self, main: QWidget, controller: Controller, open_fight: Callable[[Fight], object]
    ) -> None:
        # A dialog, or a window with a parent, would be kept above the map.
        super().__init__(None, Qt.WindowType.Window)
        main.destroyed.connect(self.deleteLater)
        self._controller, self._open_fight = controller, open_fight
        self.rehearsal: Rehearsal | None = None
        self.cards: list[ReportCard] = []
        self._titles: list[str] = []
        self._shown = 0
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.setWindowTitle("How deadly is this?")
        self.resize(min(1100, main.width() - 60), min(640, main.height() - 50))
        self.move(main.frameGeometry().center() - self.rect().center())
        self._make_controls()
        self._lay_out()
        self._list_rules()
        self._show_progress()
        controller.opened.connect(self._list_rules)

    def _make_controls(self) -> None:
        self.runs = QSpinBox(minimum=1, maximum=MOST_RUNS, singleStep=100, value=_USUAL_RUNS)
        self.runs.setAccessibleName("Runs")
        self.rule = QComboBox(maxVisibleItems=16)
        self.rule.setAccessibleName("A rule to compare on and off")
        self.go = control("rehearse", "Rehearse", self._start_or_stop, "main")
        self.go.setMinimumWidth(130)
        self.go.setDefault(True)
        self.status = text("", "muted", 12)
        self.difference = text("", bold=True)
        self._bar, self._reports = Slot(), Slot()
        self._list = RunList()
        self.run_list = QListView(uniformItemSizes=True)
        self.run_list.setAccessibleName("Runs")
        self.run_list.setModel(self._list)
        self.run_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.run_list.doubleClicked.connect(self._open_run)
        self.which = Choices()
        self.which.setAccessibleName("Whose runs to list")
        self.which.activated.connect(lambda _: self._show_runs())
        self.opener = control("open-run", _OPEN, self._open_current, "")
        self.opener.setAutoDefault(False)

    def _lay_out(self) -> None:
        scroll = QScrollArea(widgetResizable=True)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(as_widget(column(self._reports)))
        invitation = text(_INVITATION, "muted", 14)
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._reports.hold(invitation)
        self._side = as_widget(
            column(label("Runs", "heading"), self.which, self.run_list, self.opener)
        )
        self._side.setFixedWidth(270)
        settings = label("Runs", "muted"), self.runs, label("Compare", "muted"), self.rule
        layout = column(
            row(label("How deadly is this?", "title"), None, *settings, self.go, spacing=10),
            column(self._bar, self.status, self.difference, spacing=4),
            row(scroll, self._side, spacing=12),
            text(ASSUMPTION, "muted", 12),
            spacing=10,
        )
        layout.setStretch(2, 1)
        layout.setContentsMargins(18, 14, 18, 14)
        self.setLayout(layout)

    def _list_rules(self) -> None:
        chosen, edition = self.rule.currentData(), self._controller.state.rules.edition
        self.rule.clear()
        self.rule.addItem("Nothing: the rules in force", None)
        for rule in RULES.values():
            if edition in rule.editions:
                self.rule.addItem(f"{rule.title}, off and on", rule.id)
        self.rule.setCurrentIndex(max(0, self.rule.findData(chosen)))

    @property
    def running(self) -> bool:
        return self.rehearsal is not None and self.rehearsal.running

    def _start_or_stop(self) -> None:
        if self.rehearsal and self.running:
            self.rehearsal.cancel()
            self._show_progress()
        else:
            self._try(self._start)

    def _try(self, work: Callable[[], None]) -> None:
        try:
            work()
        except PassadoError as error:
            self._show_progress()
            self.status.setText(str(error))
            set_role(self.status, "bad")

    def _start(self) -> None:
        state, rule_id = as_it_stands(self._controller.fight), self.rule.currentData()
        # The state is copied, since the list of runs detects a new rehearsal by its identity.
        variants = {f"{state.title}, under the {state.rules.name} rules": state.but()}
        if rule_id:
            title = RULES[rule_id].title
            variants = {
                f"{title} off": with_rules(state, off=[rule_id]),
                f"{title} on": with_rules(state, on=[rule_id]),
            }
        self.runs.interpretText()
        self.rehearsal = Rehearsal(list(variants.values()), self.runs.value(), state.seed)
        self._titles, self.cards, self._shown = list(variants), [], 0
        self._reports.hold(QWidget())
        self.which.clear()
        self.which.addItems(self._titles)
        self._timer.start()
        self._show_progress()

    def _poll(self) -> None:
        if rehearsal := self.rehearsal:
            self._try(partial(self._collect, rehearsal))

    def _collect(self, rehearsal: Rehearsal) -> None:
        rehearsal.collect()
        if rehearsal.done != self._shown or not rehearsal.running:
            self._shown = rehearsal.done
            self._show_progress()

    def _show_progress(self) -> None:
        rehearsal, running = self.rehearsal, self.running
        reports = rehearsal.reports if rehearsal else []
        if not running:
            self._timer.stop()
        self.go.setText("Cancel" if running else "Rehearse")
        self.go.setAccessibleName(self.go.text())
        for setting in (self.runs, self.rule):
            setting.setEnabled(not running)
        share = rehearsal.done / rehearsal.total if rehearsal else 0
        self._bar.hold(Bar([(share, "accent" if running else "line")], 4))
        set_role(self.status, "muted")
        self.status.setText(self._progress(reports))
        if reports and not self.cards:
            self.cards = [ReportCard(title) for title in self._titles]
            self._reports.hold(as_widget(cards := row(spacing=10)))
            for card in self.cards:
                cards.addWidget(card, 1)
        for card, report in zip(self.cards, reports, strict=False):
            card.show_report(report, reports)
        self._side.setVisible(bool(reports))
        self.which.setVisible(len(reports) > 1)
        # Compare only at the end: a significance test repeated all along would pass by chance.
        compared = len(reports) > 1 and not running
        self.difference.setVisible(compared)
        self.difference.setText(difference(*reports) if compared else "")
        self._show_runs()

    def _progress(self, reports: list[RehearsalReport]) -> str:
        rehearsal = self.rehearsal
        if rehearsal is None:
            return ""
        if rehearsal.running:
            return f"{rehearsal.done:,} of {rehearsal.total:,} runs…"
        if not reports:
            return "Canceled before any run had ended."
        runs = counted(len(reports[0].runs), "run")
        if len(reports) > 1:
            runs += " each way"
        began = reports[0].state.round
        start = f"round {began}" if began else "the start"
        ended = "Canceled after " if rehearsal.done < rehearsal.total else ""
        return f"{ended}{runs}, from {start}. The ranges are 95% intervals."

    def _show_runs(self) -> None:
        reports = self.rehearsal.reports if self.rehearsal else []
        self._list.show_report(reports[self.which.currentIndex()] if reports else None)
        if reports and not self.run_list.currentIndex().isValid():
            self.run_list.setCurrentIndex(self._list.index(0))

    def _open_current(self) -> None:
        self._open_run(self.run_list.currentIndex())

    def _open_run(self, index: QModelIndex) -> None:
        report = self._list.report
        if report and index.isValid() and self.opener.isEnabled():
            self.opener.setEnabled(False)
            self._replay(rebuilding(report.state, report.seed, report.runs[index.row()].number))

    def _replay(self, stretches: Iterator[Fight], so_far: Fight | None = None) -> None:
        """Replays a run a part at a time and then opens it, since a large battle takes seconds."""
        fight = None
        try:
            fight = next(stretches, None) if self.isVisible() else None
        finally:
            self.opener.setEnabled(fight is None)
            self.opener.setText(f"Replaying round {fight.state.round}…" if fight else _OPEN)
        if fight:
            QTimer.singleShot(0, self, partial(self._replay, stretches, fight))
        elif so_far and self.isVisible():
            self._open_fight(so_far)

    def hideEvent(self, event: QHideEvent) -> None:
        # Minimizing is spontaneous, and is no reason to stop.
        if self.rehearsal and not event.spontaneous():
            self.rehearsal.close()
            self._show_progress()
        super().hideEvent(event)
