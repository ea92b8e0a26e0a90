"""Luck, called for after a roll."""

import time

import pytest

from arena import duel, fighter
from passado import Refused
from passado.views.luck import latest_luck


def lucky(trait="Luck"):
    return fighter("Broadsword", skill=12, traits=[trait])


def use(arena, figure_id, key, *totals):
    arena.fight.use_luck(figure_id, arena.rolls(key)[-1].id, totals)
    return arena


def offers(arena):
    return [offer.label for offer in latest_luck(arena.fight.history, arena.state)]


def test_the_best_of_three_stands_and_one_undo_takes_it_back():
    arena = duel(lucky(), fighter()).attack("bob", attack=15)
    assert offers(arena) == ["Ann’s Luck: attack roll"]
    use(arena, "ann", "attack", 14, 9)
    assert (arena.asking, arena.rolls("attack")[0].total) == ("defense", 9)
    assert "sets the dice" not in arena.story
    arena.fight.undo()
    assert (arena.asking, arena["ann"].effects) == ("attack", ())


def test_it_is_spent_even_if_the_first_roll_was_the_best():
    arena = use(duel(lucky(), fighter()).attack("bob", attack=13), "ann", "attack", 14, 15)
    assert (arena.rolls("attack")[0].total, offers(arena)) == (13, [])


def test_an_attacker_takes_the_worst_of_three():
    arena = duel(fighter("Broadsword"), lucky()).attack("bob", attack=8)
    assert offers(arena) == ["Bob’s Luck: the foe’s attack roll"]
    assert (use(arena, "bob", "attack", 13, 9).rolls("attack")[0].total, arena.asking) == (13, None)


def test_damage_takes_the_highest():
    arena = duel(lucky(), fighter(hp=30)).attack("bob", attack=10, defense="none", damage=2)
    assert use(arena, "ann", "damage", 6, 3)["bob"].hp == 21


def test_a_roll_that_was_only_said_to_miss():
    arena = duel(lucky(), fighter()).attack("bob", attack="missed")
    assert use(arena, "ann", "attack", 18, 12).asking == "defense"


def test_passado_can_roll_the_other_two():
    arena = use(duel(lucky(), fighter()).attack("bob", attack=18), "ann", "attack")
    assert arena.rolls("attack")[0].total < 18


def test_defensive_luck_does_not_help_an_attack():
    arena = duel(lucky("Luck (Defensive)"), fighter()).attack("bob", attack=15)
    with pytest.raises(Refused, match="no Luck for that roll"):
        use(arena, "ann", "attack")


@pytest.mark.plays("luck", "extraordinary-luck", "ridiculous-luck")
@pytest.mark.parametrize(
    ("trait", "minutes"), [("Luck", 60), ("Extraordinary Luck", 30), ("Ridiculous Luck", 10)]
)
def test_the_wait(monkeypatch, trait, minutes):
    monkeypatch.setattr(time, "time", lambda: 0)
    arena = use(duel(lucky(trait), fighter()).attack("bob", attack=15), "ann", "attack", 14, 14)
    arena.turn_of("ann").attack("bob", attack=15)
    monkeypatch.setattr(time, "time", lambda: 60 * minutes - 30)
    with pytest.raises(Refused, match="another 1 minute"):
        use(arena, "ann", "attack")
    monkeypatch.setattr(time, "time", lambda: 60 * minutes)
    assert use(arena, "ann", "attack", 9, 9).asking == "defense"
