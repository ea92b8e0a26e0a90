"""Starting Qt, which would abort with a page of warnings if it found no screen to draw on."""

import os
import sys
from functools import cache

from passado.errors import PassadoError

_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_HEADLESS = "`passado --help` lists the commands that need none."
_X11_PACKAGES = "libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
_DRAWING_PACKAGES = "libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon0"


@cache
def start_qt() -> object:
    """Returns the QApplication, which the cache keeps alive, or fails with a one-line reason."""
    if sys.platform == "linux" and not any(map(os.environ.get, _SCREENS)):
        raise PassadoError(f"There is no display to open the window on; {_HEADLESS}")
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise PassadoError(
            f"Qt cannot be loaded: {error}.{_install_advice(_DRAWING_PACKAGES)}"
        ) from error

    warnings: list[str] = []

    def listen(kind: QtMsgType, context: object, message: str) -> None:
        warnings.append(message)
        if kind is QtMsgType.QtFatalMsg:
            from passado_gui.cli.output import print_error

            print_error(why_no_window(warnings))
            # Qt aborts as soon as this returns, and no exception gets through it.
            os._exit(1)

    before = qInstallMessageHandler(listen)
    application = QApplication.instance() or QApplication(["passado"])
    qInstallMessageHandler(before)
    for warning in warnings:
        print(warning, file=sys.stderr)
    return application


def why_no_window(warnings: list[str]) -> str:
    """Returns why Qt could not open a window, judged from its warnings.

    Qt's own advice is not passed on, since it blames xcb-cursor for any failure of X11.
    """
    said = " ".join(warnings).lower()
    if "could not connect to display" in said or "failed to create wl_display" in said:
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") or ""
        return f"The display “{display}” does not answer; {_HEADLESS}"
    if "xcb" in said and "even though it was found" in said:
        return (
            f"Qt lacks a system library that it needs for a window.{_install_advice(_X11_PACKAGES)}"
        )
    return f"Qt cannot open a window: {warnings[0]}"


def _install_advice(packages: str) -> str:
    return f" On Debian or Ubuntu, install {packages}." if sys.platform == "linux" else ""
