"""Drinking a potion, giving one, and poisoning a weapon: a Ready each to draw, open and use."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypedDict

from passado.combat.base.hooks import ACTIONS, READY_TASKS, TURN_CLOSING, ReadyTask
from passado.combat.base.maneuver import find_maneuver
from passado.combat.body.body_types import has_hands
from passado.combat.body.held_items import held
from passado.combat.body.items import Stock, stock_of, use_up
from passado.combat.maneuvers.ready import READY
from passado.combat.planning.choose_maneuver import (
    ChooseManeuver,
    acting,
    choices_for,
    why_not_allowed,
)
from passado.combat.space.occupancy import distance
from passado.combat.status.healing import heal, regain
from passado.conditions.boosted import boost
from passado.conditions.definition import ConditionDef
from passado.conditions.envenomed import ENVENOMED, Coating, carries_poison
from passado.conditions.grappled import free_hands
from passado.engine.command import Action, Command, on_map
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option, Roll
from passado.errors import Refused
from passado.model.consumables import Ammunition, BladePoison, Potion
from passado.model.figure import Figure, Out
from passado.model.sheet import Weapon
from passado.wording import counted, duration, listed, signed

_STEPS = ("draws", "opens")
READIES = len(_STEPS) + 1
_WEAPON_TASKS = ("ready", "arm", "clear", "draw", "swap", "pick-up", "load")


class Progress(TypedDict):
    item: str
    subject: str
    """The id of the figure that is to drink it, or of the weapon that it is to go on."""
    readies: int
    """The Readies spent so far."""


USING = ConditionDef("using item", Progress, ends_with_fighting=True)


class _Purpose(NamedTuple):
    """An item, with whom or what it is for."""

    stock: Stock
    subject: Figure | Weapon


def task_id(item: str, subject: str) -> str:
    return f"use:{item}:{subject}"


def readies_spent(figure: Figure, item: str) -> int:
    progress = USING.of(figure)
    return progress["readies"] if progress and progress["item"] == item else 0


def _why_no_hand(figure: Figure) -> str | None:
    """Returns why a figure cannot hold a vial. A shield's hand can, or one of two on a weapon."""
    if not has_hands(figure.sheet):
        return "it takes a hand"
    spare = any(g.hand == "both" for g in figure.grips) or any(w.is_shield for w in held(figure))
    return None if spare or free_hands(figure) else "no hand is free"


def _why_no_drink(game: Game, figure: Figure, other: Figure) -> str | None:
    if other.id == figure.id:
        return None
    if other.has(Out.DEAD) or other.fled:
        return f"{other.name} is past drinking it"
    if other.side != figure.side and not other.out:
        return f"{other.name} is a foe"
    near = distance(figure, other) <= 1 and abs(figure.altitude - other.altitude) <= 1
    parted = near and game.state.battlefield.wall_index.parts(figure.hex, other.hex)
    return None if near and not parted else f"{other.name} is not within a yard"


def weapons_to_poison(figure: Figure) -> list[Weapon]:
    """Returns the weapons in hand that have an edge or a point with no poison on it."""
    coated = {each.weapon for each in ENVENOMED.all(figure)}
    return [w for w in held(figure) if w.id not in coated and any(map(carries_poison, w.modes))]


def _purposes(game: Game, figure: Figure) -> Iterator[_Purpose]:
    for stock in stock_of(figure):
        if isinstance(stock.kind, Potion):
            others = (f for f in game.state.figures.values() if f.id != figure.id)
            for subject in (figure, *(f for f in others if not _why_no_drink(game, figure, f))):
                yield _Purpose(stock, subject)
        elif isinstance(stock.kind, BladePoison):
            yield from (_Purpose(stock, weapon) for weapon in weapons_to_poison(figure))


