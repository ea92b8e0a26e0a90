"""The rules dialog and its presets."""

from passado.storage.presets import own_presets


def test_the_gm_keeps_a_preset_and_uses_it_in_another_fight(gm):
    gm.key("Ctrl+N", "Ctrl+,").press("preset:Third edition")
    gm.press(gm.window.dialog.switches["trained-feint"])
    gm.window.dialog.name.setText("Tuesdays")
    gm.press("keep-preset").press("close-rules").focus_window()
    gm.key("Ctrl+N", "Ctrl+,").press("preset:Tuesdays")
    assert gm.state.rules == own_presets()["Tuesdays"]
    assert (gm.state.rules.edition, "trained-feint" in gm.state.rules.options) == (3, True)


def test_a_preset_is_not_saved_over_another_of_its_name(gm):
    gm.key("Ctrl+N", "Ctrl+,").press("preset:Third edition")
    dialog = gm.window.dialog
    dialog.name.setText("Tuesdays")
    gm.press("keep-preset").press("preset:Fourth edition")
    dialog.name.setText("tuesdays")
    gm.press("keep-preset")
    assert "already have a preset called Tuesdays" in dialog.message.text()
    assert [(name, rules.edition) for name, rules in own_presets().items()] == [("Tuesdays", 3)]
