"""The cinematic duel, clause by clause. Numbers come from the article and its rulings."""

import pytest

from arena import SOUTH, Arena, fighter
from passado import Fight, Hex, Refused
from passado.analysis.duel import contest_odds
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Equip, SetPoints
from passado.combat.gm.setup import Paint, RemoveFigure
from passado.combat.gm.turn_order import Reorder
from passado.combat.sequence.turns import EndFight
from passado.duel.commands import (
    Banter,
    Coordinate,
    EndDuel,
    MoveDuel,
    NewSituation,
    PickQuarry,
    SetStyle,
    SlipAway,
    StartDuel,
)
from passado.duel.plans import Change, Stunt, Style, Tempo, Trick, duel_of
from passado.duel.ploys import suggested_stunts
from passado.duel.rating import contest_of, seconds_for
from passado.duel.timeline import Advance, SetDeadline, agenda
from passado.exporters import build_report
from passado.model.battlefield import Terrain
from passado.views.duel import seconds_in

RULE = "cinematic-duel"
TORSO = 10
LEAP = Stunt(words="Leaps on the table", skill="DX", negated_with="DX")


def sword(skill=16, *more, **scores):
    """At skill 16: Parry 11, so a rating of 38 and contests of 2 seconds. Swings for 1d+1."""
    return fighter("Broadsword", *more, skill=skill, **{"hp": 30, **scores})


def dueling(ann=None, bob=None, *others, options=(), outside=(), **rules):
    arena = Arena(RULE, *options, **rules).add("Ann", ann or sword(), (0, 0))
    arena.add("Bob", bob or sword(), (0, -1), SOUTH, "Red")
    for name, sheet, at in zip(("Cy", "Di"), others, ((1, -1), (-1, 0)), strict=False):
        arena.add(name, sheet, at, SOUTH, "Red")
    figures = tuple(arena.state.figures)
    for name in outside:
        arena.add(name, sword(), (6, 0))
    return arena.do(Reorder(order=tuple(arena.state.figures))).do(StartDuel(figures=figures))


def contest(arena, foe="bob"):
    duel = duel_of(arena.state)
    return contest_of(arena.game, duel, duel.pair("ann", foe))


def rolls(arena, foe="bob"):
    return [target.value for target in contest(arena, foe).rolls]


def style(arena, who="ann", foe="bob", **changes):
    old = duel_of(arena.state).pair(who, foe).styles[who]
    return arena.do(SetStyle(figure=who, foe=foe, style=old.but(**changes)))


def fight(arena, *totals, **answers):
    return arena.do(Advance(), contest=totals, **answers)


def test_a_rating_is_skill_and_twice_the_defense_and_the_edge_a_third_of_the_difference():
    now = contest(dueling(sword(20), sword(14)))
    assert [side.rating for side in now.fighters] == [20 + 2 * 13, 14 + 2 * 10]
    assert [target.value for target in now.rolls] == [14, 10]


def test_attack_and_defense_can_be_chosen():
    arena = style(dueling(), attack="kick:0", defense="dodge")
    assert contest(arena).fighters[0].rating == (10 - 2) + 2 * 8


@pytest.mark.parametrize(
    ("edge", "wins", "ties"),
    [
        (0, 45.4, 9.3),
        (1, 54.6, 9.0),
        (2, 63.7, 8.4),
        (3, 72.1, 7.4),
        (4, 79.4, 6.1),
        (5, 85.5, 4.8),
        (6, 90.4, 3.6),
    ],
)
def test_the_chance_of_winning_at_each_edge(edge, wins, ties):
    skill = {0: 12, 1: 14, 2: 15, 3: 16, 4: 18, 5: 20, 6: 21}[edge]
    now = contest(dueling(sword(skill), sword(12)))
    odds = contest_odds(now)
    assert now.edge == edge
    assert (round(100 * float(odds.wins), 1), round(100 * float(odds.ties), 1)) == (wins, ties)


def test_the_time_table_and_beyond_both_its_ends():
    printed = [1, 2, 5, 10, 20, 60, 120, 300]
    assert [seconds_for(d) for d in range(8, 22)] == [1, 1, *printed, 600, 1200, 3000, 6000]


def test_the_lower_defense_sets_the_time_and_the_clock_runs():
    arena = fight(dueling(sword(22), sword(20)), 10, 9)
    assert arena.state.round == 10
    assert "Neither Ann nor Bob finds an opening" in arena.story