def _label(figure: Figure, purpose: _Purpose) -> str:
    stock, subject = purpose
    if isinstance(subject, Weapon):
        deed = f"Put {stock.name} on the {subject.noun}"
    else:
        deed = f"Drink {stock.name}" if subject is figure else f"Give {subject.name} {stock.name}"
    return f"{deed} ({READIES - readies_spent(figure, stock.name)} s, {stock.left} left)"


def _tasks(game: Game, figure: Figure) -> Iterator[ReadyTask]:
    for purpose in _purposes(game, figure):
        if purpose.stock.left:
            option = Option(
                id=task_id(purpose.stock.name, purpose.subject.id),
                label=_label(figure, purpose),
                reason=_why_no_hand(figure),
            )
            yield ReadyTask(option, partial(_go_on, purpose))


def _go_on(purpose: _Purpose, game: Game, figure_id: str) -> Procedure[None]:
    (stock, subject), figure = purpose, game[figure_id]
    spent = readies_spent(figure, stock.name) + 1
    if more := READIES - spent:
        progress = Progress(item=stock.name, subject=subject.id, readies=spent)
        label = f"{stock.name} {spent}/{READIES}"
        game.add_effect(figure_id, USING.make(progress, label=label))
        deed = f"{figure.name} {_STEPS[spent - 1]}"
        working = f"{counted(more, 'more Ready', 'more Readies')} to go"
        game.note(
            f"{deed} the {stock.name}.", figure_id, working=working, for_npc=f"{deed} a vial."
        )
        return
    USING.end(game, figure_id)
    yield from consume(game, figure_id, stock, subject)


def consume(game: Game, figure_id: str, stock: Stock, subject: Figure | Weapon) -> Procedure[None]:
    """Uses up a potion on whoever drinks it, or a dose of poison on a weapon."""
    figure = game[figure_id]
    use_up(game, figure_id, stock.name)
    if isinstance(subject, Weapon):
        _coat(game, figure, stock, subject)
        return
    deed = f"{figure.name} {'drinks' if subject.id == figure_id else f'gives {subject.name}'}"
    working = f"{stock.left - 1} left"
    game.note(f"{deed} the {stock.name}.", figure_id, working=working, for_npc=f"{deed} a potion.")
    yield from _take_effect(game, figure_id, stock, subject.id)


def _coat(game: Game, figure: Figure, stock: Stock, weapon: Weapon) -> None:
    assert isinstance(stock.kind, BladePoison)
    coating = Coating(weapon=weapon.id, effect=stock.kind.effect)
    game.add_effect(figure.id, ENVENOMED.make(coating, label=f"poisoned {weapon.noun}"), stack=True)
    game.note(
        f"{figure.name} puts the {stock.name} on the {weapon.noun}.",
        figure.id,
        working=f"{stock.left - 1} left",
        for_npc=f"{figure.name} smears something on the {weapon.noun}.",
    )


def _take_effect(game: Game, user: str, stock: Stock, drinker: str) -> Procedure[None]:
    potion, name = stock.kind, game[drinker].name
    assert isinstance(potion, Potion)
    if not potion.played:
        text = f"What {'else ' if potion.gain else ''}it does is for the GM to say."
        game.note(text, drinker, working=stock.notes, kind="condition", secret=True)
    if not potion.gain:
        return
    points, roll = potion.dice.lowest, None
    if potion.dice.count:
        title = f"{game[user].name} rolls for the {stock.name}"
        roll = yield from game.roll(Roll(key="potion", figure=user, title=title, dice=potion.dice))
        points = max(1, roll.total)
    if potion.gain == "HP":
        heal(game, drinker, points, roll)
    elif potion.gain in ("FP", "magic FP"):
        casts = any(entry.kind == "spell" for entry in game[drinker].sheet.entries or ())
        regain(game, drinker, points if casts or potion.gain == "FP" else 0, roll, fatigue=True)
    else:
        bonus = boost(game, drinker, potion.gain, points, potion.seconds)
        text = f"{name} has {potion.gain} {signed(bonus)} for {duration(potion.seconds)}."
        game.note(text, drinker, roll, kind="condition", for_npc="")


