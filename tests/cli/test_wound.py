import pytest

KEYS = ("injury", "hp", "major", "crippled", "shock", "knockdown", "knockback", "move", "dodge")


@pytest.mark.parametrize(
    ("sheet", "blow", "expected"),
    [
        # A limb takes no more than cripples it.
        ("HP 11", "9 cr --location arm", {"injury": 6, "hp": 5, "crippled": True, "major": True}),
        # One wound, one roll: HT 12 − 10 for the eye.
        ("HT 12; HP 10", "1 imp --location eye", {"injury": 4, "knockdown": 2}),
        ("HP 12", "9 cr", {"hp": 3, "move": 3, "dodge": 4}),
        ("HP 12", "8 cr", {"hp": 4, "move": 5, "dodge": 8}),
        ("HP 10", "3 cr", {"shock": -3, "major": False, "knockdown": None, "knockback": 0}),
        ("HP 10\nTraits: High Pain Threshold", "3 cr", {"shock": 0}),
        ("HP 10; DR 4", "9 cut", {"injury": 7, "shock": -4, "knockdown": 10}),
        ("HP 10; DR 4", "4 cut", {"injury": 0, "hp": 10, "shock": 0}),
        ("HP 10; DR 4", "6(2) piercing", {"injury": 4}),
        ("HP 10; DR 20", "16 cr", {"injury": 0, "knockback": 2}),
        # The rolls against death are taken as made.
        ("HP 10", "25 cr", {"hp": -15, "knockdown": 10}),
        ("HP 10", "4 cr --location Skull", {"injury": 8, "knockdown": 0}),
        ("HP 10; DR 0 +8", "9 cr", {"injury": 1}),
    ],
)
def test_fourth_edition(shell, sheet, blow, expected):
    scores = "ST 10; DX 10; IQ 10; " + ("" if "HT" in sheet else "HT 10; ")
    wound = shell.json("wound", shell.sheet("Bob", scores + sheet), *blow.split())
    assert wound.keys() >= set(KEYS)
    assert {key: wound[key] for key in expected} == expected


def test_third_edition_takes_hit_points_from_ht(shell):
    sheet = shell.sheet("Bob", "ST 14; DX 10; IQ 10; HT 10")
    wound = shell.json("wound", sheet, "4 cut", "--edition", "3")
    assert (wound["injury"], wound["hp"], wound["shock"]) == (6, 4, -6)


def test_people_see_the_working(shell):
    text = shell.text("wound", shell.sheet("Bob", "ST 10; DX 10; IQ 10; HT 10; DR 4"), "9 cut")
    assert "9 cutting − DR 4 = 5, × 1.5 = 7" in text


@pytest.mark.parametrize("damage", ["2d+1 cut", "9", "cut", "9 sharp", "9 cut and more", ""])
def test_damage_is_a_number_and_a_type(shell, damage):
    assert "like 9 cut" in shell.error("wound", shell.sheet("Bob", "ST 10; DX 10"), damage)
