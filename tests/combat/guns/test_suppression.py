"""Suppression fire. Ann, at (0, 0), fires north; Bob and Cy start beside the zone."""

import pytest

from arena import NORTH, NORTHWEST, SOUTHEAST, Arena, fighter
from passado import Hex, Refused
from passado.combat.body.ammunition import shots_left
from passado.combat.guns.suppression import Suppress
from passado.engine.questions import Choice
from passado.importers.statblock import read_statblock
from passado.player_view.public_figure import public_copy
from passado.tactics.turn import suggest
from passado.views.shots import suppressed_hexes

MARK = fighter(hp=100)


def suppress(zones=((0, -9),), columns="RoF 10, Rcl 2", shots="10", **rules):
    block = f"Ann\nST 10; DX 10.\nCarbine (14): 1d pi. Range 400/3000, Shots 30(3), {columns}."
    arena = Arena(**rules).add("Ann", read_statblock(block).sheet, (0, 0), NORTH)
    arena.add("Bob", MARK, (-1, -10), SOUTHEAST, side="Red")
    arena.add("Cy", MARK, (2, -6), NORTHWEST).start().do(Suppress(weapon="carbine"))
    arena.fight.choose(Choice(option=shots, hexes=tuple(Hex(*at) for at in zones)))
    return arena


def test_example_17_ten_shots_at_10_yards_are_capped_at_8():
    arena = suppress().end().move((0, -10))
    assert (arena.question.target.uncapped, arena.target) == (12, 8)
    assert "2 shots are on target" in arena.answer(attack=6).story
    assert arena.asking == "location"
    assert shots_left(arena["ann"], arena["ann"].sheet.weapons[0]) == 20
    assert "no defense" in arena["ann"].conditions


def test_a_tripod_raises_the_cap_by_2():
    assert suppress(columns="RoF 10, tripod").end().move((0, -10)).target == 10


@pytest.mark.parametrize("edition", [3, 4])
def test_a_friend_who_crosses_the_lane_is_attacked_once(edition):
    arena = suppress(edition=edition).turn_of("cy").move((-2, -6), attack=14)
    assert (arena.asking, arena["cy"].hex, len(arena.rolls("attack"))) == (None, (-2, -6), 1)


def test_it_ends_as_the_shooter_s_next_turn_begins():
    arena = suppress().turn_of("ann").end().move((0, -10))
    assert (arena.asking, suppressed_hexes(arena.state)) == (None, [])


def test_hits_cannot_exceed_shots():
    arena = suppress(columns="RoF 5, Rcl 1, tripod", shots="5").end().move((0, -10))
    arena.fight.roll(5)
    arena.answer(location=10, defense=("dodge", 16), damage=1)
    arena.answer(location=(10,) * 4, damage=(1,) * 4)
    assert arena["bob"].hp == 95
    assert arena.end().move((0, -6)).asking is None


def test_two_zones_share_the_shots():
    assert suppress(zones=((0, -9), (3, -10))).end().move((0, -10)).target == 6 + 1


@pytest.mark.parametrize(
    ("zones", "why"),
    [
        (((0, -9), (2, -10), (4, -11)), "3 zones take 15 shots"),
        (((0, -9), (6, -12)), "next to each other"),
        (((0, 5),), "in front of Ann"),
    ],
)
def test_bad_zones_are_refused(zones, why):
    with pytest.raises(Refused, match=why):
        suppress(zones)


def test_a_refused_zone_leaves_the_question_open():
    arena = suppress()
    arena.fight.undo()
    with pytest.raises(Refused):
        arena.fight.choose(Choice(option="10", hexes=(Hex(0, 5),)))
    arena.fight.choose(Choice(option="10", hexes=(Hex(0, -5),)))
    assert arena["ann"].has("suppressing")


def test_the_players_see_the_lane_and_not_the_shots():
    ann = suppress()["ann"]
    seen = public_copy(ann.but(tag=ann.tag.but(player=False)), 4)
    assert [list(effect.data) for effect in seen.all("suppressing")] == [["hexes"]]


def test_a_suggested_move_keeps_out_of_it():
    arena = suppress().end()
    assert not {stride.hex for stride in suggest(arena.game).strides if stride.kind != "turn"} & {
        *suppressed_hexes(arena.state)
    }
