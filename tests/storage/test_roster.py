import pytest

from passado.armory import build_sheet
from passado.combat.gm.add_from_roster import Recruit
from passado.errors import BadFile
from passado.storage import data_folder
from passado.storage.roster import Roster, change_roster, read_roster

ANNE = Recruit(sheet=build_sheet("Anne", equipment=["Rapier"]), injury=3)


def test_a_replaced_fighter_hands_on_its_place_and_can_be_brought_back():
    change_roster(lambda roster: roster.with_party([ANNE]))
    change_roster(lambda roster: roster.with_member(Recruit(sheet=build_sheet("ANNE"))))
    assert [(each.name, each.injury) for each in read_roster().party] == [("ANNE", 0)]
    change_roster(lambda roster: roster.with_restored(roster.removed[0]))
    assert [(each.sheet, each.injury) for each in read_roster().party] == [(ANNE.sheet, 3)]
    assert [each.name for each in read_roster().removed] == ["ANNE"]


@pytest.mark.parametrize("content", [b"", b'{"members": [', b'{"format": 2}', b"\xff\xfe"])
def test_a_damaged_roster_is_never_written_over(content):
    change_roster(lambda _: Roster())
    path = data_folder() / "roster.json"
    path.write_bytes(content)
    with pytest.raises(BadFile, match=r"roster\.json is damaged"):
        change_roster(lambda roster: roster.with_member(ANNE))
    assert path.read_bytes() == content


def test_survivors_of_one_name_are_all_kept_under_free_numbers():
    stranger = Recruit(sheet=build_sheet("Anne 2"))
    survivors = [ANNE, Recruit(sheet=build_sheet("ANNE"), injury=5), ANNE.but(injury=7)]
    roster = Roster().with_member(stranger).with_party(survivors)
    kept = [(each.name, each.injury) for each in roster.party]
    assert kept == [("Anne", 3), ("ANNE 3", 5), ("Anne 4", 7)]
    assert roster.find("Anne 2").sheet == stranger.sheet and not roster.removed


def test_every_entry_that_a_large_party_replaces_can_be_brought_back():
    party = [ANNE.but(sheet=ANNE.sheet.but(name=f"Guard {n}")) for n in range(25)]
    roster = Roster().with_party(party).with_party(each.but(injury=9) for each in party)
    assert [each.injury for each in roster.removed] == [3] * 25


def test_half_an_emoji_does_not_stop_the_roster_from_being_saved():
    change_roster(lambda roster: roster.with_member(ANNE.but(sheet=ANNE.sheet.but(name="A\ud83d"))))
    assert [each.name for each in read_roster().members] == ["A?"]
