"""Mooks, squads, the GM's rolls, and turns that pass by themselves."""

import subprocess
import sys

import pytest

from arena import SOUTH, Arena, duel, fighter
from passado import Hex, Refused
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.called_rolls import CalledRoll, CallForRoll
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Hurt, Retag
from passado.combat.gm.setup import CopyFigure
from passado.combat.gm.squads import SkipTogether, together
from passado.dice import Dice
from passado.model.figure import Drops, Temperament
from passado.views.squads import attack_again

SWORD = fighter("Broadsword", skill=14)


def gang(edition=4):
    arena = Arena(edition=edition).add("Ann", SWORD, (0, 0))
    for name, at in (("Bob", (0, -1)), ("Cy", (1, -1)), ("Di", (-1, 0))):
        arena.add(name, SWORD, at, SOUTH, "Red")
    return arena.start()


def injury(figure, amount):
    return Hurt(figure=figure, dice=Dice(0, amount))


@pytest.mark.parametrize("edition", [3, 4])
class TestMooks:
    def test_one_that_drops_at_0_hp_stands_until_then(self, edition):
        arena = gang(edition).do(Retag(figure="bob", drops=Drops.AT_ZERO))
        assert not arena.do(injury("bob", 5)).do(injury("bob", 4))["bob"].out
        assert arena.do(injury("bob", 1))["bob"].conditions == ["unconscious"]

    @pytest.mark.parametrize(("total", "out"), [(10, False), (11, True)])
    def test_one_drops_at_its_first_failed_ht_roll(self, edition, total, out):
        arena = gang(edition).do(Retag(figure="bob", drops=Drops.AT_FAILED_ROLL))
        assert arena.do(injury("bob", 6), knockdown=total)["bob"].out is out

    def test_anyone_else_is_only_knocked_down(self, edition):
        bob = gang(edition).do(injury("bob", 6), knockdown=11)["bob"]
        assert (bob.out, bob.posture.lying) == (False, True)


class TestTogether:
    def test_several_are_hurt_in_one_step_that_waits_for_each_roll(self):
        arena = gang().do(together(injury(who, 6) for who in ("bob", "cy")), knockdown=(9, 12))
        assert [(arena[who].hp, arena[who].posture.lying) for who in ("bob", "cy")] == [
            (4, False),
            (4, True),
        ]

    def test_one_undo_takes_it_all_back(self):
        arena = gang().do(together(Retag(figure=who, hidden=True) for who in ("bob", "cy")))
        assert arena["bob"].tag.hidden and arena["cy"].tag.hidden
        arena.fight.undo()
        assert not (arena["bob"].tag.hidden or arena["cy"].tag.hidden)

    def test_nothing_is_done_if_one_edit_is_refused(self):
        arena = gang()
        with pytest.raises(Refused, match="not on the map"):
            arena.do(together([injury("bob", 1), injury("nobody", 1)]))
        assert arena["bob"].hp == 10

    def test_skipping_passes_over_the_acting_one_and_those_to_come(self):
        arena = gang().end().do(SkipTogether(figures=("ann", "bob", "cy")))
        assert (arena.state.round, arena.state.actor.id) == (1, "di")

    def test_reinforcements_are_numbered_and_act_in_the_round_they_join(self):
        orcs = (Recruit(sheet=SWORD.but(name="Orc"), drops=Drops.AT_ZERO),) * 6
        arena = gang().do(Muster(recruits=orcs, hex=Hex(5, 0), side="Red"))
        joined = list(arena.state.figures.values())[4:]
        assert [figure.name for figure in joined] == [f"Orc {n}" for n in range(1, 7)]
        assert len({figure.hex for figure in joined}) == 6
        assert {figure.tag.drops for figure in joined} == {Drops.AT_ZERO}
        assert arena.turn_of(joined[-1].id).state.round == 1

    def test_a_copy_is_of_the_same_temper(self):
        arena = gang().do(Retag(figure="bob", temperament=Temperament.RECKLESS, hidden=True))
        *_, copy = arena.do(CopyFigure(figure="bob")).state.figures.values()
        assert (copy.name, copy.tag.temperament, copy.tag.hidden) == ("Bob 2", "reckless", True)


