import pytest
from icepool import d6

THREE_DICE = 3 @ d6


def made(score):
    return float(THREE_DICE.probability("<=", min(max(score, 4), 16)))


def swordsman(shell, name, skill):
    return shell.sheet(
        name,
        f"ST 12; DX 12; IQ 10; HT 12.\nSkills: Shield-14; Broadsword-{skill}.\n"
        "Traits: Combat Reflexes.\nEquipment: Broadsword; Leather Armor; Medium Shield.",
    )


@pytest.fixture
def pair(shell):
    return swordsman(shell, "Alphond", 15), swordsman(shell, "Brant", 18)


@pytest.mark.parametrize(
    ("options", "attack", "parry", "lands"),
    [
        ("", 15, 15, 0.0883),
        ("--retreat", 15, 18, 0.0631),
        ("--rule shield-as-cover", 12, 12, 0.2058),
        ("--retreat --rule shield-as-cover", 12, 15, 0.0520),
    ],
)
def test_alphond_against_brant_in_third_edition(shell, pair, options, attack, parry, lands):
    odds = shell.json("odds", *pair, "--edition", "3", *options.split())
    assert (odds["attack"], odds["defenses"]["parry"]) == (attack, parry)
    assert odds["lands"] == pytest.approx(lands, abs=0.00005)


# Parry 18/2 + 3, Block 14/2 + 3 and Dodge 6 + 3, with 28 lb carried; +1 Combat Reflexes, +2 shield.
@pytest.mark.parametrize(
    ("options", "dodge", "parry", "block"),
    [
        ("", 12, 15, 13),
        ("--retreat", 15, 16, 14),
        ("--from left", 10, None, 11),
        ("--from RIGHT", 8, 11, None),
        ("--from back --retreat", None, None, None),
    ],
)
def test_the_best_allowed_defense_answers(shell, pair, options, dodge, parry, block):
    odds = shell.json("odds", *pair, *options.split())
    assert odds["defenses"] == {"dodge": dodge, "parry": parry, "block": block}
    stopped = made(max(dodge, parry or 0, block or 0)) if dodge else 0
    critical = made(5)
    assert odds["lands"] == pytest.approx(critical + (made(15) - critical) * (1 - stopped))
    assert odds["lands"] + odds["defended"] + odds["misses"] == pytest.approx(1)


def test_people_see_the_working(shell, pair):
    text = shell.text("odds", *pair, "--from", "right")
    assert "Parry 13 − 2 from the side = 11" in text
    assert "not allowed" in text


@pytest.mark.parametrize("options", ["", "--range 2", "--range 3", "--range 3 --from left"])
def test_a_polearm_is_held_at_the_reach_that_is_asked_for(shell, pair, options):
    guard = shell.sheet("Guard", "ST 13; DX 11\nSkills: Polearm-13\nEquipment: Halberd")
    assert shell.json("odds", guard, pair[1], *options.split())["attack"] == 13


def test_bare_hands_close_in(shell, pair):
    assert shell.json("odds", shell.sheet("Boy", "ST 9; DX 11"), pair[1])["attack"] == 11


@pytest.mark.parametrize("yards", ["2", "0", "-1", "1000000000"])
def test_a_range_out_of_reach_is_refused(shell, pair, yards):
    error = shell.error("odds", *pair, "--range", yards)
    assert f"Alphond.txt: Alphond’s broadsword strikes at 1 yard, not at {yards}." in error


def test_a_missile_takes_its_range(shell, pair):
    archer = shell.sheet("Archer", "ST 11; DX 12\nSkills: Bow-14\nEquipment: Longbow")
    near, far = (shell.json("odds", archer, pair[1], *way) for way in ((), ("--range", "100")))
    assert (near["attack"], far["attack"], far["defenses"]["parry"]) == (14 - 4, 14 - 10, None)
    assert "beyond the range of 220 yards" in shell.error("odds", archer, pair[1], "--range", "221")


def test_in_third_edition_armor_alone_meets_a_blow_from_behind(shell, pair):
    odds = shell.json("odds", *pair, "--edition", "3", "--from", "back")
    assert (set(odds["defenses"].values()), odds["passive"]) == ({None}, 2)


def test_nobody_drops_to_the_ground_unasked(shell, pair):
    plain = shell.json("odds", *pair, "--edition", "3")
    assert shell.json("odds", *pair, "--edition", "3", "--rule", "dodge-and-drop") == plain


def armed(shell, name, skill, weapon):
    return shell.sheet(name, f"ST 14; DX 10; IQ 10; HT 10.\nSkills: {skill}.\nEquipment: {weapon}.")


@pytest.mark.parametrize(("edition", "sixths"), [("4", 4), ("3", 2)])
def test_a_parry_that_may_break_the_weapon_is_made_and_its_risk_told(shell, edition, sixths):
    # A great axe of 8 lb is five times the weight of a smallsword.
    ogre = armed(shell, "Ogre", "Two-Handed Axe/Mace-14", "Great Axe")
    words = "odds", ogre, armed(shell, "Fen", "Smallsword-16", "Smallsword"), "--edition", edition
    odds = shell.json(*words)
    assert odds["defended"] == pytest.approx((made(14) - made(4)) * made(odds["defenses"]["parry"]))
    assert odds["breaks"] == pytest.approx(odds["defended"] * sixths / 6)
    assert "may break" in shell.text(*words)


def test_a_parry_that_unreadies_the_weapon_is_made_as_in_play(shell, pair):
    odds = shell.json("odds", pair[0], armed(shell, "Olaf", "Axe/Mace-20", "Axe"), "--edition", "3")
    assert (odds["defenses"]["parry"], odds["breaks"]) == (10, 0)
    assert odds["defended"] == pytest.approx((made(15) - made(5)) * made(10))


def test_an_attack_is_picked_by_part_of_its_name(shell, pair):
    lines = "Claw (12): 1d cut. Reach 1.\nBite (15): 1d cut + follow-up 2d tox. Reach 1."
    beast = shell.sheet("Beast", f"ST 12; DX 12; IQ 4; HT 12.\n{lines}")
    assert shell.json("odds", beast, pair[0])["attack"] == 12
    assert shell.json("odds", beast, pair[0], "--attack", "BIT")["attack"] == 15
    assert "Follow-up: 2d tox" in shell.text("odds", beast, pair[0], "--attack", "bite")
    assert "It has Claw, Bite" in shell.error("odds", beast, pair[0], "--attack", "tail")
    assert shell.json("show", beast)["effects"] == [{"attack": "Bite", "text": "Follow-up: 2d tox"}]


def test_darkness(shell, pair):
    assert shell.json("odds", *pair, "--darkness", "4")["attack"] == 11
    assert shell.json("odds", *pair, "--darkness", "10")["attack"] == 5
