"""A layer of armor in words."""

from passado.model.damage_kinds import kind_names
from passado.model.sheet import Armor
from passado.wording import listed


def dr_text(layer: Armor) -> str:
    """Returns a text such as "DR 4" or "DR 10 vs. fire"."""
    if layer.dr or not layer.dr_against:
        return f"DR {layer.dr}"
    return f"DR {max(layer.dr_against.values())} vs. {listed(kind_names(layer.dr_against))}"
