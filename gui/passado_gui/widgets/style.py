"""Applies a theme to the whole application. A widget picks its look with a `role` property."""

from dataclasses import asdict
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

import passado_assets
from passado_gui.widgets.theme import FONT_FAMILIES, Theme, set_theme

_CONTROLS = Path(passado_assets.__file__).parent / "controls"


def apply_theme(app: QApplication, theme: Theme) -> None:
    """Styles the application. It can be called again at any time, and repaints every widget."""
    set_theme(theme)
    app.setStyle("Fusion")
    app.setFont(text_font())
    app.setPalette(_palette(theme))
    app.setStyleSheet(_style_sheet(theme))


def text_font(pixels: int = 13, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    # A copy shares the typeface that Qt has already looked up.
    return QFont(_font(pixels, weight))


@cache
def _font(pixels: int, weight: QFont.Weight) -> QFont:
    font = QFont()
    font.setFamilies(FONT_FAMILIES)
    font.setPixelSize(pixels)
    font.setWeight(weight)
    return font


def _is_dark(theme: Theme) -> bool:
    return QColor(theme.panel).lightnessF() < 0.5


def _field_color(theme: Theme) -> str:
    """Returns the background color of text fields."""
    return theme.backdrop if _is_dark(theme) else theme.raised


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    colors = {
        **dict.fromkeys(texts, theme.text),
        role.Base: _field_color(theme),
        role.AlternateBase: theme.panel,
        role.ToolTipBase: theme.raised,
        role.PlaceholderText: theme.faint,
        role.Highlight: theme.accent,
        role.Accent: theme.accent,
        role.HighlightedText: theme.on_accent,
        role.Link: theme.info,
        role.LinkVisited: theme.info,
    }
    palette = QPalette(QColor(theme.raised), QColor(theme.panel))
    for part, color in colors.items():
        palette.setColor(part, QColor(color))
    for part in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(theme.faint))
    return palette


def _style_sheet(theme: Theme) -> str:
    dark = _is_dark(theme)
    return Template((_CONTROLS / "style.qss").read_text(encoding="utf-8")).substitute(
        asdict(theme),
        folder=_CONTROLS.as_posix(),
        well=_field_color(theme),
        # White on off-white needs an outline to read as a button.
        edge="transparent" if dark else theme.line,
        dimmed=QColor(theme.panel).lighter(112 if dark else 97).name(),
        accent_hover=QColor(theme.accent).lighter(112).name(),
        accent_pressed=QColor(theme.accent).darker(112).name(),
    )
