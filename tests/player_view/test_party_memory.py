"""What the party sees and remembers."""

import random

import pytest

from arena import SOUTH, Arena, fighter
from passado import Attack, Fight, Hex, Remark
from passado.combat.attacks.areas import LayArea
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.edit_map import Build, SetDarkness, SwingDoor, UseMap, WriteLabel
from passado.combat.gm.fog import Reveal, room
from passado.combat.gm.overrides import Equip, Retag
from passado.combat.gm.setup import Paint, RemoveFigure, Reposition
from passado.dice import Dice
from passado.geometry.segments import crossing, footing
from passado.model.battlefield import Battlefield, Terrain, Veil
from passado.model.region import Region
from passado.model.sheet import Damage
from passado.model.walls import Wall, WallKind
from passado.player_view.field_of_view import FieldOfView
from passado.player_view.party_memory import PartyMemory

HERE, BEYOND = Hex(0, 0), Hex(0, -5)


def gatehouse():
    """A wall right across the map, with a door due north of Ann. An orc is behind it."""
    arena = Arena().do(Build(walls=(Wall(a=(-30, -2.5), b=(30, -2.5)),)))
    arena.do(Build(walls=(Wall(a=(-0.8, -2.5), b=(0.8, -2.5), kind=WallKind.DOOR),)))
    arena.add("Ann", fighter("Broadsword"), HERE)
    return arena.add("Orc", fighter("Axe"), BEYOND, SOUTH, side="Red", player_rolls=False).start()


def swing(arena):
    walls = arena.state.battlefield.walls
    return arena.do(SwingDoor(door=next(k for k in walls if walls[k].kind is WallKind.DOOR)))


def witnessed(arena):
    memory = PartyMemory()
    memory.follow(arena.fight.history)
    return memory


def shown(arena):
    return witnessed(arena).view.state


def test_a_region_holds_the_corners_of_the_largest_map():
    hexes = list(Battlefield(columns=300, rows=300).hexes())
    corners = {hexes[0], hexes[299], hexes[-300], hexes[-1]}
    assert set(Region.of(corners)) == corners
    assert set(Region.of(corners).grown()) == {near for at in corners for near in at.within(1)}
    assert Hex(9999, 0) not in Region.of([*corners, Hex(9999, 0)])


def test_the_horizon_agrees_with_a_line_drawn_to_each_hex():
    dice = random.Random(1)
    ends = [[dice.uniform(-9, 9) for _ in range(4)] for _ in range(8)]
    walls = [Wall(a=(x, y), b=(x + u / 3, y + v / 3)) for x, y, u, v in ends]
    field = Battlefield(columns=21, rows=21, walls=dict(enumerate(walls)))
    clear = {
        at
        for at in field.hexes()
        if all(crossing(footing(HERE), footing(at), w.a, w.b) is None for w in walls)
    }
    assert 100 < len(clear) < 400
    # A line that grazes the end of a wall may fall to either side.
    assert len(clear ^ set(FieldOfView(field).from_hex(HERE))) <= 4


def test_a_door_shows_what_is_behind_it_and_only_the_ground_is_remembered():
    arena = gatehouse()
    assert (list(shown(arena).figures), BEYOND in shown(arena).fog.known) == (["ann"], False)
    assert shown(swing(arena)).order == ("ann", "orc")
    state = shown(swing(arena))
    assert (state.order, BEYOND in state.fog.known, BEYOND in state.fog.in_sight) == (
        ("ann",),
        True,
        False,
    )
    assert [note.text for note in witnessed(arena).log[-4:]] == [
        "A door opens.",
        "Orc comes into view.",
        "A door closes.",
        "Orc is out of sight.",
    ]


def test_a_turn_that_began_out_of_sight_gets_its_heading():
    arena = gatehouse().end()
    assert witnessed(arena).log[-1].figure == "ann"
    assert [note.text for note in witnessed(swing(arena)).log[-3:]] == [
        "Orc’s turn.",
        "A door opens.",
        "Orc comes into view.",
    ]


