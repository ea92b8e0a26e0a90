"""Every optional rule, used by clicks. The numbers are the articles' own."""

from arena import SOUTH, Arena, duel, fighter
from passado import Hex
from passado.catalog import RULES

SWORD = fighter("Broadsword", skill=16, st=13)
"""Parry 11; swings for 2d."""
FOE = fighter("Broadsword", skill=12, hp=30)
"""Parry 9 and Dodge 8."""
PARRY = "Parry with broadsword"


def test_every_rule_has_a_test_here():
    assert [rule for rule in RULES if f"test_{rule.replace('-', '_')}" not in globals()] == []


def test_shield_as_cover(gm):
    gm.open(duel(SWORD, fighter("Broadsword", "Medium Shield", skill=12))).key("Ctrl+,")
    gm.press(gm.window.dialog.switches["shield-as-cover"]).press("close-rules").focus_window()
    assert "Shield as cover on" in gm.story
    gm.click("bob")
    assert (gm.beside("Behind a shield"), gm.beside("Roll")) == ("−2", "14")
    assert gm.type(10).defenses["Block"] == 9


def test_dodge_and_drop(gm):
    gm.open(duel(SWORD, FOE, "dodge-and-drop", edition=3)).click("bob").type(10)
    standing = gm.defenses["Dodge"]
    gm.press("dodge-and-drop")
    assert gm.defenses["Dodge"] == standing + 3
    gm.press("option:dodge").type(6)
    assert gm["bob"].posture == "prone"


def test_dodge_and_drop_against_a_shot(gm):
    gm.open(duel(fighter("Crossbow", skill=14), FOE, "dodge-and-drop", yards=5))
    gm.click("bob").type(10).press("dodge-and-drop")
    assert gm.defenses == {"Dodge": 11}
    assert gm.type(11)["bob"].posture == "prone"


def test_dive_for_cover(gm):
    gm.open(duel(SWORD, FOE, "dive-for-cover", yards=6)).press(gm.table.tools.buttons["area"])
    gm.click((0, -4))
    assert gm.defenses == {"Dive for cover": 8}
    gm.click((1, -7)).type(8)
    assert (gm["bob"].hex, gm["bob"].posture, gm["bob"].hp) == (Hex(1, -7), "prone", 30)


def test_single_defense_bonus(gm):
    gm.open(duel(SWORD, FOE, "single-defense-bonus"))
    gm.press("maneuver:all-out-defense", "One defense").key("Space").click("ann").type(10)
    assert (gm.defenses["Dodge"], gm.defenses[PARRY]) == (10, 13)


def test_trained_feint(gm):
    castell, domax = (fighter("Broadsword", skill=15, dx=dx) for dx in (13, 16))
    gm.open(duel(castell, domax, "trained-feint")).press("maneuver:feint").click("bob")
    assert gm.beside("Roll") == "17"
    assert gm.type(10).beside("Needs") == "15"
    assert "−2 to defend" in gm.type(10).story


def test_sweeping_counter_parry(gm):
    arena = Arena("sweeping-counter-parry").add("Ann", fighter("Rapier", skill=18), (0, 0))
    arena.add("Bob", FOE, (0, -1), SOUTH, "Red").add("Cy", FOE, (1, -1), SOUTH, "Red")
    gm.open(arena.start()).press("maneuver:all-out-defense", "Sweep")
    assert "Sweep at 16" in gm.dock
    assert "Sweep at 18" in gm.press("sweep:cy").dock
    gm.key("Space").click("ann").type(10).type(10)
    assert gm["bob"].conditions == ["unready"]


def test_concentrated_defense(gm):
    parry_8 = fighter("Broadsword", skill=10)
    gm.open(duel(SWORD, parry_8, "concentrated-defense")).inspect("bob").slide("head", 5)
    assert gm.widget("guard:head").value() == 4
    assert "cannot fall below 4" in gm.table.dock.guard.message.text()
    gm.slide("vitals", 6).press("keep-guard")
    assert gm.widget("guard:head").value() == 0
    assert gm["bob"].sheet.habits
    gm.click("bob")
    assert any("believes that Bob is guarding the vitals" in words for words in gm.dock)
    assert "if Bob uses Parry with broadsword, at 7" in gm.dock
    assert gm.type(10).defenses[PARRY] == 5


def test_cinematic_duel(gm):
    gm.open(duel(SWORD, FOE, "cinematic-duel")).override("ann", "Duel with", "Bob")
    assert gm.key("Return").beside("Needs") == "13"
    assert gm.type(10).type(10).type(10).type(4)["bob"].hp == 24


def test_murps_all_out_attack(gm):
    gm.open(duel(SWORD, FOE, "murps-all-out-attack")).press("maneuver:all-out-attack", "Double")
    gm.drag("ann", (1, -1)).click("bob").type(17).key("Return")
    assert gm.beside("Roll") == "16"
    gm.type(17).key("Space").click("ann").type(10)
    assert gm.asking == "damage"


def test_murps_all_out_defense(gm):
    gm.open(duel(SWORD, FOE, "murps-all-out-defense", yards=4))
    gm.press("maneuver:all-out-defense", "+2 Parry").drag("ann", (0, -3)).key("Space")
    assert gm.click("ann").type(10).defenses[PARRY] == 13


