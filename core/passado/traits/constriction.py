"""Constriction Attack: crushing a foe who is held. `combat.close.constricting` has the contest."""

from passado.traits.definition import TraitDef

CONSTRICTION = TraitDef(id="constriction", name="Constriction Attack", also=("Constriction",))

TRAITS = (CONSTRICTION,)
