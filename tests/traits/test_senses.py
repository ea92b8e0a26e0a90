"""Darkness, invisibility and the senses, in attacks, defenses and the players' view."""

import pytest

from arena import NORTH, SOUTH, Arena, duel, fighter
from passado import Hex, Refused
from passado.analysis.matchup import matchup
from passado.combat.body.skills import skill_target
from passado.combat.gm.conditions import GiveCondition
from passado.combat.gm.edit_map import SetDarkness
from passado.combat.gm.fog import Reveal
from passado.combat.gm.setup import Paint
from passado.model.state import Rules
from passado.player_view.party_memory import PartyMemory
from passado.tactics.knowledge import known_foes
from passado.traits.status import trait_status
from terrain import band

EVERYWHERE = tuple(Hex(0, 0).within(16))


def swordsman(traits=(), **scores):
    return fighter("Broadsword", skill=20, traits=traits, **scores)


def skill(traits, darkness, foe=None, edition=4):
    found = matchup(swordsman(traits), foe or fighter(), Rules(edition=edition), darkness=darkness)
    return found.attack.value


def in_the_dark(ann, bob, yards=1, level=10):
    arena = Arena().do(SetDarkness(hexes=EVERYWHERE, level=level)).add("Ann", ann, (0, 0), NORTH)
    return arena.add("Bob", bob, (0, -yards), SOUTH, side="Red", player_rolls=False).start()


def view(arena):
    memory = PartyMemory()
    memory.follow(arena.fight.history)
    return memory.view


@pytest.mark.plays(
    "night-vision",
    "ultravision",
    "dark-vision",
    "infravision",
    "hyperspectral-vision",
    "night-blindness",
)
@pytest.mark.parametrize(
    ("traits", "by_darkness"),
    [
        ({}, (19, 16, 13, 9)),
        ({"Night Vision": 5}, (20, 20, 18, 9)),
        ({"Night Vision": 3, "Ultravision": 1}, (20, 20, 18, 9)),
        ({"Dark Vision": 1}, (20, 20, 20, 20)),
        ({"Infravision": 1}, (20, 20, 20, 20)),
        ({"Hyperspectral Vision": 1}, (20, 20, 20, 20)),
        ({"Night Blindness": 1}, (17, 12, 9, 9)),
    ],
)
def test_eyes_in_darkness_of_1_4_7_and_10(traits, by_darkness):
    assert tuple(skill(traits, level) for level in (1, 4, 7, 10)) == by_darkness


def test_the_unliving_give_off_no_heat():
    cold = fighter().but(body="unliving")
    assert [skill(["Infravision"], level, cold) for level in (7, 10)] == [13, 9]
    assert [skill(["Hyperspectral Vision"], level, cold) for level in (7, 10)] == [20, 9]


def test_third_editions_night_vision_has_no_levels():
    assert [skill(["Night Vision"], 7, edition=edition) for edition in (3, 4)] == [20, 14]


def test_a_blow_in_total_darkness_falls_at_random():
    arena = in_the_dark(swordsman(), fighter())
    assert arena.attack("bob", location="skull", attack=8).asking == "location"


@pytest.mark.parametrize(("traits", "dodge"), [((), 4), (["Dark Vision"], 8)])
def test_an_unseen_attacker_is_dodged_at_4_less(traits, dodge):
    arena = in_the_dark(swordsman(["Dark Vision"]), fighter(traits=traits))
    assert arena.attack("bob", attack=10).scores["dodge"] == dodge


@pytest.mark.plays("scanning-sense")
@pytest.mark.parametrize(
    ("traits", "value"), [((), 9), (["Dark Vision"], 9), (["Scanning Sense (Sonar)"], 20)]
)
def test_blindness_leaves_the_other_senses(traits, value):
    arena = duel(swordsman(traits), fighter())
    arena.do(GiveCondition(figure="ann", option="blindness", typed=("",)))
    assert arena.attack("bob").target == value


def test_targeting_adds_3_to_an_aimed_shot():
    def aimed(trait):
        arena = duel(fighter("Longbow", skill=14, st=12, traits=[trait]), fighter(), yards=10)
        return arena.maneuver("aim", "bob").turn_of("ann").attack("bob").target

    assert (aimed("Scanning Sense (Sonar)"), aimed("Scanning Sense (Sonar; Targeting)")) == (13, 16)


@pytest.mark.plays("vibration-sense")
def test_vibration_sense_takes_size_and_needs_its_own_medium():
    assert skill(["Vibration Sense (Air)"], 10, fighter(size=-2)) == 20 - 2 - 2
    assert skill(["Vibration Sense (Water)"], 10) == 9