def test_a_deserter_is_remembered_on_its_new_side():
    arena = gatehouse().add("Cy", fighter(), (2, -6), player_rolls=False)
    view = witnessed(arena.do(Retag(figure="cy", side="Red"))).view
    assert ("cy" in view.state.figures, view.met["cy"].side) == (False, "Red")


def test_remembered_ground_stays_as_it_was_last_seen():
    arena, spot = swing(swing(gatehouse())), Hex(0, -7)
    arena.do(Paint(hexes=(spot,), terrain=Terrain.PIT))
    arena.do(Build(walls=(Wall(a=(-1, -8.5), b=(1, -8.5)),)))
    field = shown(arena).battlefield
    assert (field.at(spot), len(field.walls)) == (Terrain.OPEN, 3)
    field = shown(swing(arena)).battlefield
    assert (field.at(spot), len(field.walls)) == (Terrain.PIT, 4)


def test_memory_follows_undo_and_survives_reopening(tmp_path):
    arena = gatehouse()
    shut, memory = arena.fight.history.head, PartyMemory()
    for count in range(70):
        swing(arena) if count % 9 == 4 else arena.do(Remark(text=f"Line {count}"))
        memory.follow(arena.fight.history)
    last = arena.fight.history.head
    for step in (last - 1, last - 40, shut, last):
        arena.fight.go_to(step)
        memory.follow(arena.fight.history)
        assert (memory.view, memory.log) == (witnessed(arena).view, witnessed(arena).log)
        assert (BEYOND in memory.view.state.fog.known) == (step != shut)
    arena.do(Reveal(hexes=(Hex(9, -12),))).fight.save_as(tmp_path / "gate.passado")
    arena.fight.close()
    reopened = PartyMemory()
    reopened.follow(Fight.read(tmp_path / "gate.passado").history)
    assert reopened.view == witnessed(arena).view


def test_a_step_is_taken_without_going_over_the_rest():
    arena = gatehouse()
    memory = witnessed(arena)
    assert len(list(memory.replay(swing(arena).fight.history))) == 1
    assert not memory.follow(arena.fight.history)


def test_nothing_is_remembered_of_the_setup_or_of_another_map():
    arena = Arena().add("Ann", fighter(), HERE)
    arena.do(Build(walls=(Wall(a=(-30, -2.5), b=(30, -2.5)),))).start()
    assert BEYOND not in shown(arena).fog.known
    walled = arena.state.battlefield
    assert BEYOND in shown(arena.do(Reveal())).fog.known
    assert BEYOND not in shown(arena.do(UseMap(battlefield=walled))).fog.known


def test_ground_passed_on_a_walk_is_remembered():
    arena = swing(gatehouse().do(Reposition(places={"ann": Hex(-2, -1)}))).move((2, -3))
    far = Hex(0, -12)
    assert (far in shown(arena).fog.known, far in shown(arena).fog.in_sight) == (True, False)


@pytest.mark.parametrize(("level", "yards", "seen"), [(9, 4, True), (10, 4, False), (10, 1, True)])
def test_pitch_darkness_hides_all_but_the_next_hex(level, yards, seen):
    at = Hex(0, yards)
    arena = gatehouse().do(Reposition(places={"orc": at})).do(SetDarkness(hexes=(at,), level=level))
    assert ("orc" in shown(arena).figures, at in shown(arena).fog.in_sight) == (seen, seen)


