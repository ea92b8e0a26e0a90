"""Figures of several hexes, body plans, bodies that are not flesh, and extra attacks."""

import pytest

from arena import NORTH, NORTHEAST, SOUTH, Arena, duel, fighter
from passado import Attack, Hex, Refused
from passado.combat.gm.overrides import Hurt
from passado.combat.gm.setup import Paint
from passado.dice import Dice
from passado.model.shape import shape
from passado.model.sheet import MOST_HEXES, BodyPart, Part
from passado.views.attack_card import attack_card

PLAIN = fighter(dx=12)
SWORD = fighter("Broadsword", skill=14)
HORSE = fighter(st=20, dx=12).but(hexes=3, size=1)
GIANT = fighter(st=30, dx=12).but(hexes=7, size=2)

both_editions = pytest.mark.parametrize("edition", [3, 4])


class TestSeveralHexes:
    def test_every_size_has_a_connected_shape_behind_its_head(self):
        for count in range(1, MOST_HEXES + 1):
            body = shape(count, SOUTH)
            assert len(set(body)) == count
            assert all(at.center[1] < 0 and set(at.neighbors()) & set(body) for at in body[1:])
        assert set(shape(7, NORTH)) == set(Hex(0, 1).within(1))

    def test_the_body_trails_the_head(self):
        arena = duel(HORSE, PLAIN, yards=9)
        assert arena["ann"].hexes == ((0, 0), (0, 1), (0, 2))
        arena.move((0, -1), (1, -2))
        assert (arena["ann"].hexes, arena["ann"].facing) == (((1, -2), (0, -1), (0, 0)), NORTHEAST)

    def test_it_bends_round_what_is_in_its_way(self):
        arena = Arena().add("Bob", PLAIN, (0, 1), side="Red").add("Ann", HORSE, (0, 0))
        assert len(set(arena["ann"].hexes) - {(0, 1)}) == 3

    @pytest.mark.parametrize(
        ("gap", "passes"), [((0,), False), ((0, 1), False), ((-1, 0, 1), True)]
    )
    def test_a_broad_one_needs_a_gap_as_wide(self, gap, passes):
        wall = [(q, -2 - q // 2) for q in range(-12, 13) if q not in gap]
        arena = duel(GIANT, PLAIN, yards=9).do(Paint(hexes=wall, terrain="wall"))
        if passes:
            assert arena.move((0, -4))["ann"].hex == (0, -4)
        else:
            with pytest.raises(Refused):
                arena.move((0, -4))

    def test_any_hex_can_be_struck_and_arcs_go_by_the_head(self):
        arena = Arena().add("Ann", SWORD, (0, 3)).add("Bob", HORSE, (0, 0), side="Red").start()
        card = attack_card(arena.game, Attack(foe="bob"))
        assert (card.situation, card.target.value) == ("from behind, 1 yard", 14 + 1)

    def test_a_foe_at_its_flank_can_be_struck_and_does_not_hem_it_in(self):
        arena = Arena().add("Ann", PLAIN, (0, 3)).add("Bob", HORSE, (0, 0), side="Red").start()
        arena.move((0, 2)).end().attack("ann", attack=15)
        assert (arena["ann"].conditions, arena["bob"].conditions) == (["close combat"], [])
        assert arena.move((0, -1))["ann"].conditions == []

    @pytest.mark.parametrize(("damage", "ends"), [((2, 1, 1), (0, -4)), ((0, 1), (0, -2))])
    def test_going_through_a_smaller_figure_is_a_slam(self, damage, ends):
        arena = duel(HORSE, PLAIN, yards=2)
        arena.move((0, -2), (0, -4), attack=10, defense="none", damage=damage)
        assert "Ann runs Bob down." in arena.story
        assert (arena["ann"].hex, arena.question) == (ends, None)

    def test_trampling_takes_two_sizes_more_and_can_only_be_dodged(self):
        with pytest.raises(Refused, match="Size Modifier"):
            duel(HORSE, SWORD).attack("bob", technique="trample")
        arena = duel(GIANT, SWORD).attack("bob", technique="trample", attack=10)
        assert arena.scores.keys() == {"dodge", "dodge+retreat"}
        assert str(arena.answer(defense="none").question.dice) == "3d"

    @pytest.mark.parametrize(
        ("size", "weapon", "yards"),
        [
            (1, "punch", 1),
            (1, "broadsword", 1),
            (2, "broadsword", 2),
            (3, "punch", 2),
            (5, "broadsword", 6),
        ],
    )
    def test_size_adds_reach(self, size, weapon, yards):
        blow = {"weapon": weapon, "approach": False}
        assert (
            duel(SWORD.but(size=size), PLAIN, yards=yards).attack("bob", **blow).asking == "attack"
        )
        with pytest.raises(Refused, match="out of reach"):
            duel(SWORD.but(size=size), PLAIN, yards=yards + 1).attack("bob", **blow)

    @both_editions
    def test_and_helps_to_grapple(self, edition):
        assert (
            duel(GIANT, PLAIN, edition=edition).attack("bob", technique="grapple").target == 12 + 2
        )


PLAN = (
    BodyPart(name="Head", part=Part.SKULL, penalty=-4, rolls=(3, 4, 5, 6), dr=3),
    BodyPart(name="Coils", part=Part.GROIN, penalty=-1, rolls=(9, 10), dr=2, dr_against={"cut": 1}),
    BodyPart(name="Left Wing", part=Part.ARM, penalty=-2, rolls=(12,)),
    BodyPart(name="Right Wing", part=Part.ARM, penalty=-2, rolls=(12,)),
)
DRAKE = fighter("Broadsword", hp=12, ht=12).but(plan=PLAN)


@both_editions
class TestBodyPlans:
    def test_the_card_lists_its_own_parts_and_needs_no_torso(self, edition):
        card = attack_card(duel(SWORD, DRAKE, edition=edition).game, Attack(foe="bob"))
        assert [entry.label for entry in card.choices[-1].entries] == [
            "Head  −4", "Coils  −1", "Left wing  −2", "Right wing  −2", "Random",
        ]  # fmt: skip
        assert (card.choices[-1].label, card.target.value) == ("Coils", 13)

    @pytest.mark.parametrize(
        ("total", "name"), [(5, "head"), (10, "coils"), (12, "wing"), (17, "coils")]
    )
    def test_a_random_blow_uses_its_table(self, edition, total, name):
        arena = duel(SWORD, DRAKE, edition=edition).attack("bob", location="random", attack=9)
        assert arena.answer(location=total).question.detail.endswith(name)

    def test_each_part_has_its_own_dr(self, edition):
        arena = duel(SWORD, DRAKE, edition=edition).attack(
            "bob", attack=9, defense="none", damage=3
        )
        assert arena["bob"].sheet.hp - arena["bob"].hp == (3 - 1) * 3 // 2

    def test_a_crippled_wing_costs_no_grip(self, edition):
        arena = duel(SWORD, DRAKE, edition=edition)
        arena.attack("bob", location="right-wing", attack=9, defense="none", damage=6)
        assert "right wing crippled" in arena["bob"].conditions
        assert arena["bob"].grip("broadsword")


@pytest.mark.parametrize(
    ("body", "kind", "location", "injury"),
    [
        ("unliving", "pi", "torso", 3),
        ("unliving", "imp", "vitals", 30),
        ("homogenous", "pi", "torso", 2),
        ("homogenous", "cr", "skull", 10),
        ("diffuse", "pi", "vitals", 1),
        ("diffuse", "cut", "right-arm", 2),
    ],
)
def test_third_edition_wounds_other_bodies_as_fourth_does(body, kind, location, injury):
    arena = duel(PLAIN, fighter(ht=40).but(body=body), edition=3)
    arena.do(Hurt(figure="bob", dice=Dice(0, 10), type=kind, location=location))
    assert arena["bob"].sheet.hp - arena["bob"].hp == injury
    assert arena.asking != "knockout"


@both_editions
@pytest.mark.parametrize(("maneuver", "blows"), [("attack", 2), ("all-out-attack:double", 3)])
def test_an_extra_attack_is_one_more_blow_at_anyone(edition, maneuver, blows):
    arena = duel(SWORD.but(extra_attacks=1), PLAIN, edition=edition)
    arena.add("Cy", PLAIN, (1, -1), side="Red")
    for foe in [*["bob"] * (blows - 1), "cy"]:
        arena.attack(foe, maneuver=maneuver, attack=15)
    with pytest.raises(Refused, match="no attack left"):
        arena.attack("bob")
