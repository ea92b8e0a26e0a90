"""Casters for the tests of magic."""

from arena import NORTH, SOUTH, Arena, fighter
from passado import Cast
from passado.importers.statblock import read_statblock


def caster(spells, traits="Magery 2", more=""):
    block = f"Mage\nST 10; DX 12; IQ 14; HT 12.\nTraits: {traits}.\nSpells: {spells}.\n{more}"
    return read_statblock(block).sheet


def facing(mage, other=None, *, yards=2, side="Red", edition=4, **tag):
    """Ann, the caster, is about to act. Bob faces her."""
    arena = Arena(edition=edition)
    arena.add("Ann", mage, (0, 0), NORTH, **tag)
    arena.add("Bob", other or fighter(), (0, -yards), SOUTH, side=side)
    return arena.start()


def cast(arena, spell, subject=None, **answers):
    """Keywords are the fields of `Cast`, or else answers. `roll` answers the casting roll."""
    fields = {key: answers.pop(key) for key in Cast.model_fields if key in answers}
    if "roll" in answers:
        answers["cast"] = answers.pop("roll")
    return arena.do(Cast(spell=spell, subject=subject, **fields), **answers)


def plan(arena, spell, subject=None, **fields):
    return Cast(spell=spell, subject=subject, **fields).plan(arena.game)


def spent(arena, figure_id="ann"):
    return arena[figure_id].sheet.fp - arena[figure_id].fp
