"""Times each input until the whole window is updated and the step is saved to a real file."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from statistics import mean, median

from measuring import Act, Row, idle, until_painted
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scenes import (
    LARGE,
    MAGIC,
    SMALL,
    Scene,
    answer_questions,
    opponent,
    restore_actor,
    saved,
    sidestep,
)

from passado import EndTurn
from passado_gui.app.window import Window

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
TURNS = 12
PAUSE = 0.3
"""The seconds between inputs, as for a very quick GM."""
PLAY_ZOOM = 0.8


class TimedWindow:
    """A window that is played by mouse and keys, with the times kept by kind of input."""

    def __init__(self, window: Window) -> None:
        self.window, self.board, self.controller = (
            window,
            window.fight_screen.board,
            window.controller,
        )
        self.times: dict[str, list[float]] = defaultdict(list)
        self.stalls: dict[str, list[float]] = defaultdict(list)
        window.resize(1280, 720)
        window.show()
        self.board.zoom(PLAY_ZOOM / self.board.magnification)
        actor = self.controller.state.actor
        assert actor
        self.board.ensure_visible(actor.hex)
        idle(1)

    @property
    def typical(self) -> float:
        """Returns the mean, over the kinds of input, of each one's median."""
        return mean(map(median, self.times.values()))

    def play_turn(self) -> None:
        controller, viewport = self.controller, self.board.viewport()
        self.window.activateWindow()
        restore_actor(controller.fight)
        controller.changed.emit(False)
        idle(0.05)
        actor = controller.state.actor
        assert actor
        if aside := sidestep(controller.state, actor):
            start, goal = self.board.point_of(actor.hex), self.board.point_of(aside)
            QTest.mousePress(viewport, LEFT, PLAIN, start)
            QTest.mouseMove(viewport, start + QPoint(15, 15))
            QTest.mouseMove(viewport, goal)
            self.stalls["Threats to a dragged figure"].append(idle(PAUSE))
            self._input("Move", partial(QTest.mouseRelease, viewport, LEFT, PLAIN, goal))
        foe = self.board.point_of(opponent(controller.state, actor).hex)
        click = partial(QTest.mouseClick, viewport, LEFT, PLAIN, foe)
        self._input("Open an attack card", click, "Advice on aim", steps=False)
        self._input("Roll the attack", partial(_press, Qt.Key.Key_Return))
        while controller.question:
            self._input("Roll the defense", partial(_press, Qt.Key.Key_Return))
        self._input("Undo", partial(_press, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier))
        controller.redo()
        idle(0.05)
        self._input("End the turn", partial(_press, Qt.Key.Key_Space), "A suggested turn")
        answer_questions(controller.fight)

    def _input(self, kind: str, act: Act, then: str = "Other", *, steps: bool = True) -> None:
        fight = self.controller.fight
        head = fight.history.head
        self.times[kind].append(until_painted(act))
        taken = fight.history.head != head if steps else self.controller.card
        assert taken and fight.path and not fight.save_error, f"{kind} did not take."
        self.stalls[then].append(idle(PAUSE))


def _press(key: Qt.Key, modifier: Qt.KeyboardModifier = PLAIN) -> None:
    QTest.keyClick(QApplication.focusWidget(), key, modifier)


def _timed_window(scene: Scene, steps: int = 0) -> TimedWindow:
    window = Window()
    window.files.open(saved(scene, steps))
    fight = window.controller.fight
    # Skip to the start of a round, so that the same figures act in short and long fights.
    while fight.state.actor and fight.state.actor.id != fight.state.order[0]:
        fight.do(EndTurn())
        answer_questions(fight)
    window.controller.changed.emit(False)
    return TimedWindow(window)


def measure() -> Iterator[Row]:
    small, large, late, magic = windows = (
        _timed_window(SMALL),
        _timed_window(LARGE),
        _timed_window(LARGE, 10_000),
        _timed_window(MAGIC),
    )
    # They take turns, so that a machine whose speed drifts is fair to each.
    for _ in range(TURNS):
        for each in windows:
            each.play_turn()
    yield Row("Input to updated window", large.typical, small.typical, 2)
    yield Row("The same after 10,000 steps", late.typical, large.typical, 1.2)
    yield Row("Magic: input to updated window", magic.typical, small.typical, 2)
    for kind, times in large.times.items():
        yield Row(f"Input: {kind.lower()}", median(times), median(small.times[kind]))
    slowest = (max(map(max, each.times.values())) for each in (late, small))
    yield Row("Slowest input, after 10,000 steps", *slowest)
    for work, stalls in sorted(large.stalls.items()):
        yield Row(f"Longest idle slice: {work.lower()}", max(stalls), max(small.stalls[work]))
    yield Row("Magic: longest idle slice", max(map(max, magic.stalls.values())))
    for each in windows:
        each.window.close()
