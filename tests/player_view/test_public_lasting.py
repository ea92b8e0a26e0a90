"""What the players see by a light, and of an area."""

from arena import Arena, fighter
from passado import Hex
from passado.combat.gm.edit_map import Build, SetDarkness
from passado.combat.gm.lasting import CarryLight, LayLasting, PlaceLight
from passado.model.walls import Wall
from passado.player_view.party_memory import PartyMemory

ORC = Hex(0, -9)


def cave(*, dark=False, **orc):
    arena = Arena().add("Ann", fighter(), (0, 0))
    if dark:
        arena.do(SetDarkness(hexes=tuple(arena.state.battlefield.hexes()), level=10))
    return arena.add("Orc", fighter(), ORC, side="Red", player_rolls=False, **orc).start()


def witnessed(arena):
    memory = PartyMemory()
    memory.follow(arena.fight.history)
    return memory.view.state, [note.text for note in memory.log]


def test_a_torch_shows_the_ground_and_whoever_it_reaches():
    arena = cave(dark=True).do(CarryLight(figure="ann"))
    shown, _ = witnessed(arena)
    assert set(shown.fog.in_sight) == set(Hex(0, 0).within(6))
    assert (list(shown.figures), shown.battlefield.darkness[Hex(0, -6)]) == (["ann"], 3)
    shown, log = witnessed(arena.move((0, -3)))
    assert "orc" in shown.figures
    assert "Orc comes into view." in log


def test_a_foes_torch_gives_it_away_unless_it_is_hidden():
    assert "orc" in witnessed(cave(dark=True).do(CarryLight(figure="orc")))[0].figures
    lurking = cave(dark=True, hidden=True)
    assert witnessed(lurking) == witnessed(
        lurking.do(CarryLight(figure=list(lurking.state.figures)[-1]))
    )


def test_what_is_behind_a_wall_changes_nothing():
    arena = cave(dark=True).do(Build(walls=(Wall(a=(-30, -2.6), b=(30, -2.6)),)))
    before = witnessed(arena.do(CarryLight(figure="ann")))
    for what in ("fire", "fog"):
        arena.do(LayLasting(what=what, at=(0, -3), radius=3, seconds=9))
    assert witnessed(arena.do(PlaceLight(at=(0, -4))).do(CarryLight(figure="orc"))) == before


def test_fog_shows_its_extent_and_hides_all_in_it_and_behind_it():
    arena = cave().do(LayLasting(what="fog", at=(0, -5), radius=3, seconds=1))
    shown, log = witnessed(arena.do(LayLasting(what="fire", at=(0, -5))))
    [fog] = shown.lasting.values()
    assert (fog.kind, len(fog.hexes), fog.ends) == ("fog", 19, None)
    assert log[-2:] == ["Fog covers the ground.", "Orc is out of sight."]
    assert [Hex(0, r) in shown.fog.in_sight for r in (-2, -3, -9)] == [True, False, False]
    assert "The fog clears." in witnessed(arena.turn_of("ann"))[1]
