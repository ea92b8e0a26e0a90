"""Obscure (Vision)."""

import pytest

from arena import duel, fighter
from passado import Hex
from passado.combat.space.sight import sight
from passado.engine.questions import Choice
from passado.traits.status import trait_status


def facing(modifiers, yards=1):
    sheet = fighter("Broadsword").but(traits={f"Obscure (Vision{modifiers})": 3})
    return duel(sheet, fighter("Broadsword"), yards=yards)


def penalties(arena):
    ann, bob = arena["ann"], arena["bob"]
    return sight(arena.game, ann, bob).penalty, sight(arena.game, bob, ann).penalty


@pytest.mark.plays("obscure")
def test_it_costs_fatigue_and_takes_its_level_from_attacks():
    arena = facing("; Costs Fatigue 2").action("ann", "obscure")
    assert (arena["ann"].fp, penalties(arena)) == (8, (-3, -3))
    assert arena.turn_of("bob").attack("ann").target == 9


def test_it_moves_with_its_owner_and_spares_a_defensive_one():
    arena = facing("; Defensive", yards=9).action("ann", "obscure").turn_of("ann").move((0, -4))
    assert penalties(arena) == (0, -3)
    assert penalties(arena.action("ann", "obscure")) == (0, 0)


def test_a_ranged_one_is_laid_on_a_hex_for_ten_seconds():
    arena = facing("; Ranged", yards=9).action("ann", "obscure")
    arena.fight.choose(Choice(option="there", hexes=(Hex(0, -9),)))
    [murk] = arena.state.lasting.values()
    assert (murk.hexes, murk.ends.second) == (set(Hex(0, -9).within(1)), 11)


@pytest.mark.parametrize("written", ["Obscure (Hearing)", "Obscure (Vision; Drifting)"])
def test_other_senses_and_modifiers_are_reminders(written):
    assert trait_status(written) == "reminder"