@pytest.mark.plays("detect")
def test_precise_detect_gives_only_the_hex():
    def penalty(trait):
        target = in_the_dark(swordsman([trait]), fighter()).attack("bob").question.target
        return target.uncapped - 20, target.value

    assert (penalty("Detect (Heat; Precise)"), penalty("Detect (Heat)")) == ((-4, 9), (-10, 9))
    written = ("Detect (Heat; Precise)", "Detect (Magic)", "Detect (Magic; Precise)")
    assert [trait_status(each) for each in written] == ["played", "none", "reminder"]


@pytest.mark.plays("invisibility", "see-invisible")
def test_an_invisible_foe():
    ghost = swordsman(["Invisibility"])
    assert matchup(fighter("Broadsword", skill=14), ghost, Rules()).attack.value == 8
    assert [skill(t, 0, ghost) for t in (["Dark Vision"], ["See Invisible"], ["Sonar"])] == [
        9,
        20,
        20,
    ]
    assert matchup(ghost, fighter(), Rules()).defenses["dodge"].value == 4
    assert duel(swordsman(), ghost).action("bob", "switch").attack("bob").target == 20


@pytest.mark.parametrize(
    ("traits", "yards", "seen", "ground"),
    [
        ({}, 5, False, False),
        ({}, 1, True, True),
        ({"Night Vision": 9}, 5, False, False),
        ({"Infravision": 1}, 5, True, False),
        ({"Dark Vision": 1}, 5, True, True),
        ({"Sonar": 1}, 5, True, True),
        ({"Vibration Sense": 1}, 2, True, False),
        ({"Vibration Sense": 1}, 5, False, False),
    ],
)
def test_what_the_players_see_in_total_darkness(traits, yards, seen, ground):
    shown = view(in_the_dark(fighter(traits=traits), fighter(), yards))
    assert ("bob" in shown.state.figures, Hex(0, yards) in shown.state.fog.in_sight) == (
        seen,
        ground,
    )


@pytest.mark.parametrize("yards", [1, 5])
def test_the_players_do_not_see_an_invisible_npc(yards):
    ghost = fighter(traits=["Invisibility"])
    arena = in_the_dark(fighter(), ghost, yards, level=0)
    assert "bob" not in view(arena).met
    assert "bob" not in view(arena.do(Reveal())).met
    assert "bob" in view(arena.action("bob", "switch")).met
    assert "bob" in view(in_the_dark(fighter(traits=["See Invisible"]), ghost, yards, 0)).met


def test_a_figure_made_invisible_leaves_the_players_map_for_a_time():
    arena = in_the_dark(fighter(), fighter(), 5, level=0)
    arena.do(GiveCondition(figure="bob", option="invisible", typed=("1 second",)))
    assert "bob" not in view(arena).state.figures
    assert "bob" in view(arena.turn_of("ann")).state.figures


def test_nobody_turns_to_an_invisible_foe_in_the_setup():
    arena = Arena().add(
        "Bob", fighter(traits=["Invisibility"]), (0, 5), side="Red", player_rolls=False
    )
    assert arena.add("Ann", fighter(), (0, 0), None)["ann"].facing == NORTH


@pytest.mark.parametrize(("traits", "known"), [((), ()), (["Dark Vision"], ("ann",))])
def test_suggestions_know_of_a_far_foe_in_the_dark_only_by_a_sense(traits, known):
    arena = in_the_dark(fighter(), fighter(traits=traits), 13)
    assert known_foes(arena.state, arena["bob"]) == known


@pytest.mark.plays("chameleon")
def test_chameleon_helps_stealth_most_when_still():
    arena = duel(fighter(traits={"Chameleon": 2}, skills={"Stealth": 11}), fighter(), yards=5)
    assert skill_target(arena.game, arena["ann"], "Stealth").value == 15
    assert skill_target(arena.move((0, -1)).game, arena["ann"], "Stealth").value == 13


def test_the_insubstantial_neither_take_nor_deal_blows():
    ghost = swordsman(["Insubstantiality (Always On)"])
    for pair in ((swordsman(), ghost), (ghost, swordsman())):
        with pytest.raises(Refused, match="insubstantial"):
            duel(*pair).attack("bob")
    assert duel(swordsman(), ghost).action("bob", "switch").attack("bob").target == 20
    assert duel(ghost, ghost).attack("bob", attack=10, defense="none", damage=2)["bob"].hp == 7


@pytest.mark.plays("insubstantiality")
def test_the_insubstantial_pass_through_walls_and_foes():
    arena = duel(swordsman(["Insubstantiality (Always On)"]), swordsman())
    arena.do(Paint(hexes=band(-2), terrain="wall"))
    assert arena.move((0, -3))["ann"].hex == (0, -3)


@pytest.mark.plays("limited-camouflage")
def test_limited_camouflage_helps_stealth_where_it_matches():
    arena = duel(fighter(traits=["Limited Camouflage (Stone)"], skills={"Stealth": 12}), fighter())
    assert skill_target(arena.game, arena["ann"], "Stealth").value == 12
    arena.action("ann", "switch")
    assert skill_target(arena.game, arena["ann"], "Stealth").value == 16
