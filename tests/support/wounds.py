"""What one blow does to a fighter who is written as a stat block."""

from passado import catalog
from passado.analysis.wounding import basic_damage, wounding
from passado.combat.gm.overrides import Hurt
from passado.importers.statblock import read_statblock


def body(traits="", scores=""):
    """A sheet with 10 in everything, and HP 20 unless `scores` says otherwise."""
    scores = scores if "HP" in scores else f"HP 20; {scores}"
    listed = f"\nTraits: {traits}." if traits else ""
    return read_statblock(f"Bob\nST 10; DX 10; IQ 10; HT 10; {scores}{listed}").sheet


def wound(sheet, blow, location="torso", kinds=(), edition=4):
    return wounding(sheet, catalog.plain_rules(edition, ()), basic_damage(blow, kinds), location)


def injury(sheet, blow, location="torso", kinds=(), edition=4):
    return wound(sheet, blow, location, kinds, edition).wound.injury


def hurt(arena, blow, location="torso", kinds=(), **answers):
    """The GM deals a blow to Bob."""
    damage = basic_damage(blow)
    command = Hurt(figure="bob", dice=damage.dice, type=damage.type, location=location, kinds=kinds)
    return arena.do(command, **answers)