def test_solid_hexes_are_seen_and_hide_what_is_behind():
    row = tuple(Hex(q, 3 - q // 2) for q in range(-20, 21))
    fog = shown(gatehouse().do(Paint(hexes=row, terrain=Terrain.ROCK))).fog
    assert (Hex(0, 3) in fog.in_sight, Hex(0, 4) in fog.in_sight) == (True, False)


def test_the_gm_reveals_and_hides_by_hand():
    arena = gatehouse()
    arena.do(Reveal(hexes=tuple(room(arena.state.battlefield, BEYOND))))
    assert "orc" in shown(arena).figures
    assert "orc" not in shown(arena.do(Retag(figure="orc", hidden=True))).figures
    fog = shown(arena.do(Reveal(veil=Veil.BY_SIGHT))).fog
    assert (BEYOND in fog.known, BEYOND in fog.in_sight) == (True, False)
    assert list(shown(arena.do(Reveal(veil=Veil.HIDDEN))).fog.known) == [HERE]
    assert BEYOND not in shown(arena.do(Reveal(veil=Veil.BY_SIGHT))).fog.known


def test_a_label_is_shown_in_sight_unless_it_is_secret():
    arena = gatehouse()
    for y, text in ((3, "Yard"), (4, "!Trap"), (-6, "Vault")):
        arena.do(WriteLabel(at=(0, y), text=text))
    assert [label.text for label in shown(arena).battlefield.labels.values()] == ["Yard"]


def test_a_party_that_has_left_does_not_hand_the_screen_to_its_foes():
    assert not shown(gatehouse().do(RemoveFigure(figure="ann"))).figures


def drop_axe(arena):
    return arena.do(Equip(figure="orc", weapon=arena["orc"].grips[0].weapon, place="ground"))


def test_what_a_hidden_figure_drops_is_seen_only_once_it_is():
    arena = drop_axe(swing(gatehouse()).do(Retag(figure="orc", hidden=True)))
    assert not shown(arena).dropped
    assert [it.hex for it in shown(arena.do(Retag(figure="orc", hidden=False))).dropped] == [BEYOND]


def test_a_weapon_that_has_been_seen_stays_when_its_owner_hides():
    arena = drop_axe(swing(gatehouse())).do(Retag(figure="orc", hidden=True))
    assert [it.hex for it in shown(swing(swing(arena))).dropped] == [BEYOND]


def test_the_fall_of_the_party_reveals_nothing():
    arena = gatehouse().add("Imp", fighter(), (2, 0), side="Red", player_rolls=False)
    arena.add("Cy", fighter(), (-2, 0)).do(Afflict(figure="cy", condition="unconscious"))
    before = shown(arena.do(Reposition(places={"cy": Hex(3, -9)})))
    after = shown(arena.do(Afflict(figure="ann", condition="dead")))
    assert list(after.figures) == list(before.figures) == ["ann", "imp", "cy"]
    assert after.fog == before.fog
    assert "orc" not in shown(swing(arena)).figures
    assert "orc" in shown(arena.do(Reveal(hexes=(BEYOND,)))).figures


@pytest.mark.parametrize(
    ("shape", "at", "line"),
    [
        ("blast", (0, 1), "An explosion threatens Ann."),
        ("radius", (0, 1), "An area of burning damage threatens Ann."),
        ("cone", (0, 3), "A cone of burning damage threatens Ann."),
        ("radius", (5, 5), "An area of burning damage comes down."),
        ("radius", BEYOND, None),
    ],
)
def test_an_area_is_told_before_what_it_does(shape, at, line):
    arena, damage = gatehouse(), Damage(dice=Dice(1), type="burn")
    lines = len(witnessed(arena).log)
    arena.do(LayArea(shape=shape, at=Hex(*at), toward=HERE, radius=2, damage=damage))
    assert next((note.text for note in witnessed(arena).log[lines:]), None) == line


@pytest.mark.parametrize("veil", [Veil.BY_SIGHT, Veil.HIDDEN])
def test_a_grenade_goes_off_once_whether_its_thrower_is_seen_or_not(veil):
    arena = Arena().add("Orc", fighter("Grenade"), BEYOND, SOUTH, side="Red", player_rolls=False)
    arena.add("Ann", fighter(), HERE).start().do(Reveal(veil=veil))
    arena.maneuver("ready", "arm:fragmentation-grenade").turn_of("orc")
    arena.fight.do(Attack(foe="ann"), 8)
    arena.turn_of("orc").turn_of("orc").end().end()
    (line,) = (note.text for note in witnessed(arena).log if "explo" in note.text)
    assert (line == "An explosion threatens Ann.") == (veil is Veil.HIDDEN)
