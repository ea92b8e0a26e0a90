"""The menus that mark a blow or a weapon with a kind of damage."""

from passado.combat.attack import Attack
from passado.combat.attacks.attack_modifiers import attack_damage
from passado.combat.base.attack_types import Strike
from passado.combat.gm.mark_weapon import (
    MarkWeapon,
    kinds_that_matter,
    kinds_to_offer,
    weapon_kinds,
)
from passado.engine.command import Action
from passado.engine.game import Game
from passado.model.sheet import Weapon
from passado.views.menus import Menu, entry
from passado.wording import capitalized


def kind_choices(game: Game) -> dict[str, str]:
    """Returns the labels of a list to pick one kind from, by kind. The first is none."""
    return {"": "No special kind"} | {kind: capitalized(kind) for kind in kinds_to_offer(game)}


def blow_kind_menus(game: Game, command: Attack, strike: Strike) -> list[Menu]:
    """Returns the attack card's menu of kinds, unless no kind could change the blow."""
    damage = None if strike.feint else attack_damage(game, strike)
    if not damage or not (strike.kinds or damage.type == "burn" or kinds_that_matter(game)):
        return []
    entries = []
    for kind in kinds_to_offer(game, *damage.kinds):
        others = tuple(each for each in strike.kinds if each != kind)
        marked = command.but(kinds=others if kind in strike.kinds else (*others, kind))
        lasting = kind in damage.kinds and kind not in strike.kinds
        reason = "the weapon’s own" if lasting else None
        entries.append(entry(marked, kind, capitalized(kind), kind in damage.kinds, reason=reason))
    label = capitalized(", ".join(damage.kinds)) or "Special damage"
    detail = "What this one blow is made of or charged with, such as silver or fire."
    return [Menu("kind", label, tuple(entries), bool(strike.kinds), detail=detail)]


def weapon_marks(game: Game, figure_id: str, weapon: Weapon) -> list[Action]:
    """Returns a switch for each kind that a weapon has or might be given."""
    had = weapon_kinds(weapon)
    return [
        Action(
            id=kind,
            label=capitalized(kind),
            on=kind in had,
            command=MarkWeapon(figure=figure_id, weapon=weapon.id, mark=kind, on=kind not in had),
        )
        for kind in kinds_to_offer(game, *had)
    ]
