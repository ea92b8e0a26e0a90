"""Expected injury, the best deception, and what threatens a hex."""

from collections import Counter

import icepool
import pytest

from arena import NORTH, SOUTH, Arena, duel, fighter
from passado import Attack, Hex
from passado.analysis.hits import hit_injuries
from passado.analysis.injury import injury_odds
from passado.analysis.odds import branches
from passado.analysis.threats import dangers
from passado.combat.base.attack_types import AttackResult
from passado.combat.base.edition import EDITION
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Equip
from passado.model.events import PointsChanged
from passado.model.route import Gait
from passado.options.concentrated_defense import SetGuard
from passado.views import advice
from passado.views.attack_card import attack_card
from passado.views.moving import Moves

SWORD = fighter("Broadsword", skill=14, st=13)


def three_dice(at_most):
    return (3 @ icepool.d6 <= at_most).probability(True)


def card_of(arena, **fields):
    return attack_card(arena.game, Attack(foe="bob", **fields))


def test_the_injury_of_a_torso_blow_is_what_icepool_makes_it():
    arena = duel(SWORD, fighter("Scale Armor", hp=30)).do(Afflict(figure="bob", condition="dead"))
    swing = 2 @ icepool.d6

    def cut(basic, dr=4):
        return basic.map(lambda n: max(0, n - dr) * 3 // 2)

    table = {3: cut(swing * 3), 4: cut(swing, 2), 5: cut(swing * 2), 6: cut(icepool.Die([12]))}
    critical = (3 @ icepool.d6).map(lambda n: table.get(min(n, 21 - n), cut(swing)))
    blow = (3 @ icepool.d6).map(lambda n: critical if n <= 4 else cut(swing) if n <= 14 else 0)
    found = injury_odds(*card_of(arena).seen)
    assert found.injuries == {n: blow.probability(n) for n in blow.outcomes()}
    assert found.expected == blow.mean()


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize("location", ["torso", "face", "left-hand"])
def test_reckoned_injuries_are_those_that_the_dice_give(edition, location):
    arena = duel(fighter("Shortsword"), fighter("Leather Armor", hp=60), edition=edition)
    game, strike = card_of(arena, location=location).seen
    verdict, book = AttackResult(strike, "hit", critical=True), EDITION.of(game)

    def first_loss(trial):
        procedure, reply = book.apply_hit(trial, verdict), None
        try:
            while True:
                question = procedure.send(reply)
                if question.key not in ("critical", "damage"):
                    break
                reply = yield question
        except StopIteration:
            pass
        scored = (e for e in trial.events if isinstance(e, PointsChanged))
        return next((game["bob"].hp - event.hp for event in scored), 0)

    walked, reckoned = Counter(), Counter()
    for tally, ways in (
        (walked, branches(game, first_loss)),
        (reckoned, hit_injuries(game, verdict)),
    ):
        for injury, chance in ways:
            tally[injury] += chance
    assert reckoned == walked


def test_each_location_is_listed_once_with_its_own_odds():
    arena = duel(SWORD, fighter()).do(Afflict(figure="bob", condition="dead"))
    card = card_of(arena)
    spots = {spot.name: advice.outlook(card, spot) for spot in advice.spots(card)}
    assert spots["Leg"].lands == three_dice(14 - 2)
    assert spots["Vitals"] is None, "a swing cannot be aimed there"
    assert len(spots) == 11


def test_deception_pays_against_a_good_defense_and_not_against_a_poor_one():
    def best(foe):
        arena = duel(fighter("Broadsword", skill=18), foe, rules="Fourth edition")
        return max(advice.deceptions(card_of(arena)), key=lambda depth: depth[2])

    # A player's figure parries in place, at 3 + 20/2 − 3. At 18 − 6, a 3 or 4 is critical.
    attack, words, lands = best(fighter("Broadsword", skill=20))
    assert (attack.options, words) == ({"deceptive-attack": 3}, "−6 to hit, −3 to defend")
    assert lands == three_dice(4) + (three_dice(12) - three_dice(4)) * (1 - three_dice(10))
    assert best(fighter(dx=1, ht=1))[0].options in ({}, {"deceptive-attack": 1})


class TestThreats:
    def chased(self, yards, *, disarmed=False):
        arena = Arena().add("Ann", fighter(basic_move=9), (0, 0), SOUTH)
        arena.add("Bob", fighter("Broadsword", skill=14), (0, -1), SOUTH, "Red").start()
        if disarmed:
            arena.do(Equip(figure="bob", weapon="broadsword", place="unready"))
        route = Moves(arena.game).route([Hex(0, yards)], Gait.RUNNING, SOUTH)
        return [danger for danger in dangers(arena.game, route.strides) if danger]

    def test_a_step_away_he_has_her_back(self):
        (danger,) = self.chased(1)
        assert (danger.maneuver, danger.arc, danger.start) == ("Attack", "back", Hex(0, 0))
        assert danger.lands == three_dice(14)

    def test_at_the_end_of_his_move_he_strikes_at_9(self):
        (danger,) = self.chased(5)
        assert (danger.maneuver, danger.lands) == ("Move and Attack", three_dice(9))

    def test_with_his_sword_unready_he_has_only_a_kick(self):
        (danger,) = self.chased(1, disarmed=True)
        assert (advice.danger_words(danger), danger.lands) == ("back, kick", three_dice(10 - 2))

    def test_one_who_must_run_goes_round_to_the_back(self):
        arena = Arena().add("Ann", fighter(basic_move=9), (0, 0), SOUTH)
        arena.add("Bob", fighter("Broadsword", skill=14, basic_move=6), (-5, 3), 1, "Red").start()
        route = Moves(arena.game).route([Hex(0, 1)], Gait.RUNNING, SOUTH)
        (danger,) = dangers(arena.game, route.strides)
        assert (danger.arc, danger.start, danger.foe.hex) == ("back", (0, 0), (-5, 3))

    def test_beyond_it_she_is_away(self):
        assert self.chased(7) == []

    def test_an_archer_threatens_from_afar(self):
        arena = Arena().add("Ann", fighter(), (0, 0), NORTH)
        arena.add("Bob", fighter("Longbow", skill=16, st=12), (0, 14), NORTH, "Red").start()
        route = Moves(arena.game).route([Hex(0, -1)], Gait.CHEAPEST, None)
        (danger,) = dangers(arena.game, route.strides)
        assert (danger.shot, danger.arc, danger.lands) == (True, "back", three_dice(16 - 5))


@pytest.mark.parametrize(("location", "attack", "parry"), [("torso", 16, 13), ("right-leg", 14, 9)])
def test_a_noticed_guard_counts_at_its_usual_size_and_not_its_true_one(location, attack, parry):
    # Parry 11. At skill 16, and +4 for the guard, Ann notices it.
    sword = fighter("Broadsword", skill=16)
    arena = duel(sword, sword, "concentrated-defense").do(SetGuard(figure="bob", bonus=4))
    card = attack_card(arena.game, Attack(foe="bob", location=location))
    assert "guarding the torso" in card.hints[0] and "+2" in card.hints[0]
    dice = 3 @ icepool.d6
    critical = dice.probability("<=", 6 if attack == 16 else 4)
    lands = critical + (dice.probability("<=", attack) - critical) * dice.probability(">", parry)
    (spot,) = (spot for spot in advice.spots(card) if spot.entry.on)
    assert card.odds.lands == advice.outlook(card, spot).lands == lands


def test_every_hit_of_a_burst_that_gets_past_the_dodge_counts():
    # Three shots of 2d+2 at Rcl 2 and skill 14, against Dodge 8 and no armor.
    arena = duel(fighter("9mm Pistol", skill=14), fighter(hp=100), yards=2)
    dice = 3 @ icepool.d6

    def later_hits(attack, dodge):
        hits = min(3, 1 + (14 - attack) // 2) if attack <= 14 else 0
        if attack > 4 and dodge <= 8:
            hits -= hits if dodge <= 4 else 1 + 8 - dodge
        return max(0, hits - 1)

    found = injury_odds(*card_of(arena, options={"rapid-fire": 2}).seen)
    assert found.further == 9 * icepool.map(later_hits, dice, dice).mean()
    assert found.expected > found.further + 9 * found.lands
