"""Cover from geometry. Ann shoots north from (0, 0), and a yard south is a unit of y."""

import math

import pytest

from fake_board import figure, setup
from passado.combat.space import line_of_sight
from passado.geometry import Hex
from passado.model.battlefield import Battlefield
from passado.model.figure import Cover, Posture
from passado.model.sheet import Part
from passado.model.walls import Wall

HOME, FAR = Hex(0, 0), Hex(0, -10)
HEAD = {Part.SKULL, Part.FACE, Part.EYE, Part.NECK}
LOWER = {Part.FOOT, Part.LEG, Part.GROIN}


def across(y, kind="wall", left=-5, right=5, **fields):
    return Wall(a=(left, y), b=(right, y), kind=kind, **fields)


def scene(*walls, others=(), **layers):
    return setup(*others, battlefield=Battlefield(walls=dict(enumerate(walls)), **layers))


def look(state, posture="standing", own="standing", start=HOME, end=FAR):
    ann = figure("Ann", start, posture=Posture(own))
    return line_of_sight.sightline(state, ann, figure("Bob", end, "Red", posture=Posture(posture)))


def test_open_ground_hides_nothing():
    line = look(scene())
    assert (line.cover, line.exposed, line.by) == (Cover.NONE, set(Part), "")


def test_standing_kneeling_and_lying_behind_a_low_wall_differ():
    state = scene(across(-9.5, "low wall"))
    standing, kneeling, lying = (look(state, how) for how in ("standing", "kneeling", "prone"))
    assert (standing.cover, standing.exposed) == (Cover.PARTIAL, set(Part) - LOWER)
    assert (kneeling.cover, kneeling.exposed) == (Cover.PARTIAL, HEAD)
    assert (lying.cover, lying.exposed, lying.half_exposed) == (Cover.FULL, set(), set())
    assert {line.by for line in (standing, kneeling, lying)} == {"low wall"}


def test_a_shooter_can_kneel_to_fire_over_a_low_wall_but_not_lie():
    state = scene(across(-0.5, "low wall"))
    covers = [look(state, own=how).cover for how in ("standing", "kneeling", "prone")]
    assert covers == [Cover.NONE, Cover.NONE, Cover.FULL]


def test_height_looks_over_a_low_wall():
    # From 35.5 ft, a 3 ft wall 80% of the way hides nothing: 35.5 − 32.5 / 0.8 is below 0.
    wall = across(-8, "low wall")
    assert look(scene(wall), "prone").cover is Cover.FULL
    line = look(scene(wall, elevation={HOME: 30}), "prone")
    assert (line.cover, line.rise) == (Cover.NONE, -10)


def test_a_ridge_hides_and_a_plateau_does_not():
    assert look(scene(elevation={Hex(0, -5): 9})).by == "higher ground"
    plateau = dict.fromkeys(HOME.within(11), 9)
    assert look(scene(elevation=plateau), "prone", "prone").cover is Cover.NONE


@pytest.mark.parametrize(
    ("wall", "cover", "by"),
    [
        (across(-5), Cover.FULL, "wall"),
        (across(-5, "door"), Cover.FULL, "closed door"),
        (across(-5, "door", open=True), Cover.NONE, ""),
        (across(-9.5, "window"), Cover.PARTIAL, "window sill"),
        (across(-11), Cover.NONE, ""),
    ],
)
def test_each_kind_of_wall(wall, cover, by):
    line = look(scene(wall))
    assert (line.cover, line.by) == (cover, by)


@pytest.mark.parametrize(
    ("terrain", "cover"),
    [
        *((low, Cover.PARTIAL) for low in ("barrel", "crate", "table", "boulder", "tree")),
        *((tall, Cover.FULL) for tall in ("pillar", "wall", "solid rock")),
        *((flat, Cover.NONE) for flat in ("pit", "mud", "deep water")),
    ],
)
def test_each_prop(terrain, cover):
    line = look(scene(terrain={Hex(0, -9): terrain}))
    assert (line.cover, line.by) == (cover, "" if cover is Cover.NONE else terrain)


def test_the_nearest_of_two_walls_is_named():
    assert look(scene(across(-8), across(-3, "door"))).by == "closed door"


def test_a_corner_leaves_every_part_half_exposed():
    line = look(scene(across(-9.5, right=0.1)))
    assert (line.cover, line.exposed, line.half_exposed) == (Cover.PARTIAL, set(), set(Part))


@pytest.mark.parametrize("gap", [0, 0.003, 0.05, 0.2, 0.5])
@pytest.mark.parametrize("degrees", range(0, 180, 15))
def test_a_figure_touching_a_wall_and_stepping_off_never_sees_the_guard_behind(degrees, gap):
    way = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    ends = [(gap * -way[1] + far * way[0], gap * way[0] + far * way[1]) for far in (-30, 0, 30)]
    state = scene(Wall(a=ends[0], b=ends[1]), Wall(a=ends[1], b=ends[2]))
    guards = [Hex.at(side * 4 * -way[1], side * 4 * way[0]) for side in (1, -1)]
    for at in HOME.within(1):
        covers = {look(state, start=at, end=guard).cover for guard in guards}
        assert Cover.FULL in covers
        assert covers != {Cover.FULL}


def test_no_line_slips_between_hexes_of_rock():
    ring = {at: "solid rock" for at in HOME.within(3) if HOME.distance(at) == 3}
    outside = [at for at in HOME.within(7) if HOME.distance(at) > 3]
    state = scene(terrain=ring)
    assert {look(state, end=at).cover for at in outside} == {Cover.FULL}


def test_the_gm_outranks_the_map():
    bob = figure("Bob", FAR, "Red")
    bob = bob.but(tag=bob.tag.but(cover=Cover.PARTIAL))
    line = line_of_sight.sightline(scene(across(-5)), figure("Ann", HOME), bob)
    assert (line.cover, line.by) == (Cover.PARTIAL, "cover")


def test_bystanders_come_nearest_first():
    crowd = [figure("Far", Hex(0, -7)), figure("Near", Hex(0, -2)), figure("Aside", Hex(1, -5))]
    line = look(scene(others=crowd))
    assert line.in_the_way == ("Near", "Far")


def test_what_is_thrown_or_strays_stops_at_a_wall():
    state = scene(across(-6.5), across(-3.5, "low wall"))
    assert line_of_sight.stops_at(state, HOME, FAR) == Hex(0, -6)
    assert line_of_sight.stops_at(state, HOME, FAR, feet=1) == Hex(0, -3)
    assert line_of_sight.beyond(state, HOME, Hex(0, -4), 100) == [Hex(0, -5), Hex(0, -6)]
    assert line_of_sight.beyond(scene(), HOME, Hex(0, -4), 6) == [Hex(0, -5), Hex(0, -6)]
    assert (
        line_of_sight.clear(state, HOME, Hex(0, -6)),
        line_of_sight.clear(state, HOME, FAR),
    ) == (True, False)
