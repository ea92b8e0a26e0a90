"""Walls and heights in play, and the commands that change the map."""

import math
from itertools import pairwise, product

import pytest

from arena import Arena, duel, fighter
from passado import Hex
from passado.combat.gm.edit_map import (
    Build,
    Erase,
    FitPicture,
    Resize,
    SetDarkness,
    SetElevation,
    SwingDoor,
    UseMap,
    WriteLabel,
    region,
)
from passado.combat.gm.fog import Reveal
from passado.combat.gm.overrides import SetPosture
from passado.combat.gm.setup import Paint
from passado.combat.space.occupancy import within_steps
from passado.errors import Refused
from passado.model.battlefield import Battlefield, Terrain
from passado.model.picture import Image, Picture
from passado.model.route import Gait
from passado.model.state import State
from passado.model.walls import Wall
from passado.player_view.party_memory import PartyMemory

SWORD = fighter("Broadsword")
HOME = Hex(0, 0)


def across(y, kind="wall", half=30):
    return Build(walls=[Wall(a=(-half, y), b=(half, y), kind=kind)])


def room(left, top, right, bottom):
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return Build(walls=[Wall(a=a, b=b) for a, b in pairwise(corners)])


def alone():
    return Arena().add("Ann", SWORD, HOME).start()


class TestPartHexes:
    HALF = 5 / 6
    """Of five feet, in yards."""
    LIES = tuple(product(range(0, 120, 5), [(0, 0), (0.13, 0.5), (0.43, 0.25), (0.83, 0.71)]))

    def reach(self, outlines, degrees, offset, start, goal):
        """Whether one point's hex can be walked to from another's, with all of it turned."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

        def put(x, y):
            return offset[0] + x * cos - y * sin, offset[1] + x * sin + y * cos

        walls = [Wall(a=put(*a), b=put(*b)) for line in outlines for a, b in pairwise(line)]
        state = State(battlefield=Battlefield(walls=dict(enumerate(walls))))
        return Hex.at(*put(*goal)) in within_steps(state, Hex.at(*put(*start)), 30)

    def test_a_five_foot_corridor_with_a_bend_can_be_walked_at_any_angle_and_offset(self):
        h = self.HALF
        ring = [(-7, -h), (h, -h), (h, 7), (-h, 7), (-h, h), (-7, h), (-7, -h)]
        assert all(self.reach([ring], *lie, (-6, 0), (0, 6)) for lie in self.LIES)

    def test_a_five_foot_door_can_be_too_and_the_wall_without_it_cannot(self):
        box = [(-3, -2), (3, -2), (3, 2), (-3, 2), (-3, -2)]
        jambs = [(0, -2), (0, -self.HALF)], [(0, self.HALF), (0, 2)]
        door = [(0, -self.HALF), (0, self.HALF)]
        for lie in self.LIES:
            assert self.reach([box, *jambs], *lie, (-2, 0), (2, 0))
            assert not self.reach([box, *jambs, door], *lie, (-2, 0), (2, 0))


class TestWalls:
    @pytest.mark.parametrize("kind", ["wall", "door"])
    def test_each_stops_a_stride_and_is_named(self, kind):
        with pytest.raises(Refused, match=f"{kind} is in the way"):
            alone().do(across(-0.3, kind)).move((0, -1))

    @pytest.mark.parametrize("kind", ["low wall", "window"])
    def test_a_low_one_must_be_jumped(self, kind):
        assert alone().do(across(-0.3, kind)).move((0, -1)).asking == "jump"

    def test_a_door_lets_a_figure_by_while_it_is_open(self):
        arena = alone().do(across(-1.3, "door")).do(SwingDoor(door=1)).move((0, -2))
        assert (arena["ann"].hex, "A door opens." in arena.story) == ((0, -2), True)
        with pytest.raises(Refused, match="closed door"):
            arena.do(SwingDoor(door=1)).move((0, -1))

    @pytest.mark.parametrize("gait", Gait)
    def test_a_sealed_room_is_refused(self, gait):
        with pytest.raises(Refused, match="no way there"):
            alone().do(room(-2, -5, 2, -1.7)).move((0, -3), gait=gait)

    def test_a_path_goes_round_the_end(self):
        arena = alone().do(across(-0.8, half=0.5)).move((0, -2))
        assert len([s for s in arena.state.turn.path if s.kind != "turn"]) == 3

    @pytest.mark.parametrize("kind", ["wall", "door"])
    def test_no_blow_goes_through_a_tall_one(self, kind):
        with pytest.raises(Refused, match="reach"):
            duel(SWORD, SWORD).do(across(-0.3, kind)).attack("bob")

    def test_a_sword_reaches_over_a_low_wall_and_a_fist_does_not(self):
        assert duel(SWORD, SWORD).do(across(-0.3, "low wall")).attack("bob").target == 12
        arena = duel(fighter(), SWORD).do(across(-0.3, "low wall"))
        with pytest.raises(Refused, match="reach"):
            arena.attack("bob", weapon="punch")

    def test_one_at_the_back_forbids_a_retreat(self):
        arena = duel(SWORD, SWORD).do(across(-1.3, "low wall")).attack("bob", attack=10)
        assert "a low wall" in arena.question.option("retreat").reason

    def test_knockback_ends_at_one(self):
        arena = duel(fighter("Light Club", st=22), fighter(hp=100)).do(across(-2.3, "door"))
        arena.attack("bob", attack=9, defense="none", damage=24)
        assert (arena["bob"].hex, "into a closed door" in arena.story) == ((0, -2), True)

    @pytest.mark.parametrize(
        ("edit", "told"),
        [
            (Paint(hexes=[(0, -3)], terrain="pit"), "to the brink of a pit"),
            (SetElevation(hexes=[(0, -3)], feet=-9), "to the brink of a ledge"),
            (SetElevation(hexes=[(0, -3)], feet=9), "into a ledge"),
        ],
    )
    def test_or_at_a_brink_which_is_no_collision(self, edit, told):
        arena = duel(fighter("Light Club", st=22), fighter(hp=100)).do(edit)
        arena.attack("bob", attack=9, defense="none", damage=24)
        assert (arena["bob"].hex, told in arena.story) == ((0, -2), True)
        assert bool(arena.rolls("collision")) == told.startswith("into")

    def test_nobody_lies_through_one_whichever_came_first(self):
        lie, wall = SetPosture(figure="ann", posture="prone"), across(0.3)
        for first, second in ((lie, wall), (wall, lie)):
            assert alone().do(first).do(second)["ann"].sprawl.center[1] < 0

    def test_a_friend_cannot_leap_through_one(self):
        def offered(*edits):
            arena = Arena("sacrificial-dodge").add("Ann", SWORD, HOME)
            arena.add("Bob", SWORD, (0, -1), 3, "Red").add("Cy", SWORD, (2, -2), 4, "Red").start()
            for edit in edits:
                arena.do(edit)
            options = arena.attack("bob", attack=10).question.options
            return any("Cy" in option.label and not option.reason for option in options)

        assert offered()
        assert not offered(Build(walls=[Wall(a=(1.3, -9), b=(1.3, 9))]))


class TestHeights:
    def raised(self, arena, feet, at=HOME):
        return arena.do(SetElevation(hexes=[at], feet=feet))

    @pytest.mark.parametrize(("feet", "points"), [(1, 1), (2, 2), (3, 3), (-1, 1), (-3, 2)])
    def test_climbing_costs_movement(self, feet, points):
        arena = self.raised(alone().maneuver("move"), feet, (0, -1)).move((0, -1))
        assert sum(stride.cost for stride in arena.state.turn.path) == points

    @pytest.mark.parametrize("feet", [4, -4])
    def test_a_ledge_stops_it_except_on_stairs(self, feet):
        arena = self.raised(alone(), feet, (0, -1))
        with pytest.raises(Refused, match="ledge"):
            arena.move((0, -1), gait="backing")
        assert arena.do(Paint(hexes=[(0, -1)], terrain="stairs")).move((0, -1))["ann"].hex == (
            0,
            -1,
        )

    def test_a_pit_stops_it(self):
        with pytest.raises(Refused, match="pit"):
            alone().do(Paint(hexes=[(0, -1)], terrain="pit")).move((0, -1), gait="backing")

    @pytest.mark.parametrize(
        ("feet", "bonus"), [(1, 0), (2, 0), (3, -1), (4, -2), (5, -3), (-3, 1), (-4, 2), (-5, 3)]
    )
    def test_the_higher_fighter_defends_better(self, feet, bonus):
        arena = self.raised(duel(SWORD, SWORD), feet).attack("bob", attack=10)
        assert arena.scores["dodge"] == 8 + bonus

    @pytest.mark.parametrize(
        ("feet", "location", "skill"),
        [
            (1, "leg", 10),
            (2, "leg", 8),
            (2, "face", 8),
            (2, "neck", 8),
            (-2, "leg", 12),
            (-2, "face", 5),
            (6, "face", 7),
            (-6, "leg", 10),
        ],
    )
    def test_it_changes_what_is_easy_to_hit(self, feet, location, skill):
        arena = self.raised(duel(SWORD, SWORD), feet)
        assert arena.attack("bob", location=location).target == skill

    @pytest.mark.parametrize(
        ("feet", "location"), [(4, "leg"), (-5, "face"), (6, "torso"), (-6, "torso"), (7, "face")]
    )
    def test_and_what_can_be_hit_at_all(self, feet, location):
        with pytest.raises(Refused, match="reach"):
            self.raised(duel(SWORD, SWORD), feet).attack("bob", location=location)

    def test_a_yard_more_of_reach_takes_three_feet_off(self):
        arena = self.raised(duel(fighter("Rapier"), SWORD), 6).attack("bob", attack=10)
        assert arena.scores["dodge"] == 8 - 1

    @pytest.mark.parametrize(("level", "skill"), [(3, 19), (10, 9)])
    def test_darkness_hinders_a_blow(self, level, skill):
        arena = duel(fighter("Broadsword", skill=22), SWORD)
        assert arena.do(SetDarkness(hexes=[(0, -1)], level=level)).attack("bob").target == skill


class TestEditing:
    def test_each_edit_is_one_step_that_undoes_even_in_mid_attack(self):
        arena = duel(SWORD, SWORD).attack("bob", attack=10)
        edits = [
            room(3, 3, 6, 6),
            Erase(walls=[1, 2]),
            SetElevation(hexes=Hex(5, 5).within(2), feet=3),
            SetDarkness(hexes=Hex(5, 5).within(2), level=3),
            WriteLabel(at=(1, 1), text="Well"),
            Resize(columns=21, rows=21),
            UseMap(battlefield=Battlefield(columns=9)),
        ]
        before = []
        for edit in edits:
            before.append(arena.state.battlefield)
            assert arena.do(edit).state.battlefield != before[-1]
        for field in before[::-1]:
            arena.fight.undo()
            assert (arena.state.battlefield, arena.asking) == (field, "defense")

    def test_a_step_stores_only_what_changed(self):
        walls = [Wall(a=(n, 5), b=(n, 6), kind="door") for n in range(500)]
        history = alone().do(Build(walls=walls)).do(SwingDoor(door=7)).fight.history
        assert len(history.steps[history.head].model_dump_json()) < 600

    def test_a_door_drawn_along_a_wall_makes_its_own_doorway(self):
        arena = alone().do(across(-2, half=5)).do(across(-2, "door", half=1))
        walls = arena.state.battlefield.walls.values()
        spans = sorted((wall.a[0], wall.b[0], wall.kind) for wall in walls)
        assert spans == [(-5, -1, "wall"), (-1, 1, "door"), (1, 5, "wall")]

    def test_a_wall_that_crosses_another_leaves_it_whole(self):
        arena = alone().do(across(-2, half=5)).do(Build(walls=[Wall(a=(0, -4), b=(1, 1))]))
        assert len(arena.state.battlefield.walls) == 2

    def test_a_fill_stops_at_walls_and_doorways(self):
        arena = alone().do(room(-1.3, -1.25, 1.3, 1.25)).do(across(1.25, "door", half=0.8))
        field = arena.do(SwingDoor(door=max(arena.state.battlefield.walls))).state.battlefield
        assert set(region(field, HOME, "terrain")) == set(HOME.within(1))

    def test_shrinking_keeps_everyone_on_the_map_or_is_refused(self):
        arena = duel(SWORD, SWORD, yards=9).do(Resize(columns=5, rows=5))
        assert arena["bob"].hex in arena.state.battlefield
        with pytest.raises(Refused, match="no room"):
            arena.do(Resize(columns=1, rows=1))
        with pytest.raises(Refused, match="300"):
            Resize(columns=301, rows=5)


class TestFittingAPicture:
    PICTURE = Picture(image=Image.of(b"pixels"), width=1000, height=600, pixel=0.03)

    def fitted(self, command, **layers):
        arena = Arena().do(UseMap(battlefield=Battlefield(picture=self.PICTURE, **layers)))
        return arena.do(command).state.battlefield

    def test_a_known_length_scales_it_with_its_walls(self):
        command = FitPicture.to_length(self.PICTURE, (0, 0), (3, 4), 10)
        field = self.fitted(command, walls={1: Wall(a=(1, 1), b=(2, 1))})
        assert field.picture.box == pytest.approx((-30, -18, 30, 18))
        assert (field.walls[1].a, field.walls[1].b) == ((2, 2), (4, 2))
        assert all(abs(at.center[0]) < 30 and abs(at.center[1]) < 18 for at in field.hexes())

    def test_what_is_on_the_picture_keeps_its_place_there(self):
        layers = {"terrain": Terrain.MUD, "elevation": 3, "darkness": 5}
        field = Battlefield(picture=self.PICTURE, **{k: {Hex(0, 3): v} for k, v in layers.items()})
        arena = Arena().do(UseMap(battlefield=field)).add("Ann", fighter(), (0, -2))
        state = arena.do(Reveal(hexes=(Hex(0, 3),))).do(FitPicture(pixel=0.09)).state
        for layer in (*(getattr(state.battlefield, name) for name in layers), state.veils):
            assert {*Hex(0, 9).within(1)} <= layer.keys() <= {*Hex(0, 9).within(2)}
        assert (state.battlefield.at(Hex(0, 9)), state["ann"].hex) == (Terrain.MUD, Hex(0, -6))

    def test_shrinking_leaves_a_thin_wall_whole_and_each_figure_a_hex(self):
        wall = {Hex(1, r): Terrain.WALL for r in range(-6, 7)}
        arena = Arena().do(UseMap(battlefield=Battlefield(picture=self.PICTURE, terrain=wall)))
        arena.add("Ann", fighter(), (6, 0)).add("Bob", fighter(), (6, 1))
        state = arena.do(FitPicture(pixel=0.01)).state
        assert {Hex(0, r) for r in range(-1, 3)} <= state.battlefield.terrain.keys()
        assert state["ann"].hex.distance(state["bob"].hex) == 1

    def test_the_party_forgets_ground_that_now_shows_another_part_of_it(self):
        wall = {1: Wall(a=(-40, 2.2), b=(40, 2.2))}
        arena = Arena().do(UseMap(battlefield=Battlefield(picture=self.PICTURE, walls=wall)))
        arena.add("Ann", fighter(), (0, 0)).add("Bob", fighter(), (0, -2), side="Red").start().end()
        memory = PartyMemory()
        memory.follow(arena.do(FitPicture(pixel=0.008)).fight.history)
        assert Hex(0, 2) not in memory.view.state.fog.known

    @pytest.mark.parametrize("degrees", range(0, 360, 30))
    def test_printed_hexes_flat_or_pointy_land_on_the_grid(self, degrees):
        def printed(along, aslant):
            """Their centers are 1.7 apart."""
            turns = (along, math.radians(degrees)), (aslant, math.radians(degrees + 60))
            x = sum(1.7 * steps * math.sin(angle) for steps, angle in turns)
            return 0.4 + x, 1.1 + sum(1.7 * steps * math.cos(angle) for steps, angle in turns)

        command = FitPicture.to_hexes(self.PICTURE, printed(0, 0), printed(4, 0), 4)
        assert command.turned == (degrees % 60 == 30)
        for steps in product(range(-3, 4), repeat=2):
            point = command.moved(self.PICTURE, printed(*steps))
            assert point == pytest.approx(Hex.at(*point).center, abs=1e-6)

    def test_a_scale_past_the_largest_map_is_refused(self):
        with pytest.raises(Refused, match="limit is 300"):
            self.fitted(FitPicture(pixel=1))