def next_step(game: Game, figure: Figure) -> Action | None:
    """Returns the Ready that goes on with the item in the acting figure's hand, or None."""
    progress = USING.of(figure)
    if progress is None or game.state.actor is not figure or game.turn.acted:
        return None
    wanted = task_id(progress["item"], progress["subject"])
    option = next((t.option for t in _tasks(game, figure) if t.option.id == wanted), None)
    if option is None:
        return None
    return Action(
        id="use-item",
        label="Open it" if progress["readies"] < len(_STEPS) else "Use it",
        detail=f"{option.label}. Ending the turn with no other maneuver does this too.",
        reason=option.reason or why_not_allowed(game, find_maneuver(game, READY.id)),
        command=ChooseManeuver(maneuver=READY.id, choice=wanted),
    )


def _actions(game: Game, figure: Figure) -> Iterator[Action]:
    if action := next_step(game, figure):
        yield action


def _go_on_unasked(game: Game, figure_id: str) -> Procedure[None]:
    action = next_step(game, game[figure_id])
    if action and not (action.reason or game.turn.maneuver or game.turn.only):
        yield from action.command.procedure(game)


def _is_called(name: str, typed: str) -> bool:
    return name.casefold().removesuffix("s") == " ".join(typed.casefold().split()).removesuffix("s")


class Use(Command):
    """Takes this turn's Ready toward using an item, by its name.

    For a weapon, a grenade or a flask, that is drawing, arming or loading it.
    """

    kind = "use"
    item: str
    subject: str | None = None
    """The id of the figure that is to drink a potion, if that is not the user."""

    def run(self, game: Game) -> Procedure[None]:
        figure = acting(game)
        usable = [each for each in stock_of(figure) if not isinstance(each.kind, Ammunition)]
        carried = [weapon for weapon in figure.sheet.weapons if not weapon.natural]
        if stock := next((each for each in usable if _is_called(each.name, self.item)), None):
            choice = self._for_stock(game, figure, stock)
        elif weapons := [weapon for weapon in carried if _is_called(weapon.name, self.item)]:
            choice = self._for_weapon(game, figure, weapons)
        else:
            names = [*(each.name for each in usable), *(weapon.name for weapon in carried)]
            has = listed(list(dict.fromkeys(names))) or "nothing"
            raise Refused(f"{figure.name} has no “{self.item[:60]}” to use, but has {has}.")
        return ChooseManeuver(maneuver=READY.id, choice=choice).procedure(game)

    def _for_stock(self, game: Game, figure: Figure, stock: Stock) -> str:
        if not stock.left:
            raise Refused(f"{figure.name} has no {stock.name} left.")
        if isinstance(stock.kind, BladePoison):
            weapon = next((p.subject for p in _purposes(game, figure) if p.stock == stock), None)
            if weapon is None:
                raise Refused(f"{figure.name} holds no edge or point that lacks poison.")
            return task_id(stock.name, weapon.id)
        subject = on_map(game, self.subject or figure.id)
        if reason := _why_no_drink(game, figure, subject):
            raise Refused(f"{reason}.")
        return task_id(stock.name, subject.id)

    def _for_weapon(self, game: Game, figure: Figure, weapons: list[Weapon]) -> str:
        offered = {each.id: each for each in choices_for(game, find_maneuver(game, READY.id))}
        in_hand = [weapon for weapon in weapons if figure.grip(weapon.id)]
        wanted = [f"{task}:{weapon.id}" for task in _WEAPON_TASKS for weapon in in_hand or weapons]
        if options := [offered[key] for key in wanted if key in offered]:
            return min(options, key=lambda option: bool(option.reason)).id
        if in_hand:
            raise Refused(f"The {weapons[0].noun} is ready: attack with it.")
        raise Refused(f"{figure.name} has no {weapons[0].noun} left.")


HOOKS = (READY_TASKS(_tasks), ACTIONS(_actions), TURN_CLOSING(_go_on_unasked))
