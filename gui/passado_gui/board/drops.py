"""The part of the board that takes fighters from the roster, and files."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent

from passado_gui.board import grid
from passado_gui.board.camera import Camera
from passado_gui.board.host import STOCK_MIME, BoardHost
from passado_gui.board.overlays import marks
from passado_gui.board.scene import BoardScene


class DropTarget(Camera):
    """A map view that accepts fighters dragged from the roster, and files."""

    def __init__(self, host: BoardHost) -> None:
        super().__init__()
        self._host = host
        self._scene = BoardScene(self)
        self._read_only = False
        self.setScene(self._scene)
        self.zoomed.connect(self._scene.plates.set_zoom)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if self._accept(event):
            self._scene.spot.draw(marks.spot(grid.hex_at(self.scene_point(event.position()))))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._scene.spot.draw(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._scene.spot.draw(None)
        if not self._accept(event):
            return
        at, data = grid.hex_at(self.scene_point(event.position())), event.mimeData()
        if data.hasFormat(STOCK_MIME):
            self._host.drop_stock(bytes(data.data(STOCK_MIME).data()).decode(errors="replace"), at)
        else:
            # Take the focus, so that the next key does not go to the file manager.
            self.window().activateWindow()
            self._host.drop_files(_files(data), at)

    def _accept(self, event: QDropEvent) -> bool:
        data = event.mimeData()
        wanted = not self._read_only and (data.hasFormat(STOCK_MIME) or bool(_files(data)))
        # Always copy: after a move, a file manager would delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(wanted)
        return wanted


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
