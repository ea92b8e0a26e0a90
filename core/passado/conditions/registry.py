"""Every condition that the rules know, and what they say of a figure's effects."""

from collections.abc import Container
from typing import Any

from passado.combat.base.hooks import EACH_SECOND
from passado.conditions.definition import OTHER_BADGE, Badge, ConditionDef, GmOption
from passado.engine.game import Game
from passado.engine.ruleset import Handler, HandlerTable, Role
from passado.model.effect import EFFECT_TYPES, Effect, EffectType, NoData
from passado.model.figure import Figure
from passado.model.memo import memoized
from passado.traits.registry import known_traits, trait_handlers


def definitions() -> list[ConditionDef[Any]]:
    """Returns the conditions that have been declared. `catalog` loads every module of them."""
    return [each for each in EFFECT_TYPES.values() if isinstance(each, ConditionDef)]


def gm_options() -> dict[str, tuple[ConditionDef[Any], GmOption]]:
    """Returns the entries that conditions put in the GM's menu, by id."""
    found = [(each, option) for each in definitions() for option in each.gm_options]
    by_id = {option.id: (each, option) for each, option in found}
    if len(by_id) < len(found):
        raise ValueError("Two entries of the Conditions menu have the same id.")
    return by_id


_UNKNOWN = EffectType("", NoData, momentary=False)


def type_of(effect: Effect) -> EffectType[Any]:
    """Returns an effect's declaration. An unknown kind gets one that does nothing."""
    return EFFECT_TYPES.get(effect.kind, _UNKNOWN)


def condition_of(effect: Effect) -> ConditionDef[Any] | None:
    """Returns an effect's definition, or None for bookkeeping and for an unknown kind."""
    declared = EFFECT_TYPES.get(effect.kind)
    return declared if isinstance(declared, ConditionDef) else None


def is_visible(effect: Effect) -> bool:
    """Returns whether the players see an effect on a figure that is not theirs."""
    condition = condition_of(effect)
    return condition is not None and condition.visible


def ends_with_fighting(effect: Effect) -> bool:
    """Returns whether an effect ends when its figure is put out, or the fight ends."""
    if effect.ends is not None and type_of(effect).momentary:
        return True
    condition = condition_of(effect)
    return condition is not None and condition.ends_with_fighting


def preventing_action(figure: Figure) -> Effect | None:
    """Returns a condition that leaves a figure able only to Do Nothing, if it has one."""
    for effect in figure.effects:
        if (condition := condition_of(effect)) and condition.prevents_acting:
            return effect
    return None


def concerns_weapon(effect: Effect, weapon_ids: Container[str]) -> bool:
    """Returns whether an effect is about one of some weapons, and so goes when they do."""
    return type_of(effect).of_weapon and effect.data.get("weapon", "") in weapon_ids


def is_put_aside(figure: Figure, effect: Effect) -> bool:
    """Returns whether an effect is about a weapon that the figure does not have in hand."""
    if not type_of(effect).of_weapon:
        return False
    away = {weapon.id for weapon in figure.sheet.weapons if not weapon.natural}
    return concerns_weapon(effect, away - {grip.weapon for grip in figure.grips})


def rank_of(effect: Effect) -> int:
    """Returns an effect's place in the order of weight, which is its badge's rank."""
    condition = condition_of(effect)
    return ((condition and condition.badge) or OTHER_BADGE).rank


def badges_of(figure: Figure) -> list[Badge]:
    """Returns the badges of a figure's effects, lowest rank first. Secrets get none."""
    found = set()
    for effect in figure.effects:
        if is_put_aside(figure, effect):
            continue
        condition = condition_of(effect)
        badge = condition.badge if condition else OTHER_BADGE
        if badge and not effect.secret and (effect.label or badge != OTHER_BADGE):
            found.add(badge)
    hidden = {badge.hides for badge in found}
    return sorted((b for b in found if b.art not in hidden), key=lambda b: (b.rank, b.art))


def next_busy_second(game: Game, figure: Figure) -> int | None:
    """Returns the next second in which `EACH_SECOND` has work for a figure, if it ever has."""
    soonest, due, others = game.state.round + 1, [], []
    for effect in figure.effects:
        if (condition := condition_of(effect)) and condition.idle_until:
            due.append(max(soonest, condition.idle_until(condition.read(effect))))
        else:
            others.append(effect)
    for trait in known_traits(figure.sheet.traits):
        if trait.definition.next_second:
            due += filter(None, [trait.definition.next_second(trait, figure, game.state.round)])
    rest = figure.but(effects=tuple(others), sheet=figure.sheet.but(traits={}))
    if EACH_SECOND.has_handlers(game, rest):
        return soonest
    return min(due, default=None)


@memoized
def handlers_of(figure: Figure) -> HandlerTable:
    """Returns the handlers of a figure's conditions, and after them those of its traits."""
    of_traits = trait_handlers(figure.sheet)
    table: dict[tuple[object, Role], list[Handler]] = {}
    for effect in figure.effects:
        if condition := condition_of(effect):
            for handler in condition.hooks:
                table.setdefault((handler.hook, handler.role), []).append(handler.bound_to(effect))
    if not table:
        return of_traits
    return {**of_traits, **{key: [*own, *of_traits.get(key, ())] for key, own in table.items()}}
