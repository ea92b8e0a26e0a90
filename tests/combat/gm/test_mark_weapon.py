import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.gm.mark_weapon import MarkWeapon
from passado.combat.gm.overrides import Hurt
from passado.dice import Dice


def struck(arena, **attack):
    return arena.attack("bob", attack=10, defense=("dodge", 16), damage=2, **attack).story


def test_a_marked_weapon_keeps_its_kind_until_it_is_unmarked():
    mark = MarkWeapon(figure="ann", weapon="broadsword", mark="Silvered")
    assert "(silver)" in struck(duel(fighter("Broadsword"), fighter()).do(mark))
    unmarked = duel(fighter("Broadsword"), fighter()).do(mark).do(mark.but(on=False))
    assert "(silver)" not in struck(unmarked)


def test_one_blow_can_be_marked():
    assert "(holy)" in struck(duel(fighter("Broadsword"), fighter()), kinds=("holy",))


def test_a_mark_needs_a_word():
    with pytest.raises(Refused, match="Name a kind"):
        duel(fighter(), fighter()).do(MarkWeapon(figure="ann", weapon="punch", mark=" "))


@pytest.mark.parametrize(("kinds", "alight"), [((), True), (("cold",), False), (("beam",), False)])
def test_only_fire_lights_clothes(kinds, alight):
    burn = Hurt(figure="bob", dice=Dice(0, 4), type="burn", kinds=kinds)
    assert ("on fire" in duel(fighter(), fighter()).do(burn)["bob"].conditions) is alight
