"""Holds, and what follows from them."""

from fractions import Fraction
from itertools import product

import pytest

from arena import SOUTH, Arena, duel, fighter
from passado import Attack, Refused
from passado.combat.close.grapple import LetGo
from passado.combat.gm.conditions import Afflict, Relieve
from passado.combat.gm.overrides import SetPosture
from passado.combat.gm.setup import RemoveFigure, Reposition
from passado.views import dock
from passado.views.attack_card import attack_card

WRESTLER = fighter(st=12, dx=11, skills={"Wrestling": 14})
PLAIN = fighter(st=11, dx=12)
KNIFE = fighter("Large Knife", skill=14)
BOB = (0, -1)

both_editions = pytest.mark.parametrize("edition", [3, 4])


def grab(arena, location="torso", **fields):
    return arena.attack(
        "bob", technique="grapple", location=location, attack=8, defense="none", **fields
    )


def held(location="torso", ann=WRESTLER, bob=PLAIN, edition=4, **fields):
    return grab(duel(ann, bob, edition=edition), location, **fields)


def floored(arena):
    return arena.do(SetPosture(figure="bob", posture="prone")).turn_of("ann")


def pinned(**scores):
    return floored(held(**scores)).attack("bob", technique="pin", wrestle=8, resist=15)


class TestGrapple:
    @both_editions
    @pytest.mark.parametrize(
        ("location", "penalty"), [("torso", 0), ("right-arm", -1), ("left-hand", -2), ("neck", -3)]
    )
    def test_it_takes_half_the_location_penalty(self, edition, location, penalty):
        arena = held(location, edition=edition)
        name = location.replace("-", " ")
        assert arena.targets("attack") == [14 + penalty]
        assert f"{name} held by Ann" in arena["bob"].conditions
        assert f"Ann has Bob by the {name}, with both hands." in arena.story

    def test_it_takes_a_free_hand(self):
        with pytest.raises(Refused, match="No hand is free"):
            duel(fighter("Quarterstaff"), PLAIN).attack("bob", technique="grapple")

    def test_a_failed_retreat_is_followed(self):
        arena = duel(WRESTLER, PLAIN)
        arena.attack("bob", technique="grapple", attack=8, defense=("dodge+retreat", 15))
        assert arena["ann"].hex == arena["bob"].hex == (0, -2)
        assert arena["bob"].has("grappled")

    @pytest.mark.parametrize(
        ("location", "skill"),
        [("torso", 10), ("right-arm", 10), ("left-arm", 14), ("left-leg", 14)],
    )
    def test_the_minus_4_is_for_the_part_held(self, location, skill):
        assert held(location, bob=KNIFE).end().attack("ann").target == skill

    def test_the_victim_cannot_leave_unless_more_than_twice_as_strong(self):
        with pytest.raises(Refused, match="Ann has hold of Bob"):
            held(bob=fighter(st=24)).end().move((0, -2))
        assert held(bob=fighter(st=25)).end().move((0, -2))["ann"].conditions == []

    def test_neither_retreats_and_grappling_arms_do_not_parry(self):
        assert held().end().attack("ann", attack=6).scores.keys() == {"dodge"}
        arena = held(mode=1).turn_of("ann").attack("bob", attack=8)
        assert arena.question.option("retreat").reason == "no retreat while grappled"

    @pytest.mark.parametrize("maneuver", ["feint", "wait", "concentrate"])
    def test_some_maneuvers_are_barred(self, maneuver):
        with pytest.raises(Refused, match="grappled"):
            held().end().maneuver(maneuver)

    def test_a_ready_takes_a_dx_roll(self):
        arena = held(bob=KNIFE.but(dx=13)).end().maneuver("ready", "other", struggle=10)
        assert arena.targets("struggle") == [13 - 4]
        assert "held too tightly" in arena.story

    def test_one_kneels_to_a_foe_who_is_down(self):
        arena = grab(duel(WRESTLER, PLAIN).do(SetPosture(figure="bob", posture="prone")))
        assert (arena.targets("attack"), arena["ann"].posture) == ([14 - 2], "kneeling")

    def test_letting_go_is_free_and_may_be_of_one_hand(self):
        arena = held().turn_of("ann").do(LetGo(foe="bob", part="torso", one_hand=True))
        assert arena.attack("bob", weapon="punch", attack=15)["bob"].has("grappled")
        assert arena.do(LetGo(foe="bob", part="torso"))["bob"].conditions == ["close combat"]


class TestTakedown:
    @both_editions
    @pytest.mark.parametrize(
        ("roll", "postures", "holds"),
        [
            (12, ("standing", "prone"), True),
            (13, ("standing", "standing"), True),
            (14, ("prone", "standing"), False),
        ],
    )
    def test_the_loser_falls_and_loses_hold(self, edition, roll, postures, holds):
        arena = held(edition=edition).turn_of("ann")
        arena.attack("bob", technique="takedown", wrestle=roll, resist=10)
        # Bob's DX 12 is at −4, so his ST is better.
        assert (arena.targets("wrestle"), arena.targets("resist")) == ([14], [11])
        assert (arena["ann"].posture, arena["bob"].posture) == postures
        assert arena["bob"].has("grappled") == holds

    def test_the_card_has_the_exact_odds(self):
        card = attack_card(held().turn_of("ann").game, Attack(foe="bob", technique="takedown"))
        totals = [sum(dice) for dice in product(range(1, 7), repeat=3)]
        wins = sum(14 - mine > 11 - theirs for mine in totals for theirs in totals)
        # The two ends of the dice succeed or fail whatever the score, which moves a few margins.
        assert abs(card.odds.lands - Fraction(wins, 216**2)) < Fraction(1, 1000)
        assert card.assumption == "Bob resists with ST 11"

    def test_the_dock_says_why_a_follow_up_is_barred(self):
        arena = held().turn_of("ann")
        reasons = {action.label: action.reason for action in dock.actions(arena.game, arena["ann"])}
        assert reasons["Takedown"] is None
        assert reasons["Pin"] == "Bob must be on the ground"
        assert reasons["Strangle"] == "it takes a hold on the neck"


