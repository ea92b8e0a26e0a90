"""A new fight has the last one's rules."""

import pytest

from gm import GM
from passado.catalog import DEFAULT_PRESET, RULES


def test_changed_rules_and_their_settings_outlast_a_restart(gm, qtbot):
    gm.key("Ctrl+N", "Ctrl+,").press("preset:Roleplayer")
    switches = gm.window.dialog.switches
    setting = next(s.id for key in gm.state.rules.options for s in RULES[key].settings)
    switches[setting].click()
    rules = gm.state.rules
    assert (rules.edition, setting in rules.settings) == (3, True)
    gm.press("close-rules").focus_window()
    gm.window.close()
    gm.settle()
    again = GM(qtbot).key("Ctrl+N")
    assert again.state.rules == rules
    assert "as in the last fight" in again.told[-1]


def test_the_last_fight_may_be_one_that_was_only_opened(gm):
    gm.window.files.open_example("two-shields")
    rules = gm.state.rules
    assert rules.name != DEFAULT_PRESET
    assert gm.key("Ctrl+N").state.rules == rules and not gm.state.figures


@pytest.mark.parametrize("stored", ["{", '{"rules": {"options": ["no-such-rule"]}}'])
def test_rules_that_cannot_be_read_give_the_default(gm, data_folder, stored):
    data_folder.mkdir(exist_ok=True)
    (data_folder / "last-used.json").write_text(stored)
    assert gm.key("Ctrl+N").state.rules.name == DEFAULT_PRESET
