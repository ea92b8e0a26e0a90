"""Fire, grease and clouds act on whoever enters or stays, and end on time."""

import pytest

from arena import Arena, duel, fighter
from monsters import shot, trait, victim, with_traits
from passado import Fight, Hex
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.edit_map import Build
from passado.combat.gm.lasting import LayLasting, RemoveLasting
from passado.combat.gm.setup import Paint
from passado.combat.space.lasting import extend_lasting
from passado.errors import Refused
from passado.model.battlefield import Terrain
from passado.model.figure import Posture
from passado.model.route import Gait
from passado.model.walls import Wall
from passado.views.moving import Moves

AHEAD = Hex(0, -2)


def field(what, at=AHEAD, yards=10, **more):
    arena = duel(fighter("Broadsword"), fighter("Broadsword"), yards=yards)
    return arena.do(LayLasting(what=what, at=at, **more))


def burns(arena):
    return [roll.dice for roll in arena.rolls("lasting-damage")]


def remarks(arena, to):
    return Moves(arena.game).route([to], Gait.CHEAPEST, None).remarks


def test_crossing_fire_burns_once_for_part_of_a_turn():
    arena = field("fire", radius=2).do(LayLasting(what="fire", at=AHEAD))
    assert "Fire: 1d-3 burn" in remarks(arena, AHEAD)
    arena.move((0, -1), AHEAD, (0, -3)).rig("lasting-damage", 2).end()
    assert (burns(arena), arena["ann"].hp, arena["ann"].hex) == (["1d-3"], 8, (0, -3))


def test_a_whole_turn_in_fire_burns_more_than_leaving_it():
    assert burns(field("fire", at=(0, 0)).end()) == ["1d-1"]
    assert burns(field("fire", at=(0, 0)).move((0, -1)).end()) == ["1d-3"]


def test_the_unconscious_burn_at_the_end_of_the_second():
    arena = Arena().add("Ann", fighter(), (0, 0)).add("Cy", fighter(), (3, 0))
    arena.add("Bob", fighter(), (0, -9), side="Red").start()
    arena.do(Afflict(figure="cy", condition="unconscious")).do(LayLasting(what="fire", at=(3, 0)))
    assert burns(arena.end()) == []
    assert burns(arena.end())[0] == "1d-1"


def test_an_area_ends_as_the_turn_that_laid_it_comes_round():
    arena = field("smoke").do(RemoveLasting(at=AHEAD)).end()
    arena.do(LayLasting(what="fog", at=AHEAD, seconds=2))
    assert list(arena.turn_of("bob").turn_of("ann").state.lasting) == [2]
    assert not arena.end().state.lasting
    assert "The fog clears." in arena.story


def test_an_area_can_be_extended():
    game = field("fog", seconds=2).game.scratch()
    extend_lasting(game, 1, 60)
    assert game.state.lasting[1].ends.second == 63


def test_grease_takes_a_roll_and_stops_whoever_falls():
    arena = field("grease")
    assert "Grease: DX 8, 26%, or falls" in remarks(arena, AHEAD)
    arena.move((0, -1), AHEAD, (0, -3), grease=9)
    assert (arena["ann"].hex, arena["ann"].posture) == (AHEAD, Posture.PRONE)
    assert field("grease", radius=2).move((0, -1), AHEAD, (0, -3), grease=8)["ann"].hex == (0, -3)


def test_grease_hinders_melee_and_defenses():
    dry = duel(fighter("Broadsword"), fighter("Broadsword")).attack("bob", attack=9)
    arena = field("grease", at=(0, 0), yards=1, radius=2).attack("bob")
    assert arena.target == 9
    assert arena.answer(attack=9).scores == {key: n - 3 for key, n in dry.scores.items()}


def test_an_attacker_steps_round_fire_to_its_foe():
    arena = field("fire", at=(0, -1), yards=2)
    arena.attack("bob", maneuver="all-out-attack:determined")
    assert arena["ann"].hex.distance(AHEAD) == 1
    assert burns(arena) == []


def test_an_area_stops_at_a_wall_and_fire_at_water():
    arena = Arena().do(Build(walls=(Wall(a=(-9, -0.7), b=(9, -0.7)),)))
    arena.do(LayLasting(what="fog", at=(0, 0), radius=2))
    assert arena.state.lasting[1].hexes == set(Hex(0, 0).within(1)) - {(0, -1)}
    arena.do(Paint(hexes=((5, 5),), terrain=Terrain.SHALLOWS))
    with pytest.raises(Refused, match="no fire there"):
        arena.do(LayLasting(what="fire", at=(5, 5)))


def test_areas_are_saved_and_undone(tmp_path):
    arena = field("fire", radius=3, seconds=10)
    arena.fight.save_as(tmp_path / "fire.passado")
    arena.fight.close()
    fight = Fight.open(tmp_path / "fire.passado")
    assert len(fight.state.lasting[1].hexes) == 19
    fight.undo()
    assert fight.state.lasting == {}
    fight.close()


def test_a_persistent_attack_strikes_again_each_second():
    gas = trait("Toxic Attack", "Area Effect", "Persistent", line=shot("1d tox"))
    arena = duel(with_traits(gas), victim(), yards=6)
    arena.attack("bob", weapon="toxic-attack", attack=9)
    while arena.question:
        arena.fight.choose() if hasattr(arena.question, "options") else arena.fight.roll(1)
    assert len(arena.turn_of("ann").rolls("damage")) == 1
    assert len(arena.turn_of("ann").rolls("damage")) == 2
    assert arena.state.lasting[1].ends.second == 11


def test_a_retreat_into_fire_burns_at_once():
    arena = field("fire", yards=1).attack("bob", attack=9, defense=("dodge+retreat", 5))
    assert (arena["bob"].hex, burns(arena)) == (AHEAD, ["1d-3"])
