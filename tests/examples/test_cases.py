"""Mistakes of melee and movement that other tools have shipped."""

import pytest

from arena import NORTH, NORTHEAST, SOUTH, Arena, duel, fighter
from passado import Fight, Hex, Refused
from passado.combat.gm.overrides import Hurt, SetPoints, SetPosture
from passado.combat.gm.setup import Face, Paint, RemoveFigure, RestoreFigure
from passado.dice import Dice
from passado.model.route import Gait

SWORD = fighter("Broadsword", skill=14)


def test_a_limb_takes_only_what_cripples_it():
    arena = duel(SWORD, fighter(hp=11))
    arena.do(Hurt(figure="bob", dice=Dice(0, 9), type="cr", location="arm"))
    assert arena["bob"].hp == 5
    assert "right arm crippled" in arena["bob"].conditions


def test_one_wound_calls_for_one_knockdown_roll():
    arena = duel(SWORD, fighter(ht=12))
    arena.do(Hurt(figure="bob", dice=Dice(0, 1), type="imp", location="eye"), knockdown=3)
    assert (arena.targets("knockdown"), arena.question) == ([2], None)


def test_a_weapon_with_many_modes_is_one_parry():
    master = fighter("Spear", skill=14, traits=["Weapon Master"])
    spear = master.weapons[0]
    master = master.but(weapons=(spear.but(modes=spear.modes * 2), *master.weapons[1:]))
    arena = duel(SWORD, master)
    arena.attack("bob", maneuver="all-out-attack:double", attack=10, defense=("parry:spear", 8))
    scores = arena.attack("bob", attack=10).scores
    assert {k: v for k, v in scores.items() if "parry" in k and "+" not in k} == {"parry:spear": 8}


def test_block_gets_every_bonus():
    arena = duel(SWORD, fighter("Medium Shield", skill=15, traits=["Combat Reflexes"]))
    assert arena.attack("bob", attack=10).scores["block:medium-shield"] == 13


@pytest.mark.parametrize(("hp", "move", "dodge"), [(3, 3, 4), (4, 5, 8)])
def test_reeling(hp, move, dodge):
    arena = duel(SWORD, fighter(hp=12)).do(SetPoints(figure="bob", hp=hp))
    assert arena.attack("bob", attack=10).scores["dodge"] == dodge
    arena.answer(defense=("dodge", 4), fumble=7).end().do(Face(figure="bob", facing=NORTH))
    with pytest.raises(Refused):
        arena.move((0, -2 - move))
    assert arena.move((0, -1 - move))["bob"].hex == (0, -1 - move)


def test_a_parry_from_the_weapon_side_and_none_from_behind():
    arena = duel(SWORD, fighter("Broadsword", skill=16)).do(Face(figure="bob", facing=SOUTH - 2))
    assert arena.attack("bob", attack=10).scores["parry:broadsword"] == 9
    assert arena.do(Face(figure="bob", facing=NORTH)).asking == "damage"


def test_a_prone_figure_moves_one_hex():
    arena = duel(fighter(basic_move=6), SWORD, yards=5).do(
        SetPosture(figure="ann", posture="prone")
    )
    with pytest.raises(Refused):
        arena.move((0, -2))
    arena.move((0, -1))
    with pytest.raises(Refused):
        arena.move((0, -2))


@pytest.mark.parametrize(("traits", "skill"), [([], 11), (["High Pain Threshold"], 14)])
def test_shock_lasts_for_the_next_turn_only(traits, skill):
    arena = duel(SWORD, fighter("Broadsword", skill=14, traits=traits))
    arena.do(Hurt(figure="bob", dice=Dice(0, 3))).end().attack("ann", attack=16)
    arena.turn_of("bob").attack("ann", attack=16)
    assert (arena.targets("attack"), arena["bob"].conditions) == ([skill, 14], [])


def test_a_radius_of_3_is_5_across_and_19_in_all():
    area = Hex(3, -7).within(2)
    assert (len(set(area)), len({at.q for at in area})) == (19, 5)


@pytest.mark.parametrize("start", [Hex(0, 0), Hex(1, 0), Hex(-3, 2)])
def test_every_neighbor_is_one_hex_away(start):
    assert [start.distance(at) for at in start.neighbors()] == [1] * 6


@pytest.mark.parametrize("to", [(2, -3), (3, -1), (1, 1), (2, 0)])
def test_a_path_and_its_mirror_image_cost_the_same(to):
    def cost(q, r):
        arena = Arena().add("Ann", fighter(basic_move=9), (0, 0)).start().move((q, r))
        return sum(stride.cost for stride in arena.state.turn.path)

    assert cost(*to) == cost(-to[0], to[0] + to[1])


def test_a_figure_faces_the_way_it_last_went():
    arena = Arena().add("Ann", fighter(), (0, 0)).start().move((0, -1), (1, -2))
    assert arena["ann"].facing == NORTHEAST


@pytest.mark.parametrize("gait", Gait)
def test_there_is_no_way_into_a_sealed_room(gait):
    arena = Arena().add("Ann", fighter(), (0, 0)).start()
    arena.do(Paint(hexes=Hex(0, -3).neighbors(), terrain="wall"))
    with pytest.raises(Refused, match="no way there"):
        arena.move((0, -3), gait=gait)


def test_a_figure_removed_long_ago_can_be_got_back(tmp_path):
    arena = duel(SWORD, fighter()).do(SetPoints(figure="bob", hp=7))
    arena.fight.save_as(tmp_path / "fight.passado")
    arena.do(RemoveFigure(figure="bob")).end().move((0, -1)).end().fight.close()
    with Fight.open(tmp_path / "fight.passado") as fight:
        fight.do(RestoreFigure(figure="bob"))
        bob = fight.state.figures["bob"]
    assert (bob.hp, bob.hex.distance(Hex(0, -1))) == (7, 1)


def test_ten_turns_are_in_the_file_without_any_saving_or_closing(tmp_path):
    arena = duel(SWORD, fighter())
    arena.fight.save_as(tmp_path / "fight.passado")
    for _ in range(10):
        arena.end()
    assert Fight.read(tmp_path / "fight.passado").state.round == 6
    arena.fight.close()
