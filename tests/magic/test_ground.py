import pytest

from casters import cast, caster, facing, plan, spent
from passado import Hex
from passado.magic.running import RUNNING, EndSpell


@pytest.mark.parametrize(
    ("spell", "energy", "kind"),
    [
        ("Create Fire", 4, "fire"),
        ("Fog", 4, "fog"),
        ("Darkness", 4, "darkness"),
        ("Grease", 6, "grease"),
        ("Smoke", 2, "smoke"),
    ],
)
def test_an_area_lasts_until_its_spell_is_ended(spell, energy, kind):
    arena = cast(facing(caster(f"{spell}-14")), spell, at=Hex(0, 3), energy=energy, roll=10)
    [area] = arena.state.lasting.values()
    assert (area.kind, len(area.hexes)) == (kind, 7)
    arena.do(EndSpell(figure="ann", casting=RUNNING.of(arena["ann"])["casting"]))
    assert not arena.state.lasting


def test_upkeep_keeps_a_light_on_its_bearer():
    arena = cast(facing(caster("Light-14 (lasts 2 sec)")), "Light", roll=10)
    arena.turn_of("ann").end().end(upkeep="keep").turn_of("ann").end().end()
    assert [light.bearer for light in arena.state.lasting.values()] == ["ann"]
    assert not arena.answer(upkeep="lapse").state.lasting
    assert spent(arena) == 2


def test_a_light_may_go_on_a_hex():
    assert plan(facing(caster("Light-14")), "Light", at=Hex(0, 2)).refusal is None


def test_dispel_magic_ends_an_area():
    arena = cast(facing(caster("Fog-14; Dispel Magic-25")), "Fog", at=Hex(0, 3), roll=10)
    assert not cast(arena.turn_of("ann"), "Dispel Magic", at=Hex(0, 3), roll=4).state.lasting


def test_a_created_fire_burns_whoever_stays_in_it():
    arena = cast(facing(caster("Create Fire-14")), "Create Fire", "bob", roll=10).turn_of("ann")
    assert "burns Bob" in arena.story


def test_a_fog_hides_a_subject():
    arena = cast(facing(caster("Fog-14; Stun-14")), "Fog", "bob", roll=10).turn_of("ann")
    assert plan(arena, "Stun", "bob").target.value == 14 - 2 - 5 - 1
