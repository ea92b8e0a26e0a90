"""Slow work, done in short steps while the window is idle."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer


class IdleWorker(QObject):
    """Runs a generator a step at a time, after a pause. New work takes the place of the old."""

    def __init__(self, parent: QObject, pause: int) -> None:
        super().__init__(parent)
        self._pause = pause
        self._work: Iterator[object] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._step)

    @property
    def done(self) -> bool:
        return self._work is None

    def begin(self, work: Iterator[object] | None) -> None:
        self._work = work
        if work:
            self._timer.start(self._pause)
        else:
            self._timer.stop()

    def finish(self) -> None:
        while self._work:
            self._step()

    def _step(self) -> None:
        # Taken first, so that work which raises is not tried again.
        work, self._work = self._work, None
        if work and next(work, self) is not self:
            self._work = work
            self._timer.start(0)
