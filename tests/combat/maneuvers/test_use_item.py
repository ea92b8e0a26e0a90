"""Potions, blade poison and flasks. Ann has them, and Bob is her foe."""

import pytest

from arena import SOUTH, Arena, duel, fighter
from passado import Refused, Use
from passado.combat.gm.overrides import Equip, SetPoints
from passado.combat.gm.supplies import SetItemCount
from passado.tactics.turn import suggest
from passado.views.dock import summary
from stocked import carrying, counts

MINOR = "Minor Healing Potion"
MARK = fighter(hp=100)


def used(arena, item, subject=None, **answers):
    for _ in range(2):
        arena.do(Use(item=item, subject=subject)).turn_of("ann")
    return arena.do(Use(item=item, subject=subject), **answers)


def hurt(equipment, hp=2, yards=1, **rules):
    return duel(carrying(equipment), MARK, yards=yards, **rules).do(SetPoints(figure="ann", hp=hp))


def scores(arena):
    return {score.name: score.value for score in summary(arena.game, arena["ann"]).scores}


@pytest.mark.parametrize("edition", [3, 4])
def test_a_potion_takes_three_readies_and_is_counted(edition):
    arena = used(hurt(f"2 {MINOR}s", edition=edition), MINOR)
    assert (arena["ann"].hp, str(arena.question.dice)) == (2, "1d")
    assert (arena.answer(potion=4)["ann"].hp, counts(arena["ann"])) == (6, {MINOR: 1})


@pytest.mark.parametrize(
    ("item", "dice"),
    [("Major Healing Potion", "2d"), ("Great Healing Potion", "4d"), ("Red Elixir", "2d+1")],
)
def test_the_name_or_the_notes_give_the_dice(item, dice):
    notes = " (heals 2d+1 HP)" if "Red" in item else ""
    assert str(used(hurt(item + notes), item).question.dice) == dice


def test_healing_is_doubled_at_20_hp_and_stops_at_full():
    ann = carrying(f"2 {MINOR}s", "ST 24; DX 10; IQ 10; HT 10")
    arena = used(duel(ann, MARK).do(SetPoints(figure="ann", hp=12)), MINOR, potion=5)
    assert arena["ann"].hp == 22
    assert used(arena.turn_of("ann"), MINOR, potion=5)["ann"].hp == 24


def test_ending_an_idle_turn_goes_on_with_it_and_another_maneuver_does_not():
    arena = hurt(MINOR).do(Use(item=MINOR)).turn_of("ann").maneuver("do-nothing").turn_of("ann")
    assert f"{MINOR} 1/3" in arena["ann"].conditions
    assert arena.turn_of("ann").end(potion=3)["ann"].hp == 5


def test_what_cannot_be_used_is_refused_and_costs_nothing():
    arena = used(hurt(MINOR), MINOR, potion=1).turn_of("ann")
    with pytest.raises(Refused, match=f"no {MINOR} left"):
        arena.do(Use(item=MINOR))
    with pytest.raises(Refused, match="has no “Wand” to use"):
        arena.do(Use(item="Wand"))
    arena.do(SetItemCount(figure="ann", item=MINOR, count=3))
    with pytest.raises(Refused, match="Bob is a foe"):
        arena.do(Use(item=MINOR, subject="bob"))
    assert (arena.state.turn.acted, counts(arena["ann"])) == (False, {MINOR: 3})


def test_it_takes_a_hand_that_holds_no_weapon():
    arena = hurt(f"Broadsword; Large Knife; {MINOR}")
    with pytest.raises(Refused, match="no hand is free"):
        arena.do(Equip(figure="ann", weapon="large-knife", place="off")).do(Use(item=MINOR))


def test_a_friend_within_a_yard_can_be_given_it():
    arena = Arena().add("Ann", carrying(MINOR), (0, 0)).add("Cy", fighter(), (1, 0))
    arena.add("Bob", MARK, (0, -9), SOUTH, "Red").start().do(SetPoints(figure="cy", hp=1))
    assert used(arena, MINOR, "cy", potion=6)["cy"].hp == 7


