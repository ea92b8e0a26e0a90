from fractions import Fraction

import pytest

from arena import fighter
from casters import cast, caster, facing, plan, spent
from passado import Cast, EndTurn, Fight, Hex, Refused
from passado.analysis.odds import branches
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.overrides import Hurt, SetPoints
from passado.combat.sequence.turns import EndFight, pass_seconds
from passado.dice import Dice
from passado.engine.runner import run_with_defaults
from passado.magic.energy import pools
from passado.magic.mana import Mana, SetMana
from passado.magic.running import RUNNING, EndSpell


def hurt(arena, figure_id, points, **answers):
    return arena.do(Hurt(figure=figure_id, dice=Dice(0, points)), **answers)


def test_skill_mana_and_size_set_the_cost_and_the_time():
    arena = facing(caster("Sleep-20"))
    assert (plan(arena, "Sleep", "bob").cost, plan(arena, "Sleep", "bob").seconds) == (2, 2)
    arena.do(SetMana(level=Mana.LOW))
    assert (plan(arena, "Sleep", "bob").cost, plan(arena, "Sleep", "bob").seconds) == (3, 3)
    assert plan(facing(caster("Sleep-20"), fighter(size=2)), "Sleep", "bob").cost == 10
    assert plan(facing(caster("Sleep-9")), "Sleep", "bob").seconds == 6


def test_the_rule_of_16_caps_skill_and_a_tie_resists():
    arena = facing(caster("Sleep-20; Shield-20"), fighter(ht=12))
    cast(arena, "Shield", roll=10).turn_of("ann")
    cast(arena, "Sleep", "bob").turn_of("ann").end()
    assert (arena.question.target.uncapped, arena.target) == (17, 16)
    arena.answer(cast=12, resist=8)
    assert not arena["bob"].has("sleep")
    assert spent(arena) == 2


@pytest.mark.plays("magic-resistance")
def test_magic_resistance_hinders_the_caster_and_helps_the_subject():
    arena = facing(caster("Stun-15"), fighter(ht=11, traits={"Magic Resistance": 2}), yards=3)
    cast(arena, "Stun", "bob", roll=6, resist=10)
    assert (arena.targets("cast"), arena.targets("resist")) == ([10], [13])
    assert arena["bob"].has("stunned")


def test_an_area_costs_by_its_radius_and_hp_cost_skill():
    arena = facing(caster("Create Fire-15"))
    fire = plan(arena, "Create Fire", at=Hex(0, 2), energy=6, hp=2)
    assert (fire.area.size, fire.cost, fire.upkeep, fire.target.value) == (3, 5, 2, 13)
    assert fire.payment == {"hp": 2, "fp": 3}


def test_healing_takes_shock_and_range():
    arena = facing(caster("Major Healing-15"), side="Blue", yards=3)
    hurt(arena, "ann", 4).turn_of("ann")
    assert plan(arena, "Major Healing", "bob").target.value == 8


def test_healing_is_sized_to_the_wound_and_harder_when_repeated():
    arena = facing(caster("Major Healing-15"), fighter(hp=12), side="Blue", yards=1)
    arena.do(SetPoints(figure="bob", hp=1, fp=10))
    cast(arena, "major healing", "bob", roll=10).turn_of("ann")
    assert (arena["bob"].hp, spent(arena)) == (9, 3)
    cast(arena, "Major Healing", "bob", roll=12)
    assert (arena["bob"].hp, spent(arena), arena.targets("cast")) == (12, 4, [15, 12])


@pytest.mark.parametrize(("roll", "cost"), [(4, 0), (10, 4), (15, 1)])
def test_the_roll_decides_what_is_paid(roll, cost):
    assert spent(cast(facing(caster("Shield-14")), "Shield", energy=4, roll=roll)) == cost


def test_a_critical_failure_is_paid_in_full_and_rolled_on_the_table():
    arena = cast(facing(caster("Shield-14")), "Shield", energy=4, roll=18, backfire=9)
    assert spent(arena) == 4
    assert arena["ann"].has("stunned")


def test_a_reversed_healing_wounds_and_a_forgotten_spell_is_refused():
    arena = facing(caster("Major Healing-14"), side="Blue", yards=1)
    cast(arena, "Major Healing", "bob", energy=2, roll=18, backfire=13).turn_of("ann")
    assert arena["bob"].hp == 6
    cast(arena, "Major Healing", "bob", roll=18, backfire=17).turn_of("ann")
    with pytest.raises(Refused, match="forgotten"):
        cast(arena, "Major Healing", "bob")


@pytest.mark.plays("energy-reserve")
@pytest.mark.plays("power-item")
def test_a_reserve_is_spent_first_and_refills_and_an_item_is_spent_last():
    arena = facing(caster("Armor-14", "Energy Reserve (Magic) 3; Power Item 5"))
    cast(arena, "Armor", energy=4, roll=10).turn_of("ann")
    assert pools(arena["ann"]) == {"reserve": 0, "fp": 11, "item": 5}
    cast(arena, "Armor", energy=6, pay_from="item", roll=10)
    assert pools(arena["ann"]) == {"reserve": 0, "fp": 10, "item": 0}
    game = arena.do(EndFight()).game
    run_with_defaults(pass_seconds(game, 1201))
    assert pools(game["ann"])["reserve"] == 2


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"spell": "Zap"}, "knows no spell"),
        ({"spell": "Sleep"}, "needs a subject"),
        ({"spell": "Sleep", "subject": "eve"}, "not on the map"),
        ({"spell": "Shield", "energy": 3}, "2 to 8 energy, in steps of 2"),
        ({"spell": "Mass Sleep", "subject": "bob", "energy": 15}, "costs 15 energy"),
        ({"spell": "Blink"}, "as a defense"),
    ],
)
def test_an_impossible_casting_is_refused_and_costs_nothing(fields, why):
    arena = facing(caster("Sleep-14; Shield-14; Mass Sleep-14; Blink-14"))
    before = arena.state
    with pytest.raises(Refused, match=why):
        arena.do(Cast(**fields))
    assert arena.state == before