def test_the_winner_hits_a_random_location_through_the_ordinary_injury_rules():
    arena = fight(dueling(bob=sword(16, "Leather Armor")), 9, 10, location=TORSO, damage=6)
    assert arena["bob"].hp == 30 - 6
    fight(arena, 12, 11, location=8, damage=2)
    assert (arena["ann"].hp, "right arm" in arena.story) == (27, True)


def test_only_margins_count():
    arena = fight(dueling(sword(28), sword(12)), 18, 10, location=TORSO, damage=2)
    assert arena.targets("contest") == [21, 10]
    assert arena["bob"].hp == 27


@pytest.mark.parametrize(("setting", "expected"), [(True, 8), (False, 10)])
def test_bare_hands_against_a_weapon(setting, expected):
    arena = dueling(fighter(dx=16, ht=8), settings={f"{RULE}.unarmed": setting})
    assert rolls(arena) == [expected, 10]
    assert rolls(dueling(fighter(), fighter())) == [10, 10]


def test_the_longer_reach_gets_one():
    assert rolls(dueling(fighter("Rapier", skill=16))) == [11, 10]


@pytest.mark.parametrize(
    ("tempo", "seconds", "roll"),
    [
        (Tempo.DEFENSIVE, 20, 10),
        (Tempo.COMPLETE_DEFENSE, 50, 10),
        (Tempo.OFFENSIVE, 5, 10),
        (Tempo.RUSHED, 2, 9),
    ],
)
def test_each_tempo(tempo, seconds, roll):
    arena = style(dueling(sword(20), sword(20)), tempo=tempo)
    assert (contest(arena).seconds, rolls(arena)) == (seconds, [roll, 10])


def test_tempos_multiply_and_round_up():
    arena = style(dueling(sword(18), sword(18)), tempo=Tempo.OFFENSIVE)
    assert contest(arena).seconds == 3
    assert contest(style(arena, "bob", "ann", tempo=Tempo.COMPLETE_DEFENSE)).seconds == 13


def test_complete_defense_does_no_damage_and_targets_nothing():
    arena = fight(style(dueling(), tempo=Tempo.COMPLETE_DEFENSE), 5, 15)
    assert (arena["bob"].hp, arena.asking) == (30, None)
    with pytest.raises(Refused, match="makes no attack"):
        style(arena, target="skull")


def test_intensive_is_answered_once_and_spent_whatever_happens():
    arena = fight(style(dueling(), intensive=2), 11, 10, intensive="1")
    assert arena.targets("contest") == [12, 11]
    assert (arena["ann"].fp, arena["bob"].fp) == (8, 9)
    assert rolls(arena) == [10, 10]


@pytest.mark.parametrize(
    ("weapon", "defense", "seconds"), [("Broadsword", 12, 5), ("Saber", 14, 20)]
)
def test_mobile_adds_the_retreat_to_rating_and_time(weapon, defense, seconds):
    now = contest(style(dueling(fighter(weapon, skill=16), sword(24)), mobile=True))
    assert (now.fighters[0].defense.value, now.seconds) == (defense, seconds)


def test_mobile_needs_room():
    arena = dueling().do(Paint(hexes=((0, 1), (1, 0), (-1, 1)), terrain=Terrain.WALL))
    with pytest.raises(Refused, match="no room"):
        style(arena, mobile=True)


def test_a_mobile_fighter_can_be_passed_or_left_and_nobody_else_can():
    arena = dueling()
    with pytest.raises(Refused, match="not giving ground"):
        arena.do(SlipAway(figure="bob", foe="ann"))
    style(arena, mobile=True).do(SlipAway(figure="bob", foe="ann", past=True))
    assert arena["bob"].hex == Hex(0, 1)
    assert arena.state.actor and not duel_of(arena.state).pairs


@pytest.mark.parametrize(("resisted", "led"), [(11, True), (9, False)])
def test_tricky_is_its_own_contest_and_costs_one(resisted, led):
    arena = style(dueling(), trick=Trick(skill="IQ", resisted_with="IQ", hex=Hex(4, -4)))
    fight(arena, 9, 10, trick=9, resist_trick=resisted)
    assert arena.targets("contest") == [9, 10]
    assert (arena["bob"].hex == Hex(4, -4)) == led
    assert arena["ann"].hex.distance(arena["bob"].hex) == 1


def test_a_foe_cannot_be_led_into_a_pit():
    arena = dueling().do(Paint(hexes=((4, -4),), terrain=Terrain.PIT))
    with pytest.raises(Refused, match="cannot be led"):
        style(arena, trick=Trick(skill="IQ", resisted_with="IQ", hex=Hex(4, -4)))


