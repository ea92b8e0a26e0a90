"""The editor's preview of a sheet's combat scores."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QWidget

from passado import catalog
from passado.model.sheet import Sheet
from passado.views import editor
from passado_gui.board.paint.icons import figure_pixmap
from passado_gui.widgets.basic import frame, label
from passado_gui.widgets.parts import as_widget, column, row, scroll_area, text


class Preview(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setFixedWidth(380)
        self._area = scroll_area()
        self.setLayout(inside := column(self._area))
        inside.setContentsMargins(14, 14, 8, 10)

    def show_sheet(self, sheet: Sheet | None, warnings: Sequence[str]) -> None:
        parts: list[QWidget | QLayout] = []
        if sheet is None:
            parts.append(text("What is understood shows here as you type.", "muted"))
        else:
            parts += [self._header(sheet), _scores(sheet)]
            if warnings:
                parts.append(label("Guessed, or left to you", "heading"))
                parts += [text(warning, "highlight", 12) for warning in warnings]
            parts += _section("Attacks", editor.attack_lines(sheet))
            parts += _section("Armor", editor.armor_lines(sheet))
            lists = (
                ("Skills", editor.skills_text(sheet.skills)),
                ("Traits", editor.traits_text(sheet.traits)),
            )
            parts += _section("Also", ((name, words) for name, words in lists if words))
        bar = self._area.verticalScrollBar()
        scrolled, inside = bar.value(), column(*parts, None, spacing=8)
        inside.setContentsMargins(0, 0, 6, 0)
        self._area.setWidget(as_widget(inside))
        bar.setValue(scrolled)

    def _header(self, sheet: Sheet) -> QLayout:
        name, token = sheet.name or "New fighter", QLabel()
        token.setPixmap(figure_pixmap(sheet, "Blue", 72, self.devicePixelRatio()))
        attributes = " · ".join(f"{key.upper()} {getattr(sheet, key)}" for key in editor.ATTRIBUTES)
        lines = (text(attributes, "", 12), text(editor.load_text(sheet), "muted", 12))
        header = row(token, column(text(name, "", 19, bold=True), *lines, spacing=1), spacing=12)
        header.setStretch(1, 1)
        return header


def _scores(sheet: Sheet) -> QLayout:
    names = {**editor.SCORES, "fp": catalog.edition(sheet.edition).words.fp}
    tiles = row(spacing=4)
    for key in ("hp", "fp", "move", "dodge", "parry", "block"):
        value = text(editor.score_text(sheet, key), "", 17, bold=True)
        value.setObjectName(f"shown:{key}")
        tile, name = frame("panel"), text(names[key], "muted", 11)
        tile.setStyleSheet("border-radius: 7px;")
        for each in (value, name):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        tile.setLayout(inside := column(value, name, spacing=0))
        inside.setContentsMargins(0, 6, 0, 6)
        tiles.addWidget(tile, 1)
    return tiles


def _section(title: str, lines: Iterable[tuple[str, str]]) -> list[QWidget | QLayout]:
    entries = [
        column(text(name, bold=True), text(detail, "muted", 12), spacing=0)
        for name, detail in lines
    ]
    return [label(title, "heading"), *entries] if entries else []
