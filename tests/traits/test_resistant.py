"""Resistant, Immunity, and bodies that a hazard cannot get into."""

import pytest

from arena import duel, fighter
from passado.combat.base.roll_types import Hazard, Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.gm.conditions import GiveCondition
from passado.combat.gm.overrides import Hurt
from passado.combat.status.resisting import resist
from passado.dice import Dice
from passado.importers.statblock.traits import traits_in
from passado.traits.status import trait_status


def bearer(trait):
    return duel(fighter(), fighter(traits=traits_in([trait])))


def poisoned(trait):
    dose = GiveCondition(figure="bob", option="poisoned", typed=("2", "-2", "1", "1"))
    return bearer(trait).do(dose).end().end()


@pytest.mark.plays("resistant")
@pytest.mark.parametrize(
    ("trait", "target"),
    [
        ("Resistant to Poison (+3)", 11),
        ("Resistant to Poison +8", 16),
        ("Resistant (Metabolic Hazards; +3 to all HT rolls to resist)", 11),
        ("Resistant to Disease (+8)", 8),
    ],
)
def test_resistant_helps_against_what_it_names(trait, target):
    assert poisoned(trait).target == target


@pytest.mark.plays("immunity")
@pytest.mark.parametrize(
    "trait",
    ["Immunity to Poison", "Immunity (Disease, Poison)", "Resistant (Metabolic Hazards; Immunity)"],
)
def test_the_immune_make_no_roll_and_take_no_toxic_damage(trait):
    arena = poisoned(trait).do(Hurt(figure="bob", dice=Dice(0, 5), type="tox"))
    assert (arena.asking, arena["bob"].hp, arena["bob"].conditions) == (None, 10, [])


@pytest.mark.plays("doesnt-breathe", "filter-lungs", "sealed")
@pytest.mark.parametrize(
    ("trait", "hazard", "rolls"),
    [
        ("Doesn’t Breathe", Hazard.RESPIRATORY, False),
        ("Doesn't Breathe (Gills)", Hazard.RESPIRATORY, True),
        ("Filter Lungs", Hazard.RESPIRATORY, False),
        ("Sealed", Hazard.CONTACT, False),
        ("Sealed", Hazard.RESPIRATORY, True),
    ],
)
def test_what_a_body_keeps_out(trait, hazard, rolls):
    question = next(resist(bearer(trait).game, "bob", "HT", 0, (hazard,)), None)
    assert (question is not None) is rolls


@pytest.mark.parametrize(
    ("trait", "status"),
    [
        ("Immunity to Demonic Powers", "reminder"),
        ("Resistant to Poison", "reminder"),
        ("Immunity to Disease", "none"),
    ],
)
def test_what_is_not_clear_is_a_reminder(trait, status):
    assert trait_status(trait) == status


def test_a_category_that_only_the_gm_can_tell_is_a_switch():
    arena = duel(fighter(), fighter(traits=["Resistant (Evil Powers; +8)"]))
    assert roll_target(arena.game, arena["bob"], "Will", Purpose.REACTION).value == 10
    arena.action("bob", "switch")
    assert roll_target(arena.game, arena["bob"], "Will", Purpose.REACTION).value == 18