@pytest.mark.parametrize(("total", "means"), [(9, "a punch"), (8, "the broadsword")])
def test_vectors_give_one_and_a_narrow_win_is_a_lesser_blow(total, means):
    arena = fight(style(dueling(sword(skills={"Brawling": 14})), vectors=True), total, 10)
    assert arena.targets("contest") == [11, 10]
    assert f"Ann gets through with {means}" in arena.story


def test_vectors_need_a_second_skill_within_two():
    with pytest.raises(Refused, match="within 2"):
        style(dueling(sword(skills={"Brawling": 13})), vectors=True)


@pytest.mark.parametrize(
    ("target", "roll"), [("right-arm", 9), ("right-hand", 9), ("neck", 8), ("eye", 7)]
)
def test_targeting_costs_a_third_of_the_penalty(target, roll):
    assert rolls(style(dueling(fighter("Smallsword", skill=16)), target=target)) == [roll, 10]


def test_a_targeted_win_lands_there():
    arena = fight(style(dueling(), target="neck"), 5, 10, damage=3)
    assert arena["bob"].hp == 30 - 6


def test_disarming_and_picking_the_sword_up_again():
    arena = fight(style(dueling(), target="weapon"), 8, 10)
    assert (arena.targets("contest"), arena["bob"].grips, arena["bob"].hp) == ([9, 10], (), 30)
    style(arena, "bob", "ann", change=Change(kind="pick-up", weapon="broadsword"))
    assert contest(arena).fighters[1].attack.value == (10 + 16) // 2
    fight(arena, 18, 3)
    assert arena["bob"].grip("broadsword") and arena["ann"].hp == 30


def test_sword_16_and_wrestling_14_average_to_15_and_a_win_makes_it_a_brawl():
    arena = style(dueling(sword(skills={"Wrestling": 14})), change=Change(kind="fists"))
    assert contest(arena).fighters[0].rating == 15 + 2 * 11
    fight(arena, 9, 10)
    assert (arena["ann"].grips, arena["bob"].grips, arena["bob"].hp) == ((), (), 30)
    assert contest(arena).fighters[0].attack.value == 14


def test_a_failed_change_is_an_ordinary_hit():
    arena = style(
        dueling(sword(skills={"Riding": 12})),
        change=Change(kind="other", words="Unhorsed", skill="Riding"),
    )
    assert contest(arena).fighters[0].attack.value == 14
    assert fight(arena, 12, 8, location=TORSO, damage=2)["ann"].hp == 27


@pytest.mark.parametrize(
    ("answers", "roll"),
    [({"stunt": 10, "negate": 11}, 11), ({"stunt": 10, "negate": 10}, 10), ({"stunt": 11}, 9)],
)
def test_a_stunt_helps_is_negated_or_fails(answers, roll):
    assert style(dueling(), stunt=LEAP).do(Advance(), **answers).target == roll


def test_a_failed_stunt_may_have_another_consequence():
    arena = style(dueling(), stunt=LEAP.but(consequence="the table breaks")).do(Advance(), stunt=11)
    assert (arena.target, "the table breaks" in arena.story) == (10, True)


def test_a_repeated_stunt_is_at_two_less_each_time_but_only_on_that_foe():
    arena = dueling(sword(), sword(), sword())
    fight(style(arena, stunt=LEAP), 9, 10, stunt=11)
    fight(style(arena, foe="cy", stunt=LEAP), 9, 10, stunt=11)
    fight(style(arena, stunt=LEAP.but(words="leaps on the table!")), 9, 10, stunt=11)
    assert arena.targets("stunt") == [10, 10, 8]


def test_repeats_can_be_banned():
    arena = fight(
        style(dueling(settings={f"{RULE}.no-repeats": True}), stunt=LEAP), 9, 10, stunt=11
    )
    with pytest.raises(Refused, match="something new"):
        style(arena, stunt=LEAP)


def test_props_suggest_stunts():
    arena = dueling().do(Paint(hexes=((2, 0),), terrain=Terrain.BARREL))
    assert ["barrel" in stunt.words for stunt in suggested_stunts(arena.state, Hex(0, 0))] == [True]
    assert suggested_stunts(arena.state, Hex(-4, 0)) == []


def test_each_pair_has_its_own_clock():
    arena = dueling(sword(22), sword(20), sword(18), sword(16))
    assert [due.second for due in agenda(arena.game)] == [2, 5, 10]


