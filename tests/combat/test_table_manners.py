"""Small things that a GM would otherwise have to put right by hand."""

from fractions import Fraction

import pytest

from arena import SOUTH, Arena, duel, fighter
from passado import Attack, Hex
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.overrides import Retag, SetPosture
from passado.importers.stock import stock_fighters
from passado.options.concentrated_defense import SetGuard, panel
from passado.views.attack_card import attack_card
from passado.views.squads import attack_again

SWORD = fighter("Broadsword", skill=14)
ORC = Recruit(sheet=SWORD.but(name="Orc"))


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(("weapon", "yards"), [("Rapier", 1), ("Regular Bow", 2)])
@pytest.mark.parametrize("skill", [19, 24])
def test_a_17_is_never_a_miss_by_1(edition, weapon, yards, skill):
    arena = duel(fighter(weapon, skill=skill), fighter(), yards=yards, edition=edition)
    arena.attack("bob", location="vitals", attack=17)
    assert "miss by 1" not in arena.story
    assert arena.asking != "defense"


def test_the_odds_count_17_and_18_as_misses():
    arena = duel(fighter("Rapier", skill=21), fighter())
    odds = attack_card(arena.game, Attack(foe="bob", location="vitals")).odds
    assert odds.misses == Fraction(4, 216)


def test_a_real_miss_by_1_is_not_told_as_a_miss():
    arena = duel(fighter("Rapier", skill=14), fighter()).attack("bob", location="vitals", attack=12)
    assert "with the rapier, a little wide." in arena.story
    assert arena.asking == "defense"


def test_a_hidden_arrival_is_not_on_the_players_side():
    arena = duel(SWORD, SWORD, yards=9).do(Retag(figure="bob", player=False))
    assert arena.do(Muster(recruits=(ORC,), hex=Hex(1, 0), hidden=True))["hidden-orc"].side == "Red"


def test_a_squad_forms_up_clear_of_its_foe_and_is_known_by_its_kind():
    arena = Arena().add("Knight", SWORD, (0, 0))
    arena.do(Muster(recruits=(ORC,) * 6, hex=Hex(0, 0), apart=True))
    orcs = [figure.hex for figure in arena.state.foes_of(arena["knight"])]
    assert min(at.distance(Hex(0, 0)) for at in orcs) >= 3
    assert max(a.distance(b) for a in orcs for b in orcs) <= 2
    assert "Orc 1 joins the Red side." in arena.story
    assert arena.start().state.title == "Knight against 6 × Orc"


def test_repeating_a_running_attack_stands_still_if_it_can():
    arena = duel(SWORD, SWORD, yards=4).attack("bob", maneuver="move-and-attack", attack=12)
    again = attack_again(arena.turn_of("ann").game, arena.fight.history)
    assert arena.do(again).target == 14


def test_a_crowd_of_onlookers_gets_one_line():
    arena = duel(SWORD, SWORD, "concentrated-defense")
    for place in range(6):
        arena.add(f"Friend {place}", fighter("Rapier", skill=16), (place - 3, 4))
    arena.do(SetGuard(figure="bob", bonus=2)).attack("bob")
    assert arena.story.count("notic") == 2
    assert "of 6 onlookers notice that Bob is guarding the torso" in arena.story
    assert len(panel(arena.game, arena["bob"]).noticed_by) == 3


def test_a_players_figure_is_not_set_to_retreat():
    arena = duel(SWORD, SWORD).do(Retag(figure="bob", player=True, player_rolls=False))
    assert arena.attack("bob", attack=9).question.default == "parry:broadsword"


def test_an_attack_ends_hiding():
    arena = Arena().add("Ann", SWORD, (0, 0)).add("Bob", SWORD, (0, -1), SOUTH, side="Red").start()
    assert not arena.do(Retag(figure="ann", hidden=True)).attack("bob")["ann"].tag.hidden


@pytest.mark.parametrize(
    ("kind", "was", "now", "words"),
    [
        ("wolf", "prone", "kneeling", "Ann gets halfway up."),
        ("wolf", "standing", "kneeling", "Ann sinks low."),
        ("wolf", "prone", "crawling", "Ann crawls on its belly."),
        ("orc", "prone", "kneeling", "Ann kneels."),
    ],
)
def test_a_beast_does_not_kneel(kind, was, now, words):
    arena = duel(stock_fighters()[kind], SWORD, yards=5).do(SetPosture(figure="ann", posture=was))
    assert arena.maneuver("change-posture", now).fight.log[-1].text == words


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(("maneuver", "times"), [("all-out-attack:feint", 1), ("feint", 0)])
def test_a_feint_that_gives_up_defenses_says_so(edition, maneuver, times):
    arena = duel(SWORD, SWORD, edition=edition).attack("bob", maneuver=maneuver, feint=15)
    if times:
        arena.attack("bob", attack=15)
    assert arena.story.count("Ann chooses") == arena.story.count("chooses All-Out Attack") == times
