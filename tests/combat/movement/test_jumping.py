"""Jumping and vaulting."""

import pytest

from arena import fighter
from passado import Refused
from passado.combat.gm.setup import Reposition
from passado.combat.movement.jumping import broad_jump
from passado.tactics import suggest
from terrain import band, course, route

ANZO = fighter(basic_move=6, dx=12)


@pytest.mark.parametrize(("run", "feet"), [(0, 4.5), (4, 8.5), (6, 9)])
def test_a_broad_jump_at_move_6(run, feet):
    arena = course(ANZO)
    assert broad_jump(arena.game, arena["ann"], run) == feet


def test_two_turns_of_concentration_double_it():
    arena = (
        course(ANZO).maneuver("concentrate").turn_of("ann").maneuver("concentrate").turn_of("ann")
    )
    assert [broad_jump(arena.game, arena["ann"], run) for run in (0, 4, 6)] == [9, 17, 18]


def test_third_edition_jumps_by_st():
    arena = course(fighter(st=13), edition=3)
    assert broad_jump(arena.game, arena["ann"], 0) == (13 - 3) / 2


def test_the_path_shows_the_jump_its_roll_and_its_chance():
    way = route(course(ANZO, pit=band(-2)), (0, -3))
    assert (way.refusal, way.working) == (None, "forward 1 + jump 3")
    assert way.remarks[0].startswith("Jumps 3 ft: DX 12, 74%")


@pytest.mark.parametrize(
    ("roll", "ends"),
    [(12, ((0, -4), "standing")), (13, ((0, -3), "prone")), (18, ((0, -2), "prone"))],
)
def test_a_failure_lands_prone_and_a_critical_one_falls_in(roll, ends):
    ann = course(ANZO.but(hp=60), pit=band(-2)).move((0, -4), jump=roll)["ann"]
    assert (ann.hex, ann.posture) == ends


def test_a_wider_gap_needs_a_run():
    with pytest.raises(Refused, match=r"The gap is 6 ft, and Ann can jump 4\.5 from there"):
        course(ANZO, pit=band(-1, -2)).move((0, -3))
    assert course(ANZO, pit=band(-3, -4)).move((0, -5), jump=10)["ann"].hex == (0, -5)


@pytest.mark.plays("super-jump")
def test_super_jump_doubles_it():
    arena = course(ANZO.but(traits={"Super Jump": 1}), pit=band(-1, -2, -3))
    assert arena.move((0, -4), jump=10)["ann"].hex == (0, -4)


def test_a_safe_way_is_preferred():
    assert not any(stride.feat for stride in route(course(ANZO, pit=[(0, -1)]), (0, -2)).strides)


def test_a_jump_is_no_step():
    with pytest.raises(Refused, match="a jump takes a Move"):
        course(ANZO, pit=band(-1)).maneuver("attack").move((0, -2))


def test_onto_a_table_takes_the_turn_and_gives_its_height():
    arena = course(ANZO, table=[(0, -1), (0, -2)]).move((0, -1), jump=12)
    with pytest.raises(Refused):
        arena.move((0, -2))
    arena.do(Reposition(places={"bob": (1, -2)})).end().attack("ann", attack=10)
    assert arena.scores["dodge"] == arena["ann"].sheet.dodge + 1


def test_from_a_table_it_walks_along_it_and_steps_down():
    arena = course(ANZO, table=[(0, -1), (0, -2)]).do(Reposition(places={"ann": (0, -1)}))
    assert route(arena, (0, -3)).working == "forward 2 + slow going 1"


def test_a_failed_jump_onto_a_table_falls_beside_it():
    ann = course(ANZO, table=[(0, -1)]).move((0, -1), jump=13)["ann"]
    assert (ann.hex, ann.posture) == ((0, 0), "prone")


def test_an_acrobat_vaults_after_a_run_of_2_yards():
    acrobat = fighter(basic_move=6, skills={"Acrobatics": 14})
    arena = course(acrobat, crate=band(-3)).move((0, -5), vault=14)
    assert (arena["ann"].hex, sum(s.cost for s in arena.state.turn.path)) == ((0, -5), 6)
    assert route(course(ANZO, crate=band(-3)), (0, -5)).refusal


def test_a_suggestion_jumps_a_chasm_that_it_is_likely_to_clear():
    arena = course(fighter("Broadsword", dx=13), pit=band(2))
    arena.fight.do(suggest(arena.game).commands[0])
    assert arena.asking == "jump"
