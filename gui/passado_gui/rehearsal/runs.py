"""The list of a rehearsal's runs."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from passado.rehearsal import RehearsalReport, Run
from passado.wording import counted, listed
from passado_gui.faults import paints
from passado_gui.rehearsal.charts import color_of
from passado_gui.widgets.basic import plain_tip

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


def _dot(side: str | None) -> QIcon:
    picture = QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(color_of(side))
        painter.drawEllipse(7, 7, 18, 18)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon


class RunList(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.report: RehearsalReport | None = None
        self._runs: Sequence[Run] = ()
        self._unit = ""
        self._dots: dict[str | None, QIcon] = {}

    def show_report(self, report: RehearsalReport | None) -> None:
        """Lists a report's runs.

        New runs of the same fight are appended, so that the GM's place in the list is kept.
        """
        same = report and self.report and report.state is self.report.state
        runs = report.runs if report else ()
        if not same:
            self.beginResetModel()
            self.report, self._runs, self._dots = report, runs, {}
            self._unit = report.unit if report else ""
            self.endResetModel()
        elif len(runs) > len(self._runs):
            self.beginInsertRows(_ROOT, len(self._runs), len(runs) - 1)
            self.report, self._runs = report, runs
            self.endInsertRows()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._runs)

    @paints
    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        run = self._runs[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            length = counted(run.rounds, self._unit)
            dead = f", {len(run.killed)} dead" if run.killed else ""
            return f"{run.number} · {run.winner or 'Undecided'}, {length}{dead}"
        if role == Qt.ItemDataRole.DecorationRole:
            if run.winner not in self._dots:
                self._dots[run.winner] = _dot(run.winner)
            return self._dots[run.winner]
        if role == Qt.ItemDataRole.ToolTipRole and (report := self.report):
            fates = {
                "Dropped": run.dropped,
                "Crippled": run.crippled,
                "Killed": run.killed,
                "Got away": run.escaped,
            }
            names = {what: [report.state[key].name for key in ids] for what, ids in fates.items()}
            lines = (f"{what}: {listed(n)}" for what, n in names.items() if n)
            return plain_tip("\n".join([str(self.data(index)), *lines]))
        return None