def test_murps_move_and_attack(gm):
    gm.open(duel(SWORD, FOE, "murps-move-and-attack", yards=5)).drag("ann", (0, -4)).click("bob")
    assert gm.beside("Roll") == "9"
    gm.type(12).key("Space").click("ann").type(10)
    assert gm.defenses[f"{PARRY} + retreat"] == 12


def test_murps_wait(gm):
    gm.open(duel(SWORD, FOE, "murps-wait", yards=4)).press("maneuver:wait").press("option:hexes")
    gm.click((0, -3)).key("Return").press("option:move").key("Space").drag("bob", (0, -1))
    assert (gm.state.actor.id, gm["bob"].hex) == ("ann", Hex(0, -3))
    gm.drag("ann", (2, -1)).key("Space")
    assert (gm.state.actor.id, gm["bob"].hex) == ("bob", Hex(0, -1))


def test_a_wait_in_the_gms_words_is_fired_by_hand(gm):
    gm.open(duel(SWORD, FOE)).press("maneuver:wait").press("option:words").type("the bell rings")
    gm.key("Return", "Space").inspect("ann").press("trigger-wait")
    assert gm.state.actor.id == "ann"
    assert "when the bell rings" in gm.story


def test_deceptive_attack(gm):
    gm.open(duel(SWORD, FOE, "deceptive-attack")).click("bob").press("deceptive-attack")
    assert gm.beside("Roll") == "12"
    assert gm.type(10).defenses[PARRY] == 7


def test_dual_weapon_attack(gm):
    two = fighter("Broadsword", "Medium Shield", skill=16)
    gm.open(duel(two, FOE, "dual-weapon-attack")).click("bob")
    assert gm.widget("dual-weapon-attack").accessibleName() == "Both weapons: off"
    assert gm.press("dual-weapon-attack", "At this foe").beside("Roll") == "12"
    assert gm.type(10).defenses["Dodge"] == 7
    gm.type(6).key("Return")
    assert (gm.beside("Two weapons"), gm.widget("weapon").text()[:13]) == ("−4", "Medium Shield")


def test_rapid_strike(gm):
    gm.open(duel(SWORD, FOE, "rapid-strike")).click("bob").press("rapid-strike")
    assert gm.beside("Roll") == "10"
    assert gm.type(12).key("Return").beside("Roll") == "10"
    assert gm.type(12).widget("main").accessibleName() == "End turn"


def test_stop_thrust(gm):
    gm.open(duel(fighter("Smallsword", skill=14, st=13), FOE, "stop-thrust", yards=5))
    gm.key("W", "Return").press("stop-thrust").key("Return", "Space")
    gm.press("maneuver:move").drag("bob", (0, -1)).click("bob")
    # Thrust 1d, +1 for the smallsword, and +2 for a Move of 5.
    assert "1d+3 imp" in gm.widget("weapon").text()


def test_acrobatic_dodge(gm):
    gm.open(duel(SWORD, fighter(skills={"Acrobatics": 12}), "acrobatic-dodge"))
    gm.click("bob").type(10).press("acrobatic-dodge").key("Return")
    assert gm.beside("Needs") == "12"
    assert gm.type(10).beside("Needs") == "10"


def test_sacrificial_dodge(gm):
    arena = Arena("sacrificial-dodge").add("Ann", SWORD, (0, 0))
    arena.add("Bob", FOE, (0, -1), SOUTH, "Red").add("Cy", FOE, (1, -2), SOUTH, "Red")
    gm.open(arena.start()).click("bob").type(10).press("option:sacrificial-dodge:cy").type(8).type(
        4
    )
    assert (gm["bob"].hp, gm["cy"].hp, gm["cy"].hex) == (30, 24, Hex(1, -1))


def test_dash(gm):
    gm.open(duel(SWORD, FOE, "dash", yards=9)).drag("ann", (0, -8))
    assert (gm.asking, gm["ann"].fp) == ("farther", 10)
    gm.press("option:dash")
    assert (gm["ann"].hex, gm["ann"].fp) == (Hex(0, -8), 9)


def test_feverish_defense(gm):
    gm.open(duel(SWORD, FOE, "feverish-defense")).click("bob").type(10).press("feverish-defense")
    assert gm.defenses[PARRY] == 11
    assert gm.type(11)["bob"].fp == 9


def test_flurry_of_blows(gm):
    gm.open(duel(SWORD, FOE, "rapid-strike", "flurry-of-blows", "mighty-blows")).click("bob")
    assert gm.press("rapid-strike").press("flurry-of-blows").beside("Roll") == "13"
    assert not gm.widget("mighty-blows").isEnabled()
    assert gm.type(14)["ann"].fp == 9


def test_mighty_blows(gm):
    gm.open(duel(SWORD, FOE, "mighty-blows")).click("bob").press("mighty-blows")
    gm.type(10).type(12)
    assert "2d+2" in gm.dock and "Type the total, with the adds (4 to 14)" in gm.dock
    assert gm["ann"].fp == 9


def test_rapid_recovery(gm):
    gm.open(duel(fighter("Great Axe", st=12), FOE, "rapid-recovery", yards=2)).click("bob").type(15)
    assert gm["ann"].conditions == ["unready"]
    gm.press("rapid-recovery")
    assert (gm["ann"].conditions, gm["ann"].fp) == ([], 9)


def test_bleeding(gm):
    gm.open(duel(SWORD, FOE, "bleeding")).click("bob").type(10).type(15).type(4)
    assert "bleeding" in gm["bob"].conditions