class TestUnaskedTurns:
    def test_the_stunned_and_the_fallen_are_passed_with_their_rolls_made(self):
        arena = gang().do(Afflict(figure="bob", condition="stunned"))
        arena.do(Afflict(figure="cy", condition="unconscious")).end(recover=12)
        assert (arena.state.actor.id, arena.targets("recover")) == ("di", [10])

    def test_with_everyone_stunned_the_gm_ends_each_turn(self):
        arena = duel(SWORD, SWORD)
        for who in ("ann", "bob"):
            arena.do(Afflict(figure=who, condition="stunned", seconds=5000))
        assert (arena.end().state.actor.id, arena.state.round) == ("bob", 1)


class TestRepeat:
    def test_it_is_the_same_blow_at_the_same_foe(self):
        arena = gang().attack("cy", location="left-leg", attack=16).turn_of("ann")
        again = attack_again(arena.game, arena.fight.history)
        assert (again.foe, again.location) == ("cy", "left-leg")

    def test_it_goes_to_the_nearest_foe_once_the_first_has_fallen(self):
        arena = gang().attack("cy", attack=16).turn_of("ann")
        arena.do(Afflict(figure="cy", condition="dead"))
        assert attack_again(arena.game, arena.fight.history).foe == "bob"

    def test_another_s_attack_is_not_repeated(self):
        arena = gang().attack("bob", attack=16).end()
        with pytest.raises(Refused, match="Bob has made no attack"):
            attack_again(arena.game, arena.fight.history)


class TestCalledRolls:
    WITS = fighter(iq=12, skills={"Fast-Talk": 16})

    def contest(self, first, second, **fields):
        efforts = (
            CalledRoll(figure="ann", skill="Fast-Talk"),
            CalledRoll(figure="bob", skill="Will"),
        )
        command = CallForRoll(effort=efforts[0], against=efforts[1].but(modifier=3), **fields)
        return duel(self.WITS, self.WITS).do(command, called=(first, second))

    def test_a_roll_can_be_called_for_in_the_middle_of_an_attack(self):
        arena = duel(SWORD, self.WITS).attack("bob", attack=10)
        effort = CalledRoll(figure="bob", skill="HT", modifier=-2)
        arena.do(CallForRoll(effort=effort, purpose="poison"), called=9)
        assert "Bob rolls HT (poison): a failure. HT 10 − 2 GM = 8, rolls 9" in arena.story
        assert arena.asking == "defense"

    @pytest.mark.parametrize(
        ("first", "second", "verdict"),
        [
            (10, 12, "Ann wins the contest, by 3"),
            (13, 12, "a tie"),
            (14, 9, "Bob wins the contest"),
        ],
    )
    def test_a_quick_contest_compares_margins(self, first, second, verdict):
        assert verdict in self.contest(first, second).story

    def test_a_regular_contest_brings_high_scores_down_and_needs_a_failure(self):
        arena = self.contest(5, 10, regular=True)
        assert arena.targets("called") == [11, 10]
        assert "Neither has won yet" in arena.story

    def test_a_secret_roll_asks_no_player_and_is_secret_in_the_log(self):
        effort = CalledRoll(figure="ann", skill="Per")
        arena = duel(SWORD, SWORD).do(CallForRoll(effort=effort, secret=True))
        assert (arena.asking, arena.fight.log[-1].secret) == (None, True)

    def test_an_unknown_skill_is_refused(self):
        with pytest.raises(Refused, match="no skill called 'Alchemy'"):
            duel(SWORD, SWORD).do(CallForRoll(effort=CalledRoll(figure="ann", skill="Alchemy")))


def test_a_script_that_uses_only_fight_can_replay_every_command():
    script = """
import importlib, pkgutil, passado
passado.Fight
from passado.engine.command import _KINDS
known = set(_KINDS)
for module in pkgutil.walk_packages(passado.__path__, "passado."):
    importlib.import_module(module.name)
print(sorted(set(_KINDS) - known))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "[]", done.stderr


def test_repeating_a_running_attack_stands_still_if_it_can():
    arena = duel(SWORD, SWORD, yards=4).attack("bob", maneuver="move-and-attack", attack=12)
    again = attack_again(arena.turn_of("ann").game, arena.fight.history)
    assert arena.do(again).target == 14
