import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from passado import Fight
from passado.examples import example
from passado.rehearsal import RehearsalReport, Run
from passado_gui.rehearsal import RehearsalDialog


def dialog_for(gm, fight, opened):
    window = gm.open(fight).window
    dialog = window.rehearsal = RehearsalDialog(window, window.controller, opened.append)
    dialog.show()
    return dialog


def click(button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def test_a_rule_is_compared_and_a_run_is_opened(gm, qtbot):
    fight, opened = example("two-shields"), []
    dialog = dialog_for(gm, fight, opened)
    dialog.runs.setValue(3)
    dialog.rule.setCurrentIndex(dialog.rule.findData("shield-as-cover"))
    click(dialog.go)
    assert (dialog.go.text(), dialog.isModal()) == ("Cancel", False)
    qtbot.waitUntil(lambda: not dialog.running, timeout=120_000)
    assert "3 runs each way" in dialog.status.text()
    assert [[name for _, name, _ in card.fates.rows] for card in dialog.cards] == [
        ["Alphond", "Brant"]
    ] * 2
    assert "luck" in dialog.difference.text()
    dialog.grab()
    QTest.keyClick(dialog.which, Qt.Key.Key_Down)
    QTest.keyClick(dialog.run_list, Qt.Key.Key_Down)
    click(dialog.opener)
    qtbot.waitUntil(lambda: bool(opened), timeout=60_000)
    (run,) = opened
    (winner,) = (figure for figure in run.state.figures.values() if not figure.out)
    assert dialog.run_list.currentIndex().data().startswith(f"2 · {winner.side}")
    assert "shield-as-cover" in run.state.rules.options
    assert gm.window.controller.fight is fight


def test_closing_cancels_it(gm):
    dialog = dialog_for(gm, example("two-shields"), [])
    click(dialog.go)
    dialog.close()
    assert (dialog.running, dialog.go.text()) == (False, "Rehearse")


def test_it_can_go_behind_comes_back_by_its_key_and_closes_with_the_window(gm):
    dialog = gm.open(example("two-shields")).key("Ctrl+Shift+R").window.rehearsal
    # A window manager keeps a dialog, or a window with an owner, on top.
    assert (dialog.windowType(), dialog.parent()) == (Qt.WindowType.Window, None)
    dialog.showMinimized()
    gm.focus_window()
    gm.key("Ctrl+Shift+R")
    assert QTest.qWaitForWindowActive(dialog) and not dialog.isMinimized()
    gm.window.close()
    assert not dialog.isVisible()


def test_an_empty_map_is_explained(gm):
    dialog = dialog_for(gm, Fight.new(), [])
    click(dialog.go)
    assert "two sides" in dialog.status.text()


@pytest.mark.parametrize(
    ("lengths", "words", "brief"),
    [
        ([21], "The run lasts 21 rounds.", "21 in the one run"),
        ([1, 1], "Every run lasts 1 round.", "1 in every run"),
        (
            [2, 4],
            "It lasts 3 rounds as a rule: 3.0 on average, and from 2 to 4.",
            "median 3, mean 3.0 ± 1.4",
        ),
    ],
)
def test_a_spread_of_lengths_is_given_only_if_there_is_one(lengths, words, brief):
    report = RehearsalReport(Fight.new().state, 1, [Run(1, None, n, (), (), ()) for n in lengths])
    assert (report.length_in_words, report.length_in_brief) == (words, brief)
