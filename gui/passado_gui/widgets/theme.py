"""The colors of the light and dark themes."""

from dataclasses import dataclass

from PySide6.QtGui import QColor

FONT_FAMILIES = ["Inter", "Segoe UI", "SF Pro Text", "Helvetica Neue", "Noto Sans", "DejaVu Sans"]

_SIDE_COLORS = ("#3d8bde", "#d4573b", "#3f9e63", "#9163cb", "#c9962b", "#7b8594")


@dataclass(frozen=True)
class Theme:
    name: str
    backdrop: str
    panel: str
    raised: str
    hover: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str
    """The fill of the main button."""
    on_accent: str
    highlight: str
    """The accent, as text or an outline."""
    highlight_fill: str
    good: str
    info: str
    bad: str
    effort: str

    def health(self, hp: int, full: int) -> str:
        """Returns the color of an HP bar."""
        return self.good if 2 * hp > full else self.accent if 3 * hp >= full else self.bad


DARK = Theme(
    name="dark",
    backdrop="#14171c",
    panel="#1c2027",
    raised="#272c35",
    hover="#323945",
    line="#3a4250",
    text="#ecebe7",
    muted="#9aa3b2",
    faint="#697282",
    accent="#f1b74a",
    on_accent="#1c1a14",
    highlight="#f1b74a",
    highlight_fill="#3a3221",
    good="#57b881",
    info="#5aa2ec",
    bad="#ea8468",
    effort="#b18ae6",
)
LIGHT = Theme(
    name="light",
    backdrop="#dedad1",
    panel="#f4f2ed",
    raised="#ffffff",
    hover="#e9e5dc",
    line="#cdc7ba",
    text="#22262d",
    muted="#5b6471",
    faint="#8e949e",
    accent="#eeb03a",
    on_accent="#1c1a14",
    highlight="#96620a",
    highlight_fill="#fbeccb",
    good="#25824f",
    info="#2569b5",
    bad="#bb4425",
    effort="#7444b5",
)

_current = DARK


def theme() -> Theme:
    """Returns the theme in use. Read it when painting, since the GM can change it at any time."""
    return _current


def set_theme(new: Theme) -> None:
    global _current
    _current = new


def side_color(side: str) -> QColor:
    # Loaded late, so that the first screen starts without the model.
    from passado.model.figure import SIDES

    return QColor(_SIDE_COLORS[SIDES.index(side) if side in SIDES else -1])
