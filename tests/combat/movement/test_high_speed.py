"""High speed and Enhanced Move."""

import pytest

from arena import NORTHEAST, SOUTH, Arena, fighter
from passado import Hex, Refused
from passado.analysis.profile import profile
from passado.combat.gm.setup import Paint
from passado.importers.statblock import read_statblock
from passado.model.state import Rules
from passado.traits.status import trait_status
from passado.views.moving import Moves
from terrain import route


def runner(trait="Enhanced Move (Ground)", level=1, **traits):
    return fighter(dx=12, ht=12, hp=22, traits={trait: level, **traits})


def track(sheet, foe=(12, 0)):
    """Ann has Move 6, and 28 yards of open ground to her north."""
    arena = Arena().add("Ann", sheet, (0, 14))
    return arena.add("Bob", fighter(), foe, SOUTH, side="Red").start()


def at_speed_12(**more):
    return track(runner(), **more).move((0, 8)).turn_of("ann").move((0, -4)).turn_of("ann")


@pytest.mark.plays("enhanced-move")
def test_a_full_move_comes_first_and_then_speed_rises_by_move():
    arena = track(runner(level=2))
    with pytest.raises(Refused, match="allows 6"):
        arena.move((0, 7))
    assert "Speed 6. Next turn: up to 12 yards" in route(arena, (0, 8)).remarks
    arena.move((0, 8)).turn_of("ann")
    with pytest.raises(Refused, match="allows 12"):
        arena.move((0, -5))
    assert "speed 12" in arena.move((0, -4)).end()["ann"].conditions


def test_a_run_with_two_turns_gives_no_high_speed():
    arena = track(runner()).move((0, 12), (2, 10), (2, 8)).turn_of("ann")
    with pytest.raises(Refused, match="allows 7"):
        arena.move((2, 0))


def test_at_speed_12_a_turn_takes_2_straight_hexes_or_a_roll_at_14():
    arena = track(runner()).move((0, 8)).turn_of("ann")
    assert not any("Turns" in remark for remark in route(arena, (9, 3)).remarks)
    arena.move((1, 7), (1, -4))
    assert (arena.asking, arena.target) == ("control", 14)
    assert arena.answer(control=14)["ann"].hex == (1, -4)


def test_a_failed_turn_is_a_fall_at_that_speed_and_a_skid():
    arena = track(runner()).move((0, 8)).turn_of("ann").move((1, 7), (1, -4), control=15)
    # A quarter of the 11 yards left, and 2 × 22 HP × 12 ÷ 100 dice.
    assert (arena["ann"].hex, arena["ann"].facing) == ((3, 5), NORTHEAST)
    assert arena["ann"].posture == "prone"
    assert arena.rolls("collision")[0].dice == "5d"


def test_braking_by_10_rolls_against_13():
    arena = at_speed_12()
    remark = "Must go 4 yards more, or brake hard: DX 13, 84%, or falls for 5d"
    assert remark in route(arena, (0, -6)).remarks
    arena.move((0, -6)).end(slow_down="brake", control=13)
    assert arena.targets("control") == [13]
    assert (arena["ann"].hex, arena["ann"].posture) == ((0, -6), "standing")


def test_one_who_ends_the_turn_short_is_carried_on():
    assert at_speed_12().end(slow_down="run-on")["ann"].hex == (0, -10)


def test_the_bands_show_what_is_too_near():
    near, safe, *_ = Moves(at_speed_12().game).bands
    assert (near.label, safe.label) == ("Too near to stop", "High speed")
    assert Hex(0, -9) in near.hexes
    assert Hex(0, -10) in safe.hexes - near.hexes


def test_a_slam_uses_the_velocity():
    arena = at_speed_12(foe=(0, -7))
    arena.attack("bob", technique="slam", maneuver="move-and-attack", attack=10)
    arena.answer(defense=("dodge", 16))
    assert "speed 12" in arena.story


def test_costs_fatigue_is_paid_once_a_minute():
    arena = track(runner("Enhanced Move (Ground; Costs Fatigue 2)")).move((0, 8)).turn_of("ann")
    assert arena["ann"].fp == 12
    assert arena.move((0, -1)).turn_of("ann").move((0, -10)).end()["ann"].fp == 10


def test_a_flyer_and_a_swimmer_speed_up_in_their_own_medium():
    flyer = track(runner("Enhanced Move (Air)", Flight=1)).move(altitude=1).turn_of("ann")
    assert flyer.move((0, 2)).turn_of("ann").move((0, -13))["ann"].hex == (0, -13)
    swimmer = Arena().do(Paint(hexes=[Hex(0, r) for r in range(-9, 15)], terrain="deep water"))
    swimmer.add("Ann", runner("Enhanced Move (Water; Level 0.5)", Amphibious=1), (0, 14))
    swimmer.add("Bob", fighter(), (9, 0), side="Red").start().move((0, 8)).turn_of("ann")
    with pytest.raises(Refused, match="allows 9"):
        swimmer.move((0, -2))


@pytest.mark.parametrize(
    ("written", "top"),
    [
        ("Fit", 7),
        ("Enhanced Move 1 (Ground Speed 12)", 12),
        ("Enhanced Move (Ground) 0.5", 9),
        ("Enhanced Move 1/2 (Ground)", 9),
        ("Enhanced Move 1.5 (Ground; Costs Fatigue 2)", 18),
        ("Enhanced Move 2", 24),
        ("Enhanced Move (Air: 24)", 7),
        ("Enhanced Move (Water) 0.5", 7),
    ],
)
def test_top_speed_as_stat_blocks_write_it(written, top):
    sheet = read_statblock(f"Elk\nST 10; DX 12; IQ 4; HT 12.\nTraits: {written}.").sheet
    assert profile(sheet, Rules()).moves == {"ground": 6, "top": top, "air": None, "water": 1}
    assert [trait_status(name) for name in sheet.traits] == ["played"]
