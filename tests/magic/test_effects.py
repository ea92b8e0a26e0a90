import pytest

from arena import fighter
from casters import cast, caster, facing, spent
from passado import Hex, Refused
from passado.armory.parts import parts_of
from passado.combat.attacks.defense_modifiers import present_defenses
from passado.combat.base.edition import EDITION
from passado.combat.gm.overrides import Hurt, SetPoints
from passado.dice import Dice
from passado.magic.outcome import ApplySpellEffect
from passado.magic.running import RUNNING
from passado.model.sheet import Part
from passado.model.spell import OwnEffect


def bewitched(spell, other=None, side="Red", **fields):
    """Ann, whose skill makes any spell take a second, has cast one on Bob."""
    arena = facing(caster(f"{spell}-30; Dispel Magic-30; Awaken-30"), other, yards=1, side=side)
    cast(arena, spell, "bob", roll=10, **fields)
    return arena.answer(resist=16) if arena.asking == "resist" else arena


def scores(arena):
    game, bob = arena.game, arena["bob"]
    defenses = {kind: target.value for kind, (_, target) in present_defenses(game, bob).items()}
    edition = EDITION.of(game)
    return edition.move(game, bob), defenses["dodge"], edition.dr(game, bob, Part.TORSO)


@pytest.mark.parametrize(
    ("spell", "energy", "expected"),
    [
        ("Haste", 4, (7, 10, 0)),
        ("Shield", 6, (5, 11, 0)),
        ("Armor", 10, (5, 8, 5)),
        ("Rooted Feet", 3, (0, 4, 0)),
    ],
)
def test_move_dodge_and_dr(spell, energy, expected):
    assert scores(bewitched(spell, energy=energy)) == expected


@pytest.mark.parametrize(
    ("spell", "condition"),
    [
        ("Stun", "stunned"),
        ("Mental Stun", "stunned"),
        ("Daze", "daze"),
        ("Sleep", "sleep"),
        ("Strike Blind", "blindness"),
        ("Panic", "panic"),
    ],
)
def test_afflictions(spell, condition):
    assert bewitched(spell)["bob"].has(condition)


@pytest.mark.parametrize(
    ("spell", "energy", "skill"), [("Clumsiness", 4, 8), ("Pain", 2, 9), ("Itch", 2, 10)]
)
def test_penalties_to_dx(spell, energy, skill):
    assert (
        bewitched(spell, fighter("Broadsword"), energy=energy).end().attack("ann").target == skill
    )


def test_scratching_ends_an_itch():
    assert bewitched("Itch").end().maneuver("ready", "scratch")["bob"].conditions == []


def test_a_spasm_drops_a_weapon():
    assert bewitched("Spasm", fighter("Broadsword"))["bob"].grips == ()


def test_the_rooted_cannot_step():
    with pytest.raises(Refused):
        bewitched("Rooted Feet").end(resist=10).move(Hex(0, -2))


def test_blur_and_invisibility_hinder_attacks():
    assert bewitched("Blur", energy=3).turn_of("ann").attack("bob").target == 12 - 3
    assert bewitched("Invisibility").turn_of("ann").attack("bob").target == 12 - 6


def test_might_and_a_flaming_weapon_add_damage():
    arena = bewitched("Might", fighter("Broadsword"), energy=6).end()
    assert str(arena.attack("ann", attack=10, defense="none").question.dice) == "2d"
    arena = bewitched("Flaming Weapon", fighter("Broadsword")).end()
    assert arena.attack("ann", attack=10, defense="none", damage=2)["ann"].hp == 10 - 3 - 2


def test_a_missile_shield_makes_a_hit_miss():
    arena = facing(caster("Missile Shield-14"), fighter("Regular Bow", skill=16), yards=3)
    cast(arena, "Missile Shield", roll=10).end().attack("ann", attack=8)
    assert (arena.question, arena["ann"].hp) == (None, 10)


def test_great_haste_gives_ten_double_turns_and_then_tires():
    arena, turns = bewitched("Great Haste", side="Blue"), 0
    while arena.end().state.round < 13:
        turns += arena.state.turn.earlier
    assert (turns, spent(arena, "bob")) == (10, 5)


def test_flight_has_air_move_10():
    assert bewitched("Flight").end().move(Hex(0, -2), altitude=8)["bob"].altitude == 8


def test_a_wound_or_awaken_ends_sleep():
    arena = bewitched("Sleep").do(Hurt(figure="bob", dice=Dice(0, 1)))
    assert not arena["bob"].has("enchanted")
    arena = cast(bewitched("Sleep").end(), "Awaken", "bob", roll=10, wake=10)
    assert not arena["bob"].has("sleep")


def test_mass_sleep_spares_its_caster():
    arena = facing(caster("Mass Sleep-30"), yards=1)
    cast(arena, "Mass Sleep", "bob", energy=6, roll=10, resist=12)
    assert (arena["ann"].has("sleep"), arena["bob"].has("sleep")) == (False, True)


def test_charm_changes_sides_until_it_is_dispelled():
    arena = bewitched("Charm")
    assert arena["bob"].side == "Blue"
    cast(arena.turn_of("ann"), "Dispel Magic", "bob", roll=4)
    assert (arena["bob"].side, arena["ann"].has(RUNNING)) == ("Red", False)


def test_terror_is_a_fright_check_at_minus_3():
    assert bewitched("Terror").target == 10 + 5 - 3


def test_lent_energy_has_no_discount():
    arena = facing(caster("Lend Energy-20"), side="Blue", yards=1)
    cast(arena.do(SetPoints(figure="bob", hp=10, fp=4)), "Lend Energy", "bob", energy=3, roll=10)
    assert (arena["bob"].fp, spent(arena)) == (7, 3)


def test_any_other_spell_is_cast_by_its_columns_and_takes_the_gms_effect():
    mage = caster("Sleep-12; Hex-14 (cost 3, upkeep 1, lasts 10 sec, resisted by Will)")
    statuses = {part.name: part.status for part in parts_of(mage) if part.kind == "spell"}
    assert statuses == {"Sleep": "played", "Hex": "reminder"}
    arena = cast(facing(mage), "Hex", "bob", roll=7, resist=12)
    arena.do(ApplySpellEffect(figure="ann", effect=OwnEffect(modifiers={"defense": -2})))
    assert (spent(arena), scores(arena)[1]) == (3, 6)
    while not arena.question:
        arena.end()
    assert scores(arena.answer(upkeep="lapse"))[1] == 8
