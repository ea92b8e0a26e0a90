"""Attacks from and against a rider or a mount."""

import pytest

from arena import Arena, fighter
from passado.combat.gm.conditions import Afflict, GiveCondition
from passado.combat.movement.knockback import knock_back
from passado.combat.riding.mounting import MountAttacks
from passado.geometry import Hex
from passado.tactics import suggest
from stable import horse, paddock, rider


def test_riding_10_takes_2_off_a_parry_of_11_and_allows_no_retreat():
    # A reach of 2 makes up for the height.
    bob = fighter("Quarterstaff")
    arena = paddock(rider("Broadsword", riding=10, skill=16), bob, foe=(1, 8)).end()
    arena.attack("ann", attack=8)
    assert arena.scores["parry:broadsword"] == 9
    assert not any("retreat" in option for option in arena.scores)


def test_bow_14_with_riding_10_shoots_backward_at_6():
    arena = paddock(rider("Regular Bow", riding=10, skill=14), foe=(0, 12)).attack("bob")
    assert (arena.target, arena["ann"].facing) == (6, 0)


@pytest.mark.parametrize(("yards", "dice"), [(7, "1d+3"), (14, "3d+3")])
def test_a_couched_lance_on_a_mount_of_st_24(yards, dice):
    ann, mount = rider("Lance", st=12), horse(st=24, move=14)
    arena = paddock(ann, mount=mount, foe=(0, 10 - yards - 4))
    arena.attack("bob", attack=8, defense=("dodge", 16), damage=6)
    assert (arena.targets("attack"), arena.rolls("damage")[0].dice) == ([11], dice)


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(("rolled", "injury", "snaps"), [(14, 14, False), (19, 15, True)])
def test_a_jousting_lance_snaps_at_15_and_deals_no_more(edition, rolled, injury, snaps):
    ann, mount = rider("Jousting Lance", st=12), horse(st=24, move=14)
    arena = paddock(ann, fighter(hp=40), mount=mount, foe=(0, -8), arena=Arena(edition=edition))
    arena.attack("bob", attack=8, defense=("dodge", 16), damage=rolled)
    while arena.question:
        arena.fight.roll(8)
    assert arena["bob"].sheet.hp - arena["bob"].hp == injury
    assert (arena["ann"].grip("jousting-lance") is None) == snaps


def test_a_blow_at_speed_7_is_at_1_less_and_does_1_more_from_above():
    arena = paddock(rider("Broadsword", st=13), mount=horse(move=8), foe=(1, 1)).move((0, 2))
    arena.attack("bob", attack=8)
    assert arena.scores["dodge"] == 8 - 1
    arena.answer(defense=("dodge", 16), damage=4)
    assert (arena.targets("attack"), arena.rolls("damage")[0].dice) == ([11], "2d+1")


def test_a_miss_by_1_on_the_rider_goes_to_the_mount_which_can_only_dodge():
    arena = paddock(foe=(1, 9)).end().attack("ann", attack=13)
    assert (arena.question.figure, list(arena.scores)) == ("horse", ["dodge"])


def test_a_horse_at_speed_10_slams_for_2d_against_1d_and_tramples_for_1d():
    arena = paddock(mount=horse(move=12), foe=(0, 0))
    arena.move((0, 0), (0, -2), attack=8, defense=("dodge", 16), damage=(4, 1, 1))
    assert [roll.dice for roll in arena.rolls("damage")] == ["2d", "1d", "1d"]
    assert "Horse tramples Bob" in arena.story


def test_the_mount_attacks_within_its_riders_turn_and_spoils_the_riders_blow():
    arena = paddock(rider("Broadsword"), foe=(1, 9), mount=horse()).move((0, 11), gait="backing")
    arena.do(MountAttacks()).attack("bob", attack=16).end()
    assert arena.state.actor.id == "ann"
    assert arena.attack("bob").target == 12 - 2


@pytest.mark.parametrize("bareback", [False, True])
def test_riding_14_stays_on_against_2_yards_of_knockback_at_6(bareback):
    arena = paddock(rider(riding=14))
    if bareback:
        arena.do(GiveCondition(figure="horse", option="bareback"))
    game = arena.game
    procedure = knock_back(game, "ann", Hex(1, 9), 2, "")
    question = next(procedure)
    assert (question.key, game["ann"].mount) == (("fall", None) if bareback else ("seat", "horse"))
    assert bareback or question.target.value == 6


def test_a_stunned_rider_rolls_at_4_less_once():
    arena = paddock().end().do(Afflict(figure="ann", condition="stunned"), seat=8)
    assert (arena.targets("seat"), arena["ann"].mount, arena.asking) == ([8], "horse", None)
    arena = paddock().do(Afflict(figure="ann", condition="stunned"), seat=9)
    assert "Ann falls 2 yards" in arena.story


def test_a_rider_is_thrown_when_the_mount_dies():
    arena = paddock().do(Afflict(figure="horse", condition="dead"), seat=11)
    assert (arena.targets("seat"), arena["ann"].mount) == ([10], None)
    assert "Ann falls 3 yards" in arena.story


def spooked():
    arena = paddock(foe=(0, 8)).end()
    return arena.attack("horse", attack=8, defense=("dodge", 16), damage=2, riding=15)


def test_a_hurt_mount_spooks_and_three_successes_calm_it():
    arena = spooked()
    # 3 HP of injury to a body of 22 HP is 1 of shock.
    assert arena.targets("riding") == [12 + 1 - 1]
    for _ in range(2):
        assert "mount spooked" in arena.end(riding=10).end()["ann"].conditions
    assert arena.end(riding=10)["ann"].conditions == ["mounted"]


def test_three_failures_lose_control():
    arena = spooked().end(riding=15).end().end(riding=15).end().end(riding=15, lost_control=11)
    assert "loose saddle" in arena["horse"].conditions


def test_a_lancer_is_told_to_mount_and_then_to_charge():
    ann = rider("Lance", st=12, skill=14)
    assert "Leap astride Horse" in suggest(paddock(ann, mounted=False).game).summary
    charge = suggest(paddock(ann, mount=horse(move=8), foe=(0, -2)).game)
    assert (charge.foe, charge.hex, charge.commands[-1].weapon) == ("bob", (0, 2), "lance")
