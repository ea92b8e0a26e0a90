"""Paying for a spell: from an Energy Reserve, FP, a power item or HP."""

import re
from collections.abc import Mapping
from typing import Literal, TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import EACH_SECOND, TURN_BEGINS
from passado.combat.status.healing import restore_fp
from passado.conditions.definition import ConditionDef
from passado.engine.game import Game, Procedure
from passado.magic.mana import Mana, mana_of
from passado.magic.spellbook import known_spell
from passado.model.attack_effects import MINUTE
from passado.model.effect import Effect, EffectType
from passado.model.entry import Entry
from passado.model.figure import Figure
from passado.model.sheet import Sheet
from passado.traits.magic import ENERGY_RESERVE, POWER_ITEM, level_of
from passado.wording import listed, number

Source = Literal["reserve", "fp", "item", "hp"]
Payment = Mapping[Source, int]

_ORDER: tuple[Source, ...] = ("reserve", "fp", "item")
"""A power item comes last, since it does not fill again by itself."""
_POWER_ITEM = re.compile(
    r"(?i)(\d{1,3})[- ]?(?:points?|pts?|FP)\.? power ?(?:item|stone)"
    r"|power ?(?:item|stone)\W{1,3}(\d{1,3})\b"
)


class Spent(TypedDict):
    points: int


class Drawn(Spent):
    due: int
    """The second in which the next point comes back."""


def item_capacity(entry: Entry) -> int:
    """Returns the energy of a carried item such as "Ring (power item, 8 FP)", or 0."""
    match = _POWER_ITEM.search(f"{entry.name} {entry.notes}") if entry.kind == "item" else None
    return int(match[1] or match[2]) if match else 0


def _capacity(sheet: Sheet, source: Source) -> int:
    if source == "reserve":
        return level_of(sheet, ENERGY_RESERVE)
    return level_of(sheet, POWER_ITEM) or max(map(item_capacity, sheet.entries or ()), default=0)


def recovery_seconds(sheet: Sheet) -> int:
    """Returns the seconds in which a point of energy comes back, which Recover Energy shortens."""
    spell = known_spell(sheet, "Recover Energy")
    skill = spell.skill if spell else 0
    return MINUTE * (2 if skill >= 20 else 5 if skill >= 15 else 10)


def _points(spent: Spent | None) -> int:
    return spent["points"] if spent else 0


def pools(figure: Figure) -> dict[Source, int]:
    """Returns the energy left in each source that a figure has, apart from its HP."""
    spent = {"reserve": _points(_RESERVE_DRAWN.of(figure)), "item": _points(_ITEM_SPENT.of(figure))}
    left: dict[Source, int] = {}
    for source in _ORDER:
        if source == "fp" and figure.sheet.fp:
            left[source] = max(0, figure.fp)
        elif source != "fp" and (full := _capacity(figure.sheet, source)):
            left[source] = max(0, full - spent[source])
    return left


def reserve_of(figure: Figure) -> tuple[int, int]:
    """Returns the points left in a figure's Energy Reserve, and its size."""
    return pools(figure).get("reserve", 0), _capacity(figure.sheet, "reserve")


def seconds_to_refill(figure: Figure, now: int) -> int:
    """Returns the seconds until a figure's Energy Reserve is full."""
    drawn = _RESERVE_DRAWN.of(figure)
    if drawn is None:
        return 0
    return drawn["due"] - now + (drawn["points"] - 1) * recovery_seconds(figure.sheet)


def source_name(game: Game, source: Source) -> str:
    words = EDITION.of(game).words
    names = {"reserve": "Energy Reserve", "fp": words.fp, "item": "power item", "hp": words.hp}
    return names[source]