@pytest.mark.parametrize(
    ("potion", "answers", "changes"),
    [
        ("Agility Potion", {"potion": 4}, {"Sword": "18", "Parry": "12"}),
        ("Speed Potion", {}, {"Move": "7", "Dodge": "10"}),
    ],
)
def test_a_potion_raises_scores(potion, answers, changes):
    arena = hurt(f"Broadsword; {potion}", hp=12)
    before = scores(arena)
    assert scores(used(arena, potion, **answers)) == before | changes


def test_a_strength_potion_adds_damage():
    """ST 12 swings for 1d+2 and ST 14 for 2d, and a broadsword adds 1."""
    arena = used(hurt("Broadsword; Strength Potion", hp=12), "Strength Potion", potion=2)
    arena.turn_of("ann").attack("bob", attack=10, defense=("dodge", 16))
    assert str(arena.question.dice) == "2d+1"


def test_invulnerability_gives_dr_3():
    arena = used(hurt("Invulnerability Potion", hp=12), "Invulnerability Potion").end()
    arena.attack("ann", attack=9, defense=("dodge", 16), damage=3)
    assert arena["ann"].hp == 12


def test_paut_gives_a_caster_4_fp():
    ann = carrying("Paut", more="Spells: Light-12.\n")
    assert used(duel(ann, MARK).do(SetPoints(figure="ann", fp=3)), "Paut")["ann"].fp == 7


def test_blade_poison_follows_up_one_hit():
    arena = used(hurt("Broadsword; 2 doses of Bladeblack", hp=12), "Bladeblack").turn_of("ann")
    arena.attack("bob", attack=10, defense=("dodge", 16), damage=4)
    assert arena.target == 10 - 5
    arena.fight.roll(12)
    assert arena.answer(damage=20)["bob"].hp == 100 - 6 - 20
    assert (arena["ann"].conditions, counts(arena["ann"])) == ([], {"Bladeblack": 1})


def test_a_flask_is_drawn_thrown_and_gone():
    arena = hurt("2 Acid Flasks", hp=12, yards=5).do(Use(item="Acid Flask")).turn_of("ann")
    arena.attack("bob", attack=9, defense=("dodge", 16), damage=3)
    assert (arena["bob"].hp, arena.state.dropped, len(arena["ann"].lost)) == (97, (), 1)


def test_use_draws_a_grenade_and_then_arms_it():
    arena, grenade = hurt("Broadsword; Grenade"), Use(item="Fragmentation Grenade")
    assert (
        "live fragmentation grenade"
        in arena.do(grenade).turn_of("ann").do(grenade)["ann"].conditions
    )


def test_the_players_do_not_learn_an_npc_s_potion():
    arena = Arena().add("Ann", carrying(MINOR), (0, 0), player_rolls=False)
    arena.add("Bob", MARK, (0, -3), SOUTH, "Red").start().do(SetPoints(figure="ann", hp=2))
    notes = [note for note in used(arena, MINOR).fight.log if MINOR in note.text]
    assert [note.public for note in notes] == [
        "Ann draws a vial.",
        "Ann opens a vial.",
        "Ann drinks a potion.",
    ]


def test_undo_gives_the_potion_back():
    arena = used(hurt("Speed Potion"), "Speed Potion")
    arena.fight.undo()
    assert counts(arena["ann"]) == {"Speed Potion": 1}


@pytest.mark.parametrize(("hp", "yards", "drinks"), [(3, 12, True), (3, 3, False), (9, 12, False)])
def test_a_suggestion_drinks_only_when_badly_hurt_and_out_of_reach(hp, yards, drinks):
    arena = hurt(f"Broadsword; {MINOR}", hp=hp, yards=yards)
    assert (suggest(arena.game).commands == (Use(item=MINOR),)) == drinks


@pytest.mark.parametrize(
    ("flask", "answers", "kind", "hexes"),
    [
        ("Alchemist's Fire", {"defense": ("dodge", 16), "damage": 2}, "fire", 1),
        ("Smoke Bomb", {}, "smoke", 7),
    ],
)
def test_a_flask_leaves_fire_or_smoke_where_it_breaks(flask, answers, kind, hexes):
    arena = hurt(flask, hp=12, yards=5).do(Use(item=flask)).turn_of("ann")
    (area,) = arena.attack("bob", attack=9, **answers).state.lasting.values()
    assert (area.kind, len(area.hexes), (0, -5) in area.hexes) == (kind, hexes, True)
