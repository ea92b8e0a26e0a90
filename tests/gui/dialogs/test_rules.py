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
