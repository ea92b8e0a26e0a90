import pytest
from PySide6.QtWidgets import QApplication

from gm import GM
from passado_gui.widgets.style import apply_theme
from passado_gui.widgets.theme import DARK, theme


@pytest.fixture
def gm(qtbot, qapp, data_folder):
    if theme() is not DARK or not qapp.styleSheet():
        apply_theme(qapp, DARK)
    yield GM(qtbot)
    while popup := QApplication.activePopupWidget():
        popup.close()
    # The window tells the GM of a fault and goes on, so a test would not otherwise notice one.
    faults = data_folder / "faults.log"
    assert not faults.exists(), faults.read_text()
