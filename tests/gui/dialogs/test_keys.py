"""The guide and the list of keys."""

from PySide6.QtWidgets import QLabel


def test_f1_gives_a_guide_and_the_keys(gm):
    shown = {label.text() for label in gm.key("F1").window.dialog.findChildren(QLabel)}
    assert {"3  Attack", "Space", "End the turn", "F9"} <= shown
