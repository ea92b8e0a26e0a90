"""Items and energy between fights, and what is left of them on the next map or evening."""

import pytest

from arena import Arena, fighter
from casters import cast, caster, facing
from ended import ended
from passado import Hex, Refused
from passado.combat.body.items import stock_of
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.overrides import Equip
from passado.combat.maneuvers.use_item import Use
from passado.combat.sequence.turns import EndFight
from passado.evening.items import UseAtLeisure
from passado.evening.moving_on import LeaveMap
from passado.evening.rest import Rest
from passado.importers.statblock import read_statblock
from passado.magic.energy import reserve_of
from passado.views.between_fights import between_fights


def carrying(gear):
    block = f"Ann\nST 10; DX 10; IQ 10; HT 10.\nSkills: Throwing-14.\nEquipment: {gear}."
    return read_statblock(block).sheet


def take(arena, menu, words, **answers):
    return arena.do(next(e for e in menu.entries if words in e.label).command, **answers)


def treatments(arena):
    return between_fights(arena.game).patients[0].treatments


def next_evening(arena):
    kept = Recruit.of(arena["ann"], wounds=True, state=arena.state)
    return Arena().do(Muster(recruits=(kept,), hex=Hex(0, 0), side="Blue"))["ann"]


def test_a_healing_potion_is_a_treatment_until_it_is_used_up():
    arena = ended(carrying("Minor Healing Potion"), hp=3)
    take(arena, treatments(arena), "Potion", potion=4)
    assert (arena["ann"].hp, stock_of(arena["ann"])[0].left) == (7, 0)
    assert not any("Potion" in entry.label for entry in treatments(arena).entries)
    with pytest.raises(Refused, match="has no"):
        arena.do(UseAtLeisure(figure="ann", item="Minor Healing Potion", on="ann"))


def test_a_potion_drunk_ahead_of_a_fight_lasts_into_the_roster():
    arena = ended(carrying("Strength Potion"))
    take(arena, between_fights(arena.game).items, "for Ann", potion=3)
    assert next_evening(arena).conditions == ["ST +3"]


def test_the_healing_advantage_is_a_treatment():
    arena = ended(fighter(traits=["Healing (Affects Self)"]), hp=6)
    take(arena, treatments(arena), "Healing, by Ann", heal_by="2", healing_touch=8)
    assert (arena["ann"].hp, arena["ann"].fp) == (10, 8)


def test_hourly_regeneration_heals_in_a_rest():
    arena = ended(fighter(traits=["Regeneration (Regular)"]), hp=3)
    assert arena.do(Rest(side="Blue", minutes=180))["ann"].hp == 6


def test_a_rest_is_offered_that_fills_an_energy_reserve():
    arena = facing(caster("Shield-14", "Magery 2; Energy Reserve 5"))
    cast(arena, "Shield", energy=4, roll=10).do(EndFight())
    card = between_fights(arena.game)
    assert card.patients[0].health == "Energy Reserve 1 of 5"
    assert reserve_of(take(arena, card.rests, "is back: 40 minutes")["ann"]) == (5, 5)


def test_a_dropped_weapon_is_not_left_behind():
    arena = ended(over=False).do(Equip(figure="ann", weapon="broadsword", place="ground"))
    assert next_evening(arena.do(EndFight())).grip("broadsword")
    assert arena.do(LeaveMap(side="Blue"))["ann"].grip("broadsword")


def test_a_thrown_flask_stays_gone():
    arena = ended(carrying("Acid Flask"), over=False).do(Use(item="Acid Flask")).turn_of("ann")
    arena.attack("bob", attack=16)
    while arena.question:
        arena.fight.roll(16)
    assert next_evening(arena.do(EndFight())).lost == ("acid-flask",)