def test_a_tempo_holds_against_every_foe_and_never_runs_backward():
    arena = style(dueling(sword(), sword(), sword()), tempo=Tempo.COMPLETE_DEFENSE)
    assert [due.second for due in agenda(arena.game)] == [10, 10]
    style(arena.do(Advance(fights=False)), tempo=Tempo.STEADY)
    assert (arena.rolls("contest"), agenda(arena.game)[0].second) == ([], 12)


def test_a_narrow_win_with_vectors_does_not_disarm():
    arena = style(dueling(sword(skills={"Brawling": 14})), vectors=True, target="weapon")
    assert fight(arena, 9, 10)["bob"].grip("broadsword")


def test_one_of_a_gang_breaks_off_and_the_rest_duel_on():
    arena = dueling(None, None, sword()).do(EndDuel(figures=("cy",)))
    assert duel_of(arena.state).foes_of("ann") == ["bob"]
    told = [note.text for note in arena.fight.log]
    assert {"Cy breaks off from Ann.", "Cy goes back to fighting second by second."} <= {*told}


def test_shock_is_still_there_on_dropping_back():
    arena = fight(dueling(bob=sword(hp=15)), 9, 10, location=TORSO, damage=2).do(EndDuel())
    assert arena.end().attack("ann").target == 16 - 3


def test_a_duel_can_be_left_in_mid_contest():
    assert dueling().do(Advance(), contest=9).do(EndDuel()).state.actor.id == "ann"


def test_only_the_chosen_foe_is_hurt():
    arena = dueling(sword(), sword(), sword()).do(PickQuarry(figure="ann", foe="cy"))
    assert "wins breathing time" in fight(arena, 5, 15).story
    fight(arena, 5, 15, location=TORSO, damage=2)
    assert (arena["bob"].hp, arena["cy"].hp) == (30, 27)


@pytest.mark.parametrize("penalty", [0, -2, -4])
def test_coordination_uses_the_lower_tactics_once_a_situation(penalty):
    bob, cy, di = (sword(skills={"Tactics": level}) for level in (16, 13, 11))
    arena = dueling(sword(), bob, cy, di)
    arena.do(Coordinate(figure="ann", penalty=penalty), coordinate=(5, 16, 5), divide=(4, 4, 4))
    assert arena.targets("coordinate") == [13 + penalty, 13 + penalty, 11 + penalty]
    assert arena.targets("divide") == [10 - 6] * 3
    assert [rolls(arena, foe)[1] for foe in ("bob", "cy", "di")] == [11, 10, 11]
    arena.do(RemoveFigure(figure="di"))
    with pytest.raises(Refused, match="this situation"):
        arena.do(Coordinate(figure="ann"))
    assert rolls(arena.do(NewSituation())) == [10, 10]
    assert arena.do(Coordinate(figure="ann")).asking == "coordinate"


@pytest.mark.parametrize(("skill", "attack"), [(14, 14 - 3), (16, 16)])
def test_shock_counts_only_in_a_contest_of_one_second(skill, attack):
    arena = fight(dueling(sword(skill), sword(skill, hp=15)), 9, 10, location=TORSO, damage=2)
    assert contest(arena).fighters[1].attack.value == attack


def test_a_stun_makes_one_quick_contest_at_four_less():
    arena = dueling(sword(20), sword(20)).do(Afflict(figure="bob", condition="stunned"))
    assert (contest(arena).seconds, contest(arena).fighters[1].defense.value) == (1, 9)
    assert contest(fight(arena, 13, 10)).seconds == 10


def test_one_consciousness_roll_a_contest_and_the_duel_ends_with_a_fall():
    arena = fight(dueling().do(SetPoints(figure="bob", hp=0)), 10, 10, faint=10)
    arena.do(Advance(), faint=11)
    assert arena["bob"].out
    assert (arena.state.actor.id, arena["ann"].conditions) == ("ann", [])


def test_shield_as_cover_comes_off_the_foes_skill():
    now = contest(dueling(bob=sword(16, "Medium Shield"), options=["shield-as-cover"]))
    assert (now.fighters[0].attack.value, now.fighters[1].defense.value) == (14, 11)


def test_third_edition_counts_passive_defense():
    alphond = sword(
        15, "Medium Shield", "Leather Armor", traits=["Combat Reflexes"], skills={"Shield": 14}
    )
    assert contest(dueling(alphond, edition=3)).fighters[0].rating == 15 + 2 * 13