def payment(figure: Figure, cost: int, first: Source | None = None, hp: int = 0) -> Payment | None:
    """Returns how a cost is met, with up to `hp` of it in HP, or None if it cannot be."""
    paid: dict[Source, int] = {"hp": min(hp, cost)}
    for source, left in sorted(pools(figure).items(), key=lambda pool: pool[0] != first):
        paid[source] = min(left, cost - sum(paid.values()))
    return {key: n for key, n in paid.items() if n} if sum(paid.values()) == cost else None


def payment_words(game: Game, paid: Payment) -> str:
    """Returns a phrase such as "3 from the Energy Reserve and 1 FP"."""
    parts = [
        f"{points} {'' if source in ('fp', 'hp') else 'from the '}{source_name(game, source)}"
        for source, points in paid.items()
    ]
    return listed(parts) or "nothing"


def pay(
    game: Game, figure_id: str, cost: int, first: Source | None = None, hp: int = 0
) -> Procedure[None]:
    """Takes a cost, and logs it. Whatever the figure no longer has overdraws its FP."""
    if not cost:
        return
    figure, edition = game[figure_id], EDITION.of(game)
    had = pools(figure)
    paid = dict(payment(figure, min(cost, hp + sum(had.values())), first, hp) or {})
    if short := cost - sum(paid.values()):
        paid["fp"] = paid.get("fp", 0) + short
    had |= {"fp": figure.fp, "hp": figure.hp}
    changes = (
        f"{source_name(game, source)} {number(had[source])} → {number(had[source] - points)}"
        for source, points in paid.items()
    )
    text = f"{figure.name} pays {payment_words(game, paid)}."
    game.note(text, figure_id, working=", ".join(changes), kind="condition", for_npc="")
    if points := paid.get("reserve"):
        drawn = _RESERVE_DRAWN.of(figure)
        due = drawn["due"] if drawn else game.state.round + recovery_seconds(figure.sheet)
        game.add_effect(
            figure_id, _RESERVE_DRAWN.make(Drawn(points=_points(drawn) + points, due=due))
        )
    if points := paid.get("item"):
        spent = _points(_ITEM_SPENT.of(figure)) + points
        game.add_effect(figure_id, _ITEM_SPENT.make({"points": spent}, label="power item drawn on"))
    if points := paid.get("fp"):
        if mana_of(game.state) is Mana.VERY_HIGH:
            game.add_effect(figure_id, _RETURNING.make({"points": points}), stack=True)
        yield from edition.tire(game, figure_id, points)
    if points := paid.get("hp"):
        yield from edition.injure(game, figure_id, points)


def _refill(effect: Effect, game: Game, figure: Figure) -> None:
    drawn = _RESERVE_DRAWN.read(effect)
    if game.state.round >= drawn["due"]:
        less = Drawn(points=drawn["points"] - 1, due=drawn["due"] + recovery_seconds(figure.sheet))
        game.replace_effect(
            figure.id, effect, _RESERVE_DRAWN.make(less) if less["points"] else None
        )
        text = f"{figure.name}’s Energy Reserve regains 1."
        game.note(text, figure.id, kind="condition", for_npc="")


def _return(effect: Effect, game: Game, figure_id: str) -> None:
    game.replace_effect(figure_id, effect, None)
    gained = restore_fp(game, figure_id, _RETURNING.read(effect)["points"])
    text = f"{game[figure_id].name} regains {gained} {source_name(game, 'fp')}."
    game.note(text, figure_id, working=Mana.VERY_HIGH, kind="condition", for_npc="")


_RESERVE_DRAWN = ConditionDef(
    "reserve-drawn",
    Drawn,
    carried=True,
    badge=None,
    known_to_foes=False,
    hooks=(EACH_SECOND.own(_refill),),
    idle_until=lambda drawn: drawn["due"],
)
_ITEM_SPENT: EffectType[Spent] = ConditionDef(
    "power-item-spent", Spent, carried=True, badge=None, known_to_foes=False
)
"""It has a label, so that the GM can end it to recharge the item."""
_RETURNING = ConditionDef("fp-returning", Spent, badge=None, hooks=(TURN_BEGINS.own(_return),))
