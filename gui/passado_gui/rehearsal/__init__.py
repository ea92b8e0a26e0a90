"""The dialog and charts of a rehearsal."""

from passado_gui.rehearsal.dialog import RehearsalDialog

__all__ = ["RehearsalDialog"]
