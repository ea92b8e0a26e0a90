"""Caches never change a suggestion."""

import pytest

from arena import duel, fighter
from passado import Attack
from passado.combat.attack import AttackPlanner
from passado.combat.base.hooks import ANATOMY, DAMAGE_RESISTANCE, WOUNDING
from passado.conditions.registry import definitions
from passado.model.effect import Effect
from passado.model.events import EffectsChanged
from passado.rehearsal.runs import Simulator
from passado.tactics.caching import Cache, key_of
from passado.tactics.harm import harm
from random_play import BRAWLERS, SHOOTERS
from suggested_play import play, staged

SHEETS = [*BRAWLERS, *SHOOTERS, fighter("Broadsword", skill=15, traits=["Weapon Master (Swords)"])]


def without_caches(monkeypatch):
    monkeypatch.setattr(Cache, "get", lambda self, key, work_out: work_out())


@pytest.mark.parametrize("seed", range(6))
def test_a_random_fight_goes_the_same_way_without_them(seed, monkeypatch):
    cached = play(staged(seed, SHEETS), rounds=3)
    without_caches(monkeypatch)
    fresh = play(staged(seed, SHEETS), rounds=3)
    assert (fresh.log, fresh.state) == (cached.log, cached.state)


@pytest.mark.parametrize("edition", [3, 4])
def test_so_do_the_runs_of_a_rehearsal(edition, monkeypatch):
    state = duel(SHEETS[-1], fighter("Axe", "Small Shield", st=12), edition=edition).state

    def runs():
        simulator = Simulator(state, seed=1)
        return [simulator.play(number) for number in range(1, 16)]

    cached = runs()
    without_caches(monkeypatch)
    assert runs() == cached


def test_a_condition_that_changes_dr_changes_what_a_blow_is_worth():
    game = duel(fighter("Broadsword"), fighter("Steel Corselet", st=14)).game
    strike = AttackPlanner(game, Attack(foe="bob")).best().strike
    armored = harm(game, strike)
    eaten = Effect(kind="corroded", data={"part": "torso", "dr": 6})
    game.emit(EffectsChanged(figure="bob", effects=(eaten,)))
    assert harm(game, strike) > armored


def test_every_field_counts_in_a_key_unless_it_is_named():
    figure = duel(fighter(), fighter())["ann"]
    for name in type(figure).model_fields:
        changed = figure.but(**{name: "another"})
        assert key_of(changed) != key_of(figure)
        assert key_of(changed, without=(name,)) == key_of(figure, without=(name,))


def test_no_condition_that_changes_injury_is_left_out_of_the_key():
    for kind in definitions():
        if {handler.hook for handler in kind.hooks} & {ANATOMY, DAMAGE_RESISTANCE, WOUNDING}:
            assert kind.bears_on_injury, kind.id
