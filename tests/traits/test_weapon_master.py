"""Weapon Master counts with its own weapons alone, and reaches all that shows or plays a blow."""

import pytest

from arena import duel, fighter
from passado import Attack
from passado.analysis.injury import injury_odds
from passado.analysis.profile import profile
from passado.combat.attack import AttackPlanner
from passado.combat.attacks.attack_modifiers import attack_damage
from passado.combat.gm.overrides import Equip
from passado.importers.statblock import read_statblock
from passado.player_view.party_memory import PartyMemory
from passado.tactics import suggest
from passado.tactics.attack_value import harm
from passado.views.dock import summary


def master(specialty, *equipment, skill=12, **scores):
    return fighter(*equipment, skill=skill, traits=[f"Weapon Master{specialty}"], **scores)


def first_strike(arena):
    return AttackPlanner(arena.game, Attack(foe="bob")).best().strike


@pytest.mark.parametrize(
    ("specialty", "weapon", "penalty"),
    [
        (" (Bow)", "Broadsword", -6),
        (" (Broadsword)", "Broadsword", -3),
        (" (Broadsword)", "Shortsword", -6),
        (" (Swords)", "Rapier", -3),
        (" (Swords)", "Spear", -6),
        (" (Spear & Shield)", "Spear", -3),
        (" (Knives)", "Large Knife", -3),
        (" (All muscle-powered weapons)", "Spear", -3),
        ("", "Spear", -3),
    ],
)
def test_rapid_strike(specialty, weapon, penalty):
    arena = duel(master(specialty, weapon, skill=16, st=13), fighter(), "rapid-strike")
    assert arena.attack("bob", options={"rapid-strike": 1}).target == 16 + penalty


def test_it_is_no_help_to_a_fist():
    arena = duel(master("", dx=14), fighter(), "rapid-strike")
    assert arena.attack("bob", options={"rapid-strike": 1}).target == 14 - 6


@pytest.mark.parametrize(("skill", "damage"), [(10, "2d cut"), (11, "2d+2 cut"), (15, "2d+4 cut")])
def test_damage_rises_with_skill_above_dx(skill, damage):
    """At ST 13 a broadsword swings for 2d."""
    arena = duel(sheet := master(" (Broadsword)", "Broadsword", skill=skill, st=13), fighter())
    assert str(attack_damage(arena.game, first_strike(arena))) == damage
    assert str(profile(sheet, arena.state.rules).sheet.weapons[0].modes[0].damage) == damage


@pytest.mark.parametrize(
    "line", ["Sword (15): 2d+4 cut.", "Sword (15): sw+1 cut.", "Equipment: Broadsword (2d+4 cut)."]
)
def test_a_stat_block_gets_the_bonus_once(line):
    traits = "Traits: Weapon Master (Swords). Skills: Broadsword-15."
    arena = duel(
        read_statblock(f"A\nST 13; DX 10; IQ 10; HT 10. {traits}\n{line}").sheet, fighter()
    )
    assert str(attack_damage(arena.game, first_strike(arena))) == "2d+4 cut"


def archers():
    """Each shoots a regular bow for 1d-1 impaling, and the master for 1d+1."""
    sheets = fighter("Regular Bow"), master(" (Bow)", "Regular Bow")
    return [duel(sheet, fighter(hp=100), yards=5) for sheet in sheets]


def test_a_bow_on_the_card_and_in_the_players_log():
    _, arena = archers()
    assert "1d+1 imp" in summary(arena.game, arena["ann"]).scores[-1].working
    arena.attack("bob", attack=9).fight.choose("dodge", 16)
    arena.answer(damage=7)
    (memory := PartyMemory()).follow(arena.fight.history)
    assert arena["bob"].hp == 100 - 2 * 7
    assert "1d+1 rolls 7" in [note.working for note in memory.log]


def test_a_bow_in_the_odds():
    plain, better = (injury_odds(arena.game, first_strike(arena)) for arena in archers())
    # The most comes of triple damage, doubled for impaling.
    assert (max(plain.injuries), max(better.injuries)) == (5 * 3 * 2, 7 * 3 * 2)
    assert plain.lands == better.lands > 0


@pytest.mark.parametrize("weapon", ["Broadsword", "Spear"])
def test_suggestions_value_the_weapon_that_is_mastered(weapon):
    sheet = master(f" ({weapon})", "Broadsword", "Spear", skill=14)
    arena = duel(sheet, fighter())
    for held, hand in (("broadsword", "main"), ("spear", "off")):
        arena.do(Equip(figure="ann", weapon=held, place=hand))
    harms = {
        held: harm(
            arena.game, AttackPlanner(arena.game, Attack(foe="bob", weapon=held)).best().strike
        )
        for held in ("broadsword", "spear")
    }
    assert max(harms, key=harms.get) == weapon.lower()
    assert suggest(arena.game).foe == "bob"
