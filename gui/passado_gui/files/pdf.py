"""The log as a PDF. No page ends on a heading, or in the middle of a picture or a short entry."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QImage,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from passado.exporters.report import ENDING_COLUMNS, NOTICE, Report
from passado.exporters.writing import MAKER
from passado.model.state import State
from passado_gui.widgets.paragraph import Paragraph, TextRun, log_runs
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import LIGHT

_DOTS_PER_INCH = 96
_FOOTER = 30
_INDENT = 14
_MAP_HEIGHT = 290
_MAP_SHARPNESS = 1.75
_COLUMN_SHARES = (0.25, 0.1, 0.12, 0.11, 0.13, 0.29)
_LONGEST_UNBROKEN = 4
"""The most lines in an entry that is never split across pages."""
_LONGEST_UNBROKEN_TABLE = 13

_BOLD = QFont.Weight.Bold

Draw = Callable[[State, int, int], QImage]


@dataclass(frozen=True)
class _Block:
    """The smallest unit that is put on a page: a line of text, a rule, a picture or a gap."""

    height: float
    paint: Callable[[QPainter, QPointF], None] | None = None
    keeps: bool = False
    """Whether it must be on the same page as the block after it."""


def to_pdf(report: Report, draw: Draw) -> bytes:
    buffer = QBuffer()
    writer = _writer(buffer, report.title)
    blocks = list(_Typesetter(writer.width(), draw).report(report))
    pages = _paginate(blocks, writer.height() - _FOOTER)
    with QPainter(writer) as painter:
        for number, page in enumerate(pages, 1):
            if number > 1:
                writer.newPage()
            top = 0.0
            for block in page:
                if block.paint:
                    block.paint(painter, QPointF(0, top))
                top += block.height
            foot = QRectF(0, writer.height() - _FOOTER, writer.width(), _FOOTER)
            _paint_footer(painter, foot, report.title, f"Page {number} of {len(pages)}")
    return bytes(buffer.data().data())


def page_to_pdf(html: str) -> bytes:
    """Returns a PDF of a short HTML page on one sheet, scaled down if it would not fit."""
    document = QTextDocument()
    document.setDefaultFont(_font(13))
    document.setDocumentMargin(0)
    document.setHtml(html)
    buffer = QBuffer()
    writer = _writer(buffer, document.metaInformation(QTextDocument.MetaInformation.DocumentTitle))
    document.documentLayout().setPaintDevice(writer)
    document.setTextWidth(writer.width())
    scale = min(1.0, writer.height() / document.size().height())
    document.setTextWidth(writer.width() / scale)
    # Left to itself, a document takes the color of its text from the window's theme.
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, QColor(LIGHT.text))
    with QPainter(writer) as painter:
        painter.scale(scale, scale)
        document.documentLayout().draw(painter, context)
    return bytes(buffer.data().data())


def _writer(buffer: QBuffer, title: str) -> QPdfWriter:
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(MAKER)
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageSize(QPageSize(_paper()))
    writer.setPageMargins(QMarginsF(19, 18, 19, 12), QPageLayout.Unit.Millimeter)
    return writer


def _paper() -> QPageSize.PageSizeId:
    letter = QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    return QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4


def _font(pixels: int) -> QFont:
    font = text_font(pixels)
    # Hinting fits letters to a screen's pixels, which spaces them unevenly on paper.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Beside a digit, a sign would turn into a glyph that is lost when the text is copied.
    font.setFeature(QFont.Tag("calt"), 0)
    return font


def _paginate(blocks: list[_Block], height: float) -> list[list[_Block]]:
    pages: list[list[_Block]] = [[]]
    group: list[_Block] = []
    room, needed = height, 0.0
    for block in blocks:
        group.append(block)
        needed += block.height
        if block.keeps and needed < height / 2:
            continue
        if needed > room:
            pages.append([])
            room = height
        pages[-1] += group if pages[-1] else [block for block in group if block.paint]
        group, room, needed = [], room - needed, 0
    return pages


def _paint_footer(painter: QPainter, area: QRectF, title: str, page: str) -> None:
    painter.setFont(_font(10))
    painter.setPen(QColor(LIGHT.muted))
    title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, 480)
    painter.drawText(area, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft, title)
    painter.drawText(area, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, page)


class _Typesetter:
    def __init__(self, width: float, draw: Draw) -> None:
        self._width = width
        self._draw = draw

    def report(self, report: Report) -> Iterator[_Block]:
        yield from self._text([TextRun(report.title, LIGHT.text, _BOLD)], pixels=27)
        yield from self._text([TextRun(report.subtitle, LIGHT.muted)])
        yield self._rule(LIGHT.accent, 2.5)
        yield from self._heading("Who fought")
        for side, names in report.sides.items():
            yield from self._text(
                [TextRun(f"{side}: ", LIGHT.text, _BOLD), TextRun(names, LIGHT.text)]
            )
        yield from self._heading("Rules")
        yield from self._text([TextRun(report.rules_sentence, LIGHT.text)])
        for source, titles in report.rules_by_source.items():
            yield from self._text(log_runs("action", False, titles, source, LIGHT), _INDENT)
        for section in report.sections:
            yield from self._heading(section.heading)
            if section.map:
                yield self._map(section.map)
            for heading, lines in section.turns:
                if heading:
                    yield from self._heading(heading, pixels=13, above=7, keeps=bool(lines))
                for line in lines:
                    runs = log_runs(line.kind, line.secret, line.text, line.working, LIGHT)
                    yield from self._text(runs, _INDENT if heading else 0)
        yield from self._ending(report)

    def _ending(self, report: Report) -> Iterator[_Block]:
        yield from self._heading("How everyone ended")
        rows = [[TextRun(name, LIGHT.muted, _BOLD, scale=0.85) for name in ENDING_COLUMNS]]
        for name, *rest in (fighter.cells for fighter in report.fighters):
            rows.append(
                [TextRun(name, LIGHT.text, _BOLD), *(TextRun(cell, LIGHT.text) for cell in rest)]
            )
        for number, row in enumerate(rows):
            # A short table stays whole, and a long one keeps its heading with its first row.
            stays = row is not rows[-1] and (number == 0 or len(rows) <= _LONGEST_UNBROKEN_TABLE)
            yield from (replace(block, keeps=block.keeps or stays) for block in self._row(row))
        yield from self._heading("The map at the end", pixels=13)
        yield replace(self._map(report.state), keeps=True)
        yield from self._text([TextRun(NOTICE, LIGHT.muted)], pixels=10)

    def _text(self, runs: list[TextRun], left: float = 0, pixels: int = 13) -> Iterator[_Block]:
        paragraph = Paragraph(runs, _font(pixels), self._width - left, hang=left)
        yield from _lines([(left, paragraph)])
        yield _Block(3)

    def _heading(
        self, text: str, *, pixels: int = 18, above: float = 18, keeps: bool = True
    ) -> Iterator[_Block]:
        yield _Block(above, keeps=True)
        for block in self._text([TextRun(text, LIGHT.text, _BOLD)], pixels=pixels):
            yield replace(block, keeps=keeps)

    def _row(self, cells: list[TextRun]) -> Iterator[_Block]:
        widths = [share * self._width for share in _COLUMN_SHARES]
        columns = zip(accumulate(widths, initial=0.0), widths, cells, strict=False)
        laid = [(left, Paragraph([cell], _font(13), width - 8)) for left, width, cell in columns]
        yield from (replace(block, keeps=True) for block in _lines(laid))
        yield self._rule(LIGHT.line, 0.6)

    def _rule(self, color: str, weight: float) -> _Block:
        def paint(painter: QPainter, at: QPointF) -> None:
            painter.fillRect(QRectF(0, at.y() + 3, self._width, weight), QColor(color))

        return _Block(weight + 6, paint)

    def _map(self, state: State) -> _Block:
        width, height = self._width, _MAP_HEIGHT

        def paint(painter: QPainter, at: QPointF) -> None:
            picture = self._draw(
                state, round(_MAP_SHARPNESS * width), round(_MAP_SHARPNESS * height)
            )
            painter.drawImage(QRectF(0, at.y() + 2, width, height), picture)

        return _Block(height + 10, paint)


def _lines(columns: Sequence[tuple[float, Paragraph]]) -> Iterator[_Block]:
    """Yields a block for each line of some side-by-side paragraphs, given with their left edges."""

    def paint(number: int, painter: QPainter, at: QPointF) -> None:
        for left, paragraph in columns:
            paragraph.draw_line(painter, at + QPointF(left, 0), number)

    count = max(paragraph.lines for _, paragraph in columns)
    for number in range(count):
        keeps = number < count - 1 and (count <= _LONGEST_UNBROKEN or number in (0, count - 2))
        yield _Block(columns[0][1].line_height, partial(paint, number), keeps)
