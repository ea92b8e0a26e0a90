"""Ropes, chandeliers, banisters and dropping on a foe."""

import pytest

from arena import fighter
from passado import Hex, Refused
from passado.combat.gm.setup import Reposition
from passado.combat.maneuvers.move import Move
from passado.combat.movement.stunts import swings_from
from passado.model.route import Gait
from terrain import band, course, route

GILDA = fighter(dx=12, hp=12)
BALCONY = {9: band(0, 1)}


def under_the_balcony(edition=4):
    return course(GILDA, edition=edition, feet=BALCONY, chandelier=[Hex(0, -3)])


def with_bob_at(arena, at):
    return arena.do(Reposition(places={"bob": Hex(*at)}))


def farthest_swing(arena):
    return max(Hex(0, 0).distance(to) for to in swings_from(arena.state.battlefield, Hex(0, 0)))


def test_a_4_yard_chandelier_swings_3_yards_from_rest_and_6_from_a_height():
    assert farthest_swing(course(GILDA, chandelier=[Hex(0, 0)])) == 3
    assert farthest_swing(under_the_balcony()) == 6


def test_the_path_shows_the_swing_its_roll_and_what_failure_costs():
    way = route(under_the_balcony(), (0, -6))
    # HP 12 falls 3 yards onto stone: 24 × 8 ÷ 100.
    expected = "Swings 6 yards on the chandelier: DX 12, 74%. A failure falls midway, for 2d"
    assert (way.refusal, way.remarks[0]) == (None, expected)


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(("roll", "ends"), [(12, ((0, -6), "standing")), (13, ((0, -3), "prone"))])
def test_a_failed_swing_falls_midway(edition, roll, ends):
    ann = under_the_balcony(edition).move((0, -6), swing=roll)["ann"]
    assert (ann.hex, ann.posture, ann.altitude) == (*ends, 0)


def test_walking_is_preferred_and_b_swings_instead():
    arena = course(GILDA, rope=[Hex(0, -1)])
    walk = route(arena, (0, -4))
    assert (walk.working, walk.other_gait) == ("forward 4", Gait.STUNT)
    assert "B: swing instead" in walk.remarks
    assert route(arena, (0, -4), Gait.STUNT).working == "swing 4"


def test_a_chandelier_takes_a_jump_from_the_floor_and_a_miss_wastes_the_turn():
    arena = course(GILDA, chandelier=[Hex(0, -1)])
    arena.do(Move(waypoints=(Hex(0, -4),), gait=Gait.STUNT), jump=13)
    assert arena["ann"].hex == (0, 0)
    with pytest.raises(Refused, match="can move no farther"):
        arena.move((0, -1))


def test_a_rope_crosses_a_gap_too_wide_to_jump_but_not_a_wall():
    gap = {"pit": band(-2, -3, -4, -5), "rope": [Hex(0, -1)]}
    assert course(GILDA, **gap).move((0, -7), swing=10)["ann"].hex == (0, -7)
    assert route(course(GILDA, **gap, wall=band(-6)), (0, -7)).refusal


def test_a_swing_into_a_foe_slams_at_the_yards_swung_and_is_the_turns_attack():
    arena = with_bob_at(under_the_balcony(), (0, -6))
    arena.move((0, -6), swing=10, attack=10, defense=("dodge", 16), damage=(5, 1))
    # HP 12 × 6 ÷ 100 is 1d-1, and 5 is over twice what comes back.
    assert (arena["bob"].sheet.hp - arena["bob"].hp, arena["bob"].posture) == (5, "prone")
    assert (arena.state.turn.maneuver, arena.state.turn.blows) == ("move-and-attack", ())


def test_dropping_on_a_foe_is_at_minus_2_both_ways_and_takes_the_fall():
    arena = with_bob_at(course(GILDA, feet=BALCONY), (0, -1))
    assert "Drops 3 yards on Bob, for 1d-1" in route(arena, (0, -1)).remarks[0]
    arena.move((0, -1), attack=10, defense=("dodge", 16), damage=4, land=17)
    assert "2 dropping" in arena.story and "2 from above" in arena.story
    assert arena["bob"].sheet.hp - arena["bob"].hp == 4
    assert arena["ann"].posture == "prone" and "Ann drops 3 yards" in arena.story


@pytest.mark.parametrize(("roll", "ends"), [(10, (0, -4)), (11, (0, 0))])
def test_a_banister_is_slid_down_at_minus_2(roll, ends):
    rail = [Hex(0, -r) for r in range(4)]
    feet = {8 - 2 * r: [at] for r, at in enumerate(rail)}
    arena = course(GILDA, banister=rail, feet=feet)
    arena.do(Move(waypoints=(Hex(0, -4),), gait=Gait.STUNT), slide=roll)
    assert arena["ann"].hex == ends


def test_a_rope_is_climbed_at_minus_2_and_a_foot_a_second():
    climber = fighter(skills={"Climbing": 14})
    arena = course(climber, rope=[Hex(0, 0)], feet={12: band(-1, -2)})
    assert "by the rope in 12 turns: Climbing 12" in route(arena, (0, -1)).remarks[0]
