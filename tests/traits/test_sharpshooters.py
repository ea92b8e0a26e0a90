"""Heroic Archer, Gunslinger and Fast-Draw."""

import pytest

from arena import Arena, duel, fighter
from passado import Attack
from passado.combat.body.ammunition import seconds_to_load
from passado.combat.maneuvers.fast_draw import FastDraw
from passado.combat.maneuvers.quick_loading import LoadQuickly
from passado.tactics.turn import suggest

MARK = fighter(hp=100)


def archer(*traits, skill=16, **skills):
    known = {"Fast-Draw (Arrow)": 14}
    return fighter("Longbow", skill=skill, st=12, skills=known, traits=traits, **skills)


def having_shot(sheet, **rules):
    return duel(sheet, MARK, yards=10, **rules).attack("bob", attack=16).turn_of("ann")


def to_load(arena):
    return seconds_to_load(arena["ann"], arena["ann"].sheet.weapons[0])


@pytest.mark.plays("heroic-archer")
def test_acc_without_aim_and_no_bulk_on_the_run():
    def skill(sheet, maneuver):
        return duel(sheet, fighter(size=-1), yards=5).attack("bob", maneuver=maneuver).target

    plain, heroic = archer(skill=15), archer("Heroic Archer", skill=15)
    assert (skill(plain, "attack"), skill(plain, "move-and-attack")) == (12, 4)
    assert (skill(heroic, "attack"), skill(heroic, "move-and-attack")) == (15, 12)


@pytest.mark.parametrize(("seconds", "value"), [(0, 15), (1, 16), (2, 17), (3, 17)])
def test_aim_adds_1_and_then_2(seconds, value):
    arena = duel(archer("Heroic Archer"), MARK, yards=10)
    for _ in range(seconds):
        arena.maneuver("aim", "bob").turn_of("ann")
    assert arena.attack("bob").target == value


def test_a_heroic_archer_shoots_in_close_combat():
    arena = duel(archer("Heroic Archer"), MARK).move((0, -1))
    assert arena.attack("bob", weapon="longbow").target == 16


@pytest.mark.parametrize(
    ("more", "roll", "shot"), [((), 13, 12), (("Weapon Master (Bow)",), 15, 14)]
)
def test_a_shot_every_second(more, roll, shot):
    arena = having_shot(archer("Heroic Archer", *more)).action("ann", "fast-draw", fast_draw=10)
    assert arena.action("ann", "quick-ready").target == roll
    assert arena.answer(quick_ready=10).attack("bob").target == shot


def test_a_failed_quick_ready_is_a_plain_ready():
    arena = having_shot(archer("Heroic Archer")).action("ann", "fast-draw", fast_draw=10)
    arena.action("ann", "quick-ready", quick_ready=14)
    assert (arena.state.turn.maneuver, to_load(arena)) == ("ready", 0)


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(("roll", "maneuver", "left"), [(14, None, 1), (15, "ready", 2)])
def test_fast_drawing_an_arrow(edition, roll, maneuver, left):
    arena = having_shot(archer(), edition=edition).action("ann", "fast-draw", fast_draw=roll)
    assert (arena.state.turn.maneuver, to_load(arena)) == (maneuver, left)


def test_fast_drawing_ammunition():
    arena = having_shot(fighter("9mm Pistol", skills={"Fast-Draw (Ammo)": 12}))
    assert (to_load(arena), to_load(arena.action("ann", "fast-draw", fast_draw=10))) == (3, 2)


@pytest.mark.parametrize(
    ("roll", "maneuver", "held"), [(10, None, True), (15, "ready", True), (18, "ready", False)]
)
def test_fast_drawing_a_weapon_in_fourth_edition(roll, maneuver, held):
    arena = duel(fighter("Broadsword", "Dagger", skills={"Fast-Draw (Knife)": 12}), MARK)
    arena.do(FastDraw(weapon="dagger"), fast_draw=roll)
    assert (arena.state.turn.maneuver, bool(arena["ann"].grip("dagger"))) == (maneuver, held)


def test_suggestions_shoot_each_second_and_do_not_aim():
    assert isinstance(
        suggest(duel(archer("Heroic Archer"), MARK, yards=10).game).commands[-1], Attack
    )
    arena = having_shot(archer("Heroic Archer"))
    for way in ("fast-draw", "quick-ready"):
        assert suggest(arena.game).commands == (LoadQuickly(weapon="longbow", way=way),)
        arena.action("ann", way).fight.roll(8)
    assert isinstance(suggest(arena.game).commands[-1], Attack)


@pytest.mark.plays("gunslinger")
@pytest.mark.parametrize(
    ("gun", "fields", "value"),
    [
        ("Assault Rifle", {}, 14 - 6 + 3),
        ("9mm Pistol", {}, 14 - 6 + 2),
        ("Assault Rifle", {"maneuver": "move-and-attack"}, 14 - 6),
        ("Longbow", {}, 14 - 6),
    ],
)
def test_gunslinger(gun, fields, value):
    arena = Arena().add("Ann", fighter(gun, skill=14, st=12, traits=["Gunslinger"]), (0, 10))
    arena.add("Bob", MARK, (0, -10), side="Red").start()
    assert arena.attack("bob", **fields).target == value
