import pytest
from PySide6.QtWidgets import QApplication

from gm import GM
from passado_gui.style import apply_theme
from passado_gui.theme import DARK, theme


@pytest.fixture
def gm(qtbot, qapp):
    if theme() is not DARK or not qapp.styleSheet():
        apply_theme(qapp, DARK)
    yield GM(qtbot)
    while popup := QApplication.activePopupWidget():
        popup.close()