def mobbed():
    """Ann, Cy, Di and Ed all have Bob by the torso."""
    arena = Arena().add("Ann", WRESTLER, (0, 0))
    for name, st, at, facing in [
        ("Cy", 15, (1, -1), 5),
        ("Di", 10, (-1, 0), 1),
        ("Ed", 9, (1, -2), 4),
    ]:
        arena.add(name, fighter(st=st, dx=12), at, facing)
    arena.add("Bob", fighter(st=13), BOB, SOUTH, side="Red").start()
    for _ in range(4):
        grab(arena).end()
    return arena.turn_of("ann")


def test_two_join_in_a_takedown_and_three_in_a_pin():
    assert mobbed().attack("bob", technique="takedown").target == 15 + 14 // 5
    arena = floored(mobbed()).attack("bob", technique="pin")
    assert arena.target == 15 + 12 // 5 + 10 // 5


class TestPin:
    @pytest.mark.parametrize(
        ("mine", "theirs", "pins"), [(12, 12, True), (3, 11, False), (13, 16, False)]
    )
    def test_it_is_a_regular_contest(self, mine, theirs, pins):
        arena = floored(held()).attack("bob", technique="pin", wrestle=mine, resist=theirs)
        assert arena["bob"].has("pinned") == pins

    def test_size_and_free_hands_count(self):
        arena = floored(held(ann=WRESTLER.but(size=1), bob=KNIFE)).attack("bob", technique="pin")
        assert arena.target == 12 + 3 + 3

    def test_two_high_scores_are_brought_down(self):
        arena = floored(held(ann=fighter(st=19), bob=fighter(st=16)))
        arena.attack("bob", technique="pin", wrestle=10, resist=10)
        assert (arena.targets("wrestle"), arena.targets("resist")) == ([13], [10])

    @both_editions
    def test_the_victim_is_helpless(self, edition):
        arena = pinned(edition=edition).end()
        with pytest.raises(Refused, match="pinned"):
            arena.maneuver("change-posture", "kneeling")
        arena.end().do(LetGo(foe="bob", part="torso", one_hand=True))
        assert arena.attack("bob", attack=6).asking == "damage"

    def test_it_allows_one_try_in_ten_seconds(self):
        arena = pinned().end().attack("ann", wrestle=10, resist=10)
        assert arena.targets("resist")[-1] == 12 + 10
        for _ in range(9):
            arena.turn_of("bob")
        with pytest.raises(Refused, match="in 1 second"):
            arena.attack("ann")
        assert arena.turn_of("bob").attack("ann", wrestle=3, resist=18)["bob"].conditions == [
            "close combat"
        ]


class TestStrangle:
    def test_the_margin_is_damage_to_the_neck_and_then_fatigue(self):
        arena = held("neck", bob=fighter(st=10, ht=12, hp=20)).turn_of("ann")
        arena.attack("bob", technique="strangle", wrestle=8, resist=12)
        assert (arena.targets("resist"), arena["bob"].hp) == ([12], 20 - 4 * 3 // 2)
        assert arena.end()["bob"].fp == 11
        assert arena.turn_of("ann").do(LetGo(foe="bob", part="neck")).end()["bob"].fp == 11

    @both_editions
    def test_one_hand_is_at_minus_5(self, edition):
        arena = held("neck", mode=1, edition=edition).turn_of("ann")
        assert arena.attack("bob", technique="strangle").target == 12 - 5


class TestBreakFree:
    @pytest.mark.parametrize(
        ("mode", "stunned", "grip"), [(0, False, 17), (1, False, 12), (0, True, 13)]
    )
    def test_the_holders_score(self, mode, stunned, grip):
        arena = held(mode=mode).end()
        if stunned:
            arena.do(Afflict(figure="ann", condition="stunned"))
        arena.attack("ann", technique="break-free", wrestle=10, resist=10)
        assert arena.targets("resist") == [grip]

    def test_the_winner_may_step_away(self):
        arena = held().end().attack("ann", technique="break-free", wrestle=5, resist=14)
        assert arena.move((0, -2))["ann"].conditions == []


EDITS = [
    Reposition(places={"ann": (3, 3)}),
    Reposition(places={"bob": (3, 3)}),
    RemoveFigure(figure="ann"),
    Afflict(figure="ann", condition="dead"),
    Afflict(figure="ann", condition="unconscious"),
    Relieve(figure="bob", label="torso held by Ann"),
]


@pytest.mark.parametrize("edit", EDITS)
def test_the_gms_edits_end_a_pin(edit):
    assert set(pinned().do(edit)["bob"].conditions) <= {"close combat"}


@pytest.mark.parametrize("edit", EDITS)
def test_and_call_off_a_contest_that_is_being_rolled(edit):
    arena = held().turn_of("ann").attack("bob", technique="takedown", wrestle=5).do(edit)
    assert arena.question is None
    assert arena["bob"].posture == "standing"


def test_a_crippled_arm_loses_its_part_of_the_hold():
    arena = held().do(Afflict(figure="ann", condition="crippled", location="right-arm"))
    assert arena["bob"].has("grappled")
    arena.do(Afflict(figure="ann", condition="crippled", location="left-arm"))
    assert not arena["bob"].has("grappled")