def test_the_pair_ranges_over_legal_ground_and_follows_a_drag():
    arena = dueling()
    ring = [at for at in Hex(0, 0).within(3) if at.distance(Hex(0, 0)) == 3]
    style(arena.do(Paint(hexes=tuple(ring), terrain=Terrain.PIT)), tempo=Tempo.COMPLETE_DEFENSE)
    visited = set()
    for _ in range(5):
        visited.add(fight(arena, 5, 15)["bob"].hex)
        assert arena["ann"].hex.distance(arena["bob"].hex) == 1
    assert Hex(0, -1) not in visited
    assert all(at.distance(Hex(0, 0)) < 3 for at in visited)
    with pytest.raises(Refused, match="could not follow"):
        arena.do(MoveDuel(figure="ann", hex=Hex(6, 0)))
    assert arena.do(MoveDuel(figure="ann", hex=Hex(0, 2)))["bob"].hex.distance(Hex(0, 2)) == 1


def test_a_deadline_interrupts_and_the_contest_keeps_its_time():
    arena = dueling(sword(22), sword(22)).do(SetDeadline(words="The guards arrive", seconds=7))
    due = arena.state.round + 7
    assert (arena.do(Advance()).state.round, arena.asking) == (due, "deadline")
    assert "The guards arrive." in arena.answer(deadline="on").fight.log[-1].text
    assert fight(arena, 10, 10).state.round == 20


def test_others_take_turns_on_the_same_clock_until_a_contest_is_due():
    arena = dueling(outside=["Eve"])
    assert [(arena.state.round, arena.state.actor.id), arena.end().state.round] == [(1, "eve"), 2]
    assert (arena.end().state.round, arena.state.actor) == (2, None)
    fight(arena, 10, 10)
    assert (arena.state.round, arena.state.actor.id) == (3, "eve")
    assert fight(arena, 10, 10).state.round == 5


def test_dropping_back_to_second_by_second_keeps_the_wounds():
    arena = fight(dueling(), 9, 10, location=TORSO, damage=2).do(EndDuel())
    assert (arena.state.round, arena.state.actor.id, arena["bob"].hp) == (3, "ann", 27)
    assert arena.attack("bob").asking == "attack"


def test_an_edit_in_mid_contest_and_a_reload(tmp_path):
    arena = (
        dueling()
        .do(Advance(), contest=10)
        .do(Equip(figure="ann", weapon="broadsword", place="ground"))
    )
    arena.fight.save_as(tmp_path / "duel.passado")
    assert Fight.read(arena.fight.path).question.target == arena.question.target
    assert arena.do(RemoveFigure(figure="bob")).asking is None
    assert arena.state.actor.id == "ann"


def test_banter_reads_as_speech():
    assert (
        dueling().do(Banter(figure="ann", words='"Yield!"')).fight.log[-1].text == "Ann: “Yield!”"
    )


@pytest.mark.parametrize(
    "words", ["90", "1:30", "1 min 30 s", "1.5 minutes", " 90 Seconds ", "one minute thirty"]
)
def test_times_as_a_gm_types_them(words):
    assert seconds_in(words) == 90


@pytest.mark.parametrize("edition", [3, 4])
def test_a_duelist_is_not_told_of_shock_on_a_turn_that_it_will_not_take(edition):
    arena = dueling(sword(20), sword(20, hp=15), edition=edition)
    fight(arena, 9, 10, location=TORSO, damage=2)
    assert [note.text for note in arena.fight.log if "shock" in note.text] == [
        "Bob’s −3 from shock counts only if the next contest lasts one second."
    ]


def test_a_deadline_that_ends_the_fight_is_not_taken_for_an_empty_turn():
    arena = dueling(sword(20), sword(20)).do(SetDeadline(words="The watch comes", seconds=2))
    arena.do(Advance(), deadline="on").do(EndFight())
    *_, last, _ = build_report(arena.fight.history, {}).sections
    assert last.lines[-1].text.endswith("The watch comes.")


def test_a_body_with_no_vitals_cannot_be_targeted_there():
    arena = dueling(fighter("Spear", skill=16), sword().but(body="homogenous"))
    with pytest.raises(Refused, match="cannot be aimed there"):
        arena.do(SetStyle(figure="ann", foe="bob", style=Style(target="vitals")))


def test_a_punch_that_follows_a_point_aimed_at_the_eye_lands_on_the_torso():
    arena = dueling(fighter("Spear", skill=16, skills={"Brawling": 16}))
    arena.do(SetStyle(figure="ann", foe="bob", style=Style(target="eye", vectors=True)))
    mine, theirs = contest_of(arena.game, duel := duel_of(arena.state), duel.pairs[0]).rolls
    arena.do(Advance(), contest=(9, 10 - mine.value + theirs.value))
    assert "Bob is hit in the torso" in arena.answer(damage=2).story
