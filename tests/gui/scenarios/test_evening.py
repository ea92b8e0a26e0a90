"""From the end of one fight to the start of the next, in the window."""

from ended import ended


def test_the_party_is_tended_rests_walks_on_and_fights_again_with_no_override(gm):
    gm.open(ended(hp=4, fp=2).fight)
    before = len(gm.fight.log)
    gm.press("treat:ann", "Bandage")
    gm.press("rest", "Until all FP are back")
    assert (gm["ann"].hp, gm["ann"].fp) == (5, gm["ann"].sheet.fp)
    gm.drag("ann", (0, -2))
    gm.key("Return")
    assert (gm["ann"].hex, gm.state.phase, gm.state.fight_seconds) == ((0, -2), "fighting", 1)
    assert "gm" not in {note.kind for note in gm.fight.log[before:]}
