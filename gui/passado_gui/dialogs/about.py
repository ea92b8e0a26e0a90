"""The About box."""

from importlib.metadata import version

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QWidget

from passado_gui.widgets.basic import label
from passado_gui.widgets.parts import column, text

NOTICE = (
    "GURPS is a trademark of Steve Jackson Games. Passado is a free, unofficial aid: it is not "
    "endorsed by Steve Jackson Games, and it does not replace the books. Anyone who distributes "
    "it should read their online policy."
)


def plain_dialog(parent: QWidget, title: str, *parts: QWidget | QLayout) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.close)
    dialog.setLayout(layout := column(*parts, buttons, spacing=12))
    layout.setContentsMargins(22, 18, 22, 16)
    return dialog


def about_dialog(parent: QWidget) -> QDialog:
    dialog = plain_dialog(
        parent,
        "About Passado",
        label(f"Passado {version('passado')}", "title"),
        text("A battle map for GURPS-compatible combat. Its code is under the MIT license."),
        text(NOTICE, "muted"),
        text("The optional rules credit their articles under Fight › Rules.", "muted"),
    )
    dialog.setFixedWidth(460)
    return dialog