def test_a_long_casting_goes_on_at_each_end_of_turn_and_keeps_its_dice():
    arena = facing(caster("Sleep-14"))
    arena.fight.do(Cast(spell="Sleep", subject="bob"), dice=7)
    arena.turn_of("ann").turn_of("ann")
    assert not arena.rolls("cast")
    arena.do(EndTurn(), resist=10)
    assert arena["bob"].has("sleep")
    assert arena.rolls("cast")[0].total == 7


@pytest.mark.parametrize(("will", "casting"), [(11, True), (12, False)])
def test_a_wound_calls_for_will_minus_3(will, casting):
    arena = cast(facing(caster("Sleep-14")), "Sleep", "bob").end()
    assert hurt(arena, "ann", 1, will=will)["ann"].has("casting") is casting


def test_stun_or_another_maneuver_spoils_a_casting():
    arena = cast(facing(caster("Sleep-14")), "Sleep", "bob").turn_of("ann")
    assert not arena.maneuver("move").end()["ann"].has("casting")
    cast(arena.end(), "Sleep", "bob").end().do(Afflict(figure="ann", condition="stunned")).end()
    assert not arena["ann"].has("casting")
    assert not spent(arena)


def test_third_edition_rolls_as_the_next_turn_begins():
    arena = cast(facing(caster("Shield-14"), edition=3), "Shield").end().end(cast=10)
    assert arena["ann"].has("enchanted")
    assert arena.state.turn.maneuver is None


def test_upkeep_is_asked_when_it_falls_due():
    arena = facing(caster("Strike Blind-14"))
    cast(arena, "Strike Blind", "bob", roll=7, resist=12)
    for expected, answer in ((11, "keep"), (21, "lapse")):
        while not arena.question:
            arena.end()
        assert (arena.state.round, arena["bob"].has("blindness")) == (expected, True)
        arena.answer(upkeep=answer)
    assert (spent(arena), arena["bob"].has("blindness")) == (6, False)
    assert not arena["ann"].has(RUNNING)


def test_cancelling_costs_one():
    arena = cast(facing(caster("Shield-14")), "Shield", roll=10)
    arena.do(EndSpell(figure="ann", casting=RUNNING.of(arena["ann"])["casting"]))
    assert (spent(arena), arena["ann"].conditions) == (3, [])


def test_very_high_mana_returns_fp_and_makes_failures_critical():
    arena = facing(caster("Shield-14")).do(SetMana(level=Mana.VERY_HIGH))
    assert spent(cast(arena, "Shield", roll=15, backfire=10)) == 2
    assert spent(arena.turn_of("ann")) == 0


def test_after_a_fight_a_spell_is_cast_whole_and_its_time_passes():
    arena = facing(caster("Resist Poison-14"), side="Blue", yards=1).do(EndFight())
    cast(arena, "Resist Poison", "bob", caster="ann", roll=10)
    assert (arena.state.round, arena["bob"].conditions) == (11, ["Resist Poison"])


@pytest.mark.parametrize("skill", [10, 14, 22])
def test_the_cards_chance_is_that_of_the_real_rolls(skill):
    arena = facing(caster(f"Tanglefoot-{skill}"), fighter(dx=12))

    def trips(game):
        yield from Cast(spell="Tanglefoot", subject="bob").procedure(game)
        return game["bob"].posture.lying and not game.state.rolls.get("backfire")

    real = sum((chance for fell, chance in branches(arena.game, trips) if fell), Fraction())
    assert plan(arena, "Tanglefoot", "bob").chance() == real


def test_a_casting_and_a_held_missile_are_saved_and_undone(tmp_path):
    arena = cast(facing(caster("Fireball-14")), "Fireball", energy=4)
    arena.fight.save_as(tmp_path / "fight.passado")
    arena.fight.close()
    with Fight.open(tmp_path / "fight.passado") as arena.fight:
        arena.answer(cast=10).turn_of("ann").end()
    with Fight.open(tmp_path / "fight.passado") as arena.fight:
        arena.fight.undo()
        assert spent(arena) == 2
        arena.turn_of("ann").attack("bob", attack=6, defense="none")
        assert (str(arena.question.dice), spent(arena)) == ("4d", 4)


def test_recover_energy_refills_a_reserve_faster():
    arena = facing(caster("Armor-14; Recover Energy-15", "Energy Reserve 4"))
    game = cast(arena, "Armor", energy=4, roll=10).do(EndFight()).game
    run_with_defaults(pass_seconds(game, 901))
    assert pools(game["ann"])["reserve"] == 3
