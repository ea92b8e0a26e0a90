"""The layers of armor that meet a hit: limited to some damage, hardened, or worn away."""

import math
from fractions import Fraction
from typing import NamedTuple

from passado.combat.base.attack_types import Hit
from passado.combat.base.hooks import Wounded
from passado.engine.game import Game
from passado.model.damage_kinds import dr_against
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.sheet import Armor, BodyPart, Damage, Part, Side

_DIVISORS = (100, 10, 5, 3, 2, 1)
"""Each level of Hardened moves an armor divisor one step along."""
_SEMI_ABLATIVE = 10

ABLATED = EffectType("ablated", dict[str, int])
"""The DR that each ablative layer has lost, by the layer's name."""


class Layer(NamedTuple):
    """A layer of armor, and its DR against one hit."""

    armor: Armor
    dr: int


def layers_on(
    figure: Figure,
    part: Part,
    damage_type: str,
    kinds: tuple[str, ...] = (),
    *,
    from_front: bool = True,
    side: Side | None = None,
) -> list[Layer]:
    """Returns the layers on a part, each with what is left of its DR against some damage."""
    layers = []
    for armor in figure.sheet.armor_on(part, side):
        if from_front or not armor.front_only:
            dr = dr_against(armor, damage_type, kinds)
            if armor.ablative:
                dr = max(0, dr - (ABLATED.of(figure) or {}).get(armor.name, 0))
            layers.append(Layer(armor, dr))
    return layers


def planned_dr(
    figure: Figure, part: Part, damage_type: str, kinds: tuple[str, ...], own: BodyPart | None
) -> int | None:
    """Returns the DR that a body plan gives `own`, or else its first part like `part`."""
    own = own or next((each for each in figure.sheet.plan if each.part is part), None)
    return None if own is None or own.dr is None else dr_against(own, damage_type, kinds)


def _struck(figure: Figure, hit: Hit) -> list[Layer]:
    location, damage = hit.location, hit.damage
    return layers_on(
        figure,
        location.part,
        damage.type,
        damage.kinds,
        from_front=hit.from_front,
        side=location.side,
    )


def _share_that_counts(damage: Damage, hardened: int = 0) -> Fraction:
    """Returns the share of some DR that an armor divisor leaves."""
    lesser = [step for step in _DIVISORS if step < damage.divisor or damage.ignores_dr][:hardened]
    if lesser:
        return Fraction(1, lesser[-1])
    return Fraction() if damage.ignores_dr else 1 / Fraction(str(damage.divisor))


def divided_dr(figure: Figure, hit: Hit, dr: int) -> int:
    """Returns what the DR that meets a hit counts as, after its armor divisor and any Hardened."""
    if hit.damage.divisor == 1 and not hit.damage.ignores_dr:
        return dr * hit.damage.dr_times
    counted = Fraction()
    for armor, own in _struck(figure, hit):
        if armor.hardened:
            hard = min(own, dr)
            counted += hard * _share_that_counts(hit.damage, armor.hardened)
            dr -= hard
    return math.floor((counted + dr * _share_that_counts(hit.damage)) * hit.damage.dr_times)


def wear_armor(game: Game, wounded: Wounded) -> None:
    """Wears ablative DR away after a hit. Worn armor is struck before a hide."""
    hit, figure = wounded.hit, game[wounded.hit.victim]
    if hit.armor == "none" or not any(armor.ablative for armor in figure.sheet.armor):
        return
    reaching, lost = hit.past_cover, dict(ABLATED.of(figure) or {})
    layers = sorted(_struck(figure, hit), key=lambda each: (each[0].natural, not each[0].ablative))
    for armor, dr in layers:
        stopped = min(reaching, math.floor(dr * _share_that_counts(hit.damage, armor.hardened)))
        loss = min(dr, stopped if armor.ablative == "ablative" else reaching // _SEMI_ABLATIVE)
        if armor.ablative and loss:
            lost[armor.name] = lost.get(armor.name, 0) + loss
            game.add_effect(figure.id, ABLATED.make(lost))
            text = f"{figure.name}’s armor is worn away."
            game.note(text, figure.id, working=f"{armor.name}: DR {dr} → {dr - loss}")
        reaching -= stopped
