"""Small widgets styled by the theme, which never read a user's text as markup."""

import re
from html import escape
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

LabelRole = Literal["", "title", "heading", "muted", "faint", "good", "info", "bad", "highlight"]
ButtonRole = Literal[
    "",
    "main",
    "main-quiet",
    "default",
    "pill",
    "tile",
    "option",
    "segment",
    "swatch",
    "link",
    "fold",
    "deadline",
]
FrameRole = Literal["panel", "card", "rail", "segments"]

_LONG_TIP = 60
_BEFORE_UNIT = re.compile(r"(?<=\d) (?=(?:[HF]P|ST|hex(?:es)?|(?:yard|second|minute|point)s?)\b)")


def label(text: str = "", role: LabelRole = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


def button(text: str, role: ButtonRole = "") -> QPushButton:
    widget = QPushButton(no_mnemonic(text))
    widget.setProperty("role", role)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    return widget


def frame(role: FrameRole) -> QFrame:
    widget = QFrame()
    widget.setProperty("role", role)
    return widget


def set_role(widget: QWidget, role: LabelRole | ButtonRole | FrameRole) -> None:
    """Changes the look of a widget that may be on show already."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def with_no_break_spaces(text: str) -> str:
    """Returns text with a no-break space between each number and its unit."""
    return _BEFORE_UNIT.sub("\N{NO-BREAK SPACE}", text)


def no_mnemonic(text: str) -> str:
    """Returns text escaped for a button or a menu, which would take "&" to mark a shortcut."""
    return text.replace("&", "&&")


def plain_tip(text: str) -> str:
    """Returns text escaped for a tooltip, which would take "<b>" for markup."""
    if not text:
        return ""
    long = any(len(line) > _LONG_TIP for line in text.splitlines())
    return f'<p style="white-space: {"pre-wrap" if long else "pre"}">{escape(text)}</p>'
