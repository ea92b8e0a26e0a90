import pytest

from arena import NORTH, SOUTH, Arena, fighter
from casters import cast, caster, facing
from passado import Attack, Move
from passado.combat.gm.overrides import SetPoints
from passado.combat.sequence.turns import sides_standing
from passado.rehearsal.play import Unlogged, play_suggestion
from passado.tactics import SuggestionCache, suggest


def suggested(arena):
    return suggest(arena.game).commands


def healer(yards):
    arena = facing(caster("Minor Healing-15; Major Healing-15"), side="Blue", yards=yards)
    arena.add("Eve", fighter(), (0, 9), side="Red")
    return arena.do(SetPoints(figure="bob", hp=-2, fp=10))


def test_the_dying_are_healed_and_from_afar_are_gone_to():
    [command] = suggested(healer(1))
    assert (command.spell, command.subject, command.energy) == ("Major Healing", "bob", 4)
    assert isinstance(suggested(healer(6))[0], Move)


@pytest.mark.parametrize(
    ("hp", "foe_at", "heals"), [(6, 9, False), (5, 9, True), (5, 1, False), (3, 1, True)]
)
def test_a_friend_is_healed_at_half_hp_unless_a_foe_is_upon_the_healer(hp, foe_at, heals):
    arena = facing(caster("Minor Healing-15"), side="Blue", yards=1)
    arena.add("Eve", fighter(), (0, foe_at), side="Red").do(SetPoints(figure="bob", hp=hp, fp=10))
    assert (getattr(suggested(arena)[-1], "spell", None) == "Minor Healing") == heals


def test_a_shield_comes_first_then_a_missile_which_is_thrown():
    arena = facing(caster("Shield-15; Fireball-15", more="Skills: Innate Attack-15."), yards=6)
    for spell in ("Shield", "Fireball"):
        [command] = suggested(arena)
        assert command.spell == spell
        arena.do(command, cast=10).turn_of("ann")
    assert isinstance(suggested(arena)[-1], Attack)


def test_a_crowd_is_put_to_sleep_unless_a_friend_is_in_it():
    arena = Arena().add("Ann", caster("Mass Sleep-20"), (0, 0), NORTH)
    for name, at in (("Bob", (0, -5)), ("Cal", (1, -5)), ("Dan", (0, -6))):
        arena.add(name, fighter(), at, SOUTH, side="Red")
    assert suggested(arena.start())[0].spell == "Mass Sleep"
    arena.add("Eve", fighter(), (1, -6))
    assert not any(command.kind == "cast" for command in suggested(arena))


def test_a_casting_that_is_begun_goes_on():
    arena = cast(facing(caster("Sleep-14"), yards=3), "Sleep", "bob").turn_of("ann")
    assert suggested(arena)[0].spell == "Sleep"


def test_a_rehearsal_casts_and_ends():
    mage = caster("Fireball-16; Blink-15; Daze-15", "Magery 3", "Skills: Innate Attack-16.")
    play, cache = Unlogged(facing(mage, fighter("Broadsword"), yards=12).state), SuggestionCache()
    while len(sides_standing(play.game.state)) > 1:
        assert play.game.state.round < 100
        play_suggestion(play, cache)
    assert play.game.state.rolls["cast"]
