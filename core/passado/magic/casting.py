"""The `Cast` command, and a casting that goes on from turn to turn."""

from dataclasses import replace
from typing import Any, TypedDict

from passado.combat.base.attack_types import RolledDefense
from passado.combat.base.hooks import (
    DEFENSE_MADE,
    EACH_SECOND,
    INJURED,
    TURN_BEGINS,
    TURN_CLOSING,
    WOUNDED,
    Wounded,
)
from passado.combat.base.injury_types import Injury
from passado.combat.maneuvers.aim_and_concentrate import CONCENTRATE
from passado.combat.planning.choose_maneuver import (
    acting,
    commit,
    exert,
    incapacity,
    turn_lost,
    why_not_allowed,
)
from passado.combat.sequence.turns import pass_seconds
from passado.conditions.concentrating import roll_to_keep
from passado.conditions.definition import Badge, ConditionDef
from passado.engine.command import Command, on_map
from passado.engine.game import Game, Procedure
from passado.engine.rolls import Throw
from passado.engine.ruleset import Phase
from passado.errors import Refused
from passado.magic.charges import CHARGED, held_spell, hold
from passado.magic.columns import SpellClass
from passado.magic.energy import pay, payment
from passado.magic.ground import dispel_ground, lay
from passado.magic.order import Order, Success
from passado.magic.outcome import checked, reach
from passado.magic.plan import MISSILE_SECONDS, Plan
from passado.magic.spell_roll import aim_words, as_seen, roll_spell
from passado.magic.spellbook import Spell, find_spell, known_spell
from passado.model.effect import Effect, EffectType
from passado.model.figure import Figure
from passado.wording import capitalized, counted

_SPENT_ON_SPELL = "spell"
"""Among a turn's `used` once its second has gone to a casting."""


class Casting(TypedDict):
    order: dict[str, Any]
    done: int
    """The seconds spent so far."""
    seconds: int
    dice: dict[str, Any] | None
    """Real dice that were given for the roll."""
    free: bool
    """Whether a critical success has made a growing missile cost nothing."""


_CAN_GROW = EffectType("missile-can-grow", Casting, known_to_foes=False)
"""A missile that has reached the size ordered, and could take more on the next turn."""


class Cast(Command, Order):
    """The acting figure takes Concentrate for a spell. Out of a fight, `caster` casts it whole."""

    kind = "cast"
    caster: str | None = None

    @property
    def order(self) -> Order:
        return Order(**{field: getattr(self, field) for field in Order.model_fields})

    def plan(self, game: Game) -> Plan:
        """Returns the casting worked out, or raises `Refused` for an unknown caster or spell."""
        caster = on_map(game, self.caster) if self.caster else acting(game)
        return Plan(game, caster, find_spell(caster.sheet, self.spell, caster.name), self.order)

    def run(self, game: Game) -> Procedure[None]:
        plan = self.plan(game)
        caster = plan.caster
        if self.effect:
            checked(self.effect)
        going_on = _is_under_way(plan)
        if not going_on and growth_open(game, caster) and held_spell(caster) == plan.spell:
            yield from Enlarge(energy=plan.energy).run(game)
            return
        if reason := why_not_now(game, caster, None if going_on else plan.spell) or (
            None if going_on else plan.refusal
        ):
            raise Refused(f"{capitalized(reason)}.")
        order = self.order.but(spell=plan.spell.name, energy=plan.energy)
        if game.state.phase != "fighting":
            yield from cast_out_of_turn(game, caster.id, order)
            return
        with game.requiring(lambda: turn_lost(game, caster.id)):
            yield from exert(game, caster.id)
            if not going_on:
                _begin(game, plan, order)
            commit(game, CONCENTRATE, acted=True)
        if game[caster.id].has(CASTING) and not turn_lost(game, caster.id):
            yield from _spend_second(game, caster.id)


def growth_open(game: Game, figure: Figure) -> range:
    """Returns each amount of energy that a figure could add to its missile this turn."""
    spell = held_spell(figure)
    if not (spell and figure.has(_CAN_GROW) and game.state.actor) or why_not_now(
        game, figure, None
    ):
        return range(0)
    most = Plan(game, figure, spell, Order(spell=spell.name)).each_second
    return range(spell.cost.step, most + 1, spell.cost.step)


class Enlarge(Command):
    """The acting figure takes Concentrate to put more energy into the missile that it holds."""

    kind = "enlarge"
    energy: int

    def run(self, game: Game) -> Procedure[None]:
        caster = acting(game)
        casting, charge, spell = _CAN_GROW.of(caster), CHARGED.of(caster), held_spell(caster)
        if not (casting and charge and spell and (amounts := growth_open(game, caster))):
            raise Refused(f"{caster.name} has no missile that can grow now.")
        if self.energy not in amounts:
            raise Refused(f"{spell.name} takes up to {amounts[-1]} more energy in a second.")
        order = Order.model_validate(casting["order"]).but(energy=charge["energy"] + self.energy)
        plan = Plan(game, caster, spell, order)
        cost = 0 if casting["free"] else plan.cost - plan.cost_of(charge["energy"])
        if payment(caster, cost) is None:
            raise Refused(f"{caster.name} does not have {cost} more energy.")
        longer = casting | {"order": order.model_dump(mode="json"), "seconds": casting["done"] + 1}
        game.add_effect(caster.id, CASTING.make(longer))
        yield from _go_on_casting(game, caster.id)


def _is_under_way(plan: Plan) -> bool:
    """Returns whether a plan only names again the casting that its caster is in the middle of."""
    if (casting := CASTING.of(plan.caster)) is None:
        return False
    begun, given = Order.model_validate(casting["order"]), plan.order
    fields = ("subject", "at", "energy")
    same = all(getattr(given, field) in (None, getattr(begun, field)) for field in fields)
    return same and begun.spell == plan.spell.name


def why_not_now(game: Game, caster: Figure, spell: Spell | None) -> str | None:
    """Returns why a figure cannot begin a spell now, or with None go on with one; or else None."""
    if spell and spell.spell_class is SpellClass.BLOCKING:
        return f"{spell.name} is cast as a defense, when {caster.name} is attacked"
    if spell and (holding := held_spell(caster)) and holding.spell_class is not SpellClass.REGULAR:
        return f"{caster.name} is holding {holding.name}"
    if game.state.phase != "fighting":
        return None
    if game.state.actor is None or game.state.actor.id != caster.id:
        return f"it is not {caster.name}’s turn"
    if game.turn.acted:
        return f"{caster.name} has already acted this turn"
    return why_not_allowed(game, CONCENTRATE)


def cast_out_of_turn(game: Game, caster_id: str, order: Order) -> Procedure[None]:
    """Casts a spell whole while no fight is under way. After a fight, its time passes first."""
    spell = find_spell(game[caster_id].sheet, order.spell, game[caster_id].name)
    if game.state.phase == "over":
        typed, game.typed = game.typed, None
        seconds = Plan(game, game[caster_id], spell, order).seconds
        yield from pass_seconds(game, game.state.round + seconds)
        game.typed = typed
    plan, cast = yield from _roll(game, caster_id, spell, order)
    if cast and cast.energy < plan.energy:
        more = 0 if cast.critical else plan.cost - plan.cost_of(cast.energy)
        yield from pay(game, caster_id, more, order.pay_from)
        hold(game, replace(cast, energy=plan.energy))


def _begin(game: Game, plan: Plan, order: Order) -> None:
    spoil(game, plan.caster.id, "another is begun")
    waits = plan.third_edition or (plan.seconds > 1 and not plan.grows)
    casting = Casting(
        order=order.model_dump(mode="json"),
        done=0,
        seconds=plan.seconds,
        dice=game.typed.model_dump(mode="json") if waits and game.typed else None,
        free=False,
    )
    game.add_effect(plan.caster.id, CASTING.make(casting))


def under_way(game: Game, figure: Figure) -> tuple[Casting, Plan] | None:
    """Returns the casting that a figure is in the middle of, if any, with its plan."""
    casting = CASTING.of(figure)
    order = casting and Order.model_validate(casting["order"])
    spell = order and known_spell(figure.sheet, order.spell)
    return (casting, Plan(game, figure, spell, order)) if casting and order and spell else None


def _spend_second(game: Game, caster_id: str) -> Procedure[None]:
    game.mark_used(_SPENT_ON_SPELL)
    if (found := under_way(game, game[caster_id])) is None:
        CASTING.end(game, caster_id)
        return
    casting, plan = found
    casting = casting | {"done": casting["done"] + 1}
    done, seconds = casting["done"], casting["seconds"]
    CASTING.end(game, caster_id)
    if plan.grows:
        free = yield from (_create if done == 1 else _grow)(game, plan, casting)
        caster = game[caster_id]
        game.remove_effects(caster_id, _CAN_GROW)
        if free is not None and caster.has(CHARGED) and done < MISSILE_SECONDS:
            casting["free"] = free
            resting = _CAN_GROW.make(casting, ends=caster.through_next_turn())
            game.add_effect(caster_id, CASTING.make(casting) if done < seconds else resting)
    elif done < seconds or plan.third_edition:
        game.add_effect(caster_id, CASTING.make(casting))
        verb = "begins" if done == 1 else "goes on"
        text = f"{plan.caster.name} {verb} casting {plan.spell.name}{aim_words(plan)}."
        working = f"{done} of {counted(seconds, 'second')}"
        game.note(text, caster_id, working=working, for_npc=as_seen(plan))
    else:
        yield from _finish(game, plan, casting)


def _finish(game: Game, plan: Plan, casting: Casting) -> Procedure[None]:
    if casting["dice"] and game.typed is None:
        game.typed = Throw.model_validate(casting["dice"])
    yield from _roll(game, plan.caster.id, plan.spell, plan.order)


def _roll(
    game: Game, caster_id: str, spell: Spell, order: Order
) -> Procedure[tuple[Plan, Success | None]]:
    """Rolls a spell and applies it, unless it can no longer be cast."""

    def planned() -> Plan:
        return Plan(game, game[caster_id], spell, order)

    plan = planned()
    if reason := plan.refusal:
        game.typed, text = None, f"{plan.caster.name}’s {spell.name} comes to nothing: {reason}."
        game.note(text, caster_id, for_npc="")
        return plan, None
    plan, cast = yield from roll_spell(game, planned)
    if cast and plan.held and not game[caster_id].out:
        hold(game, cast, in_staff=order.staff is not False)
    elif cast and (spell.row.ground or spell.row.lights):
        lay(game, plan, cast)
    elif cast and not plan.held:
        if plan.area and spell.row.does == "dispel":
            yield from dispel_ground(game, cast, plan.area)
        yield from reach(game, cast, [figure.id for figure in plan.subjects])
    return plan, cast


def _create(game: Game, plan: Plan, casting: Casting) -> Procedure[bool | None]:
    """Rolls a missile's first second. Returns whether the rest is free, or None if it failed."""
    _, cast = yield from _roll(game, plan.caster.id, plan.spell, plan.order)
    return cast.critical if cast else None


def _grow(game: Game, plan: Plan, casting: Casting) -> Procedure[bool | None]:
    """Adds a second's energy to a missile. Returns as `_create` does."""
    caster, charge = plan.caster, CHARGED.of(plan.caster)
    if charge is None:
        return None
    energy = min(plan.energy, charge["energy"] + plan.each_second)
    paid = plan.cost_of(charge["energy"])
    cost = 0 if casting["free"] else plan.cost_of(energy) - paid
    hp = max(0, plan.order.hp - paid)
    if payment(caster, cost, plan.order.pay_from, hp) is None:
        game.note(f"{caster.name} has no energy to make it larger.", caster.id, for_npc="")
        return None
    text, seen = f"{caster.name}’s {plan.spell.name} grows", f"{caster.name}’s missile grows."
    game.note(f"{text} to {energy} energy.", caster.id, for_npc=seen)
    skill = plan.spell.skill
    grown = Success(
        id=charge["casting"],
        caster=caster.id,
        spell=plan.spell,
        energy=energy,
        skill=skill,
        roll=skill,
    )
    # The casting comes first, so that HP paid for it cannot shake the new missile loose.
    CHARGED.end(game, caster.id)
    yield from pay(game, caster.id, cost, plan.order.pay_from, hp)
    if not game[caster.id].out:
        hold(game, grown)
    return casting["free"]


def spoil(game: Game, figure_id: str, why: str) -> None:
    """Ends any casting that a figure is in the middle of, at no cost. A missile stays as it is."""
    figure = game[figure_id]
    if figure.has(CASTING):
        CASTING.end(game, figure_id)
        if not figure.has(CHARGED):
            game.note(f"{figure.name} stops casting.", figure_id, working=why)


def _go_on(effect: Effect, game: Game, figure_id: str) -> Procedure[None]:
    """Spends a turn that has no other maneuver on the casting."""
    turn = game.turn
    if _SPENT_ON_SPELL in turn.used:
        return
    if CASTING.read(effect)["done"] >= CASTING.read(effect)["seconds"]:
        return
    if turn.maneuver not in (None, CONCENTRATE.id) or why_not_allowed(game, CONCENTRATE):
        spoil(game, figure_id, incapacity(game[figure_id]) or "it takes a Concentrate each turn")
        return
    yield from _go_on_casting(game, figure_id)


def _go_on_casting(game: Game, figure_id: str) -> Procedure[None]:
    if not game.turn.acted:
        yield from exert(game, figure_id)
    if game[figure_id].has(CASTING) and not turn_lost(game, figure_id):
        commit(game, CONCENTRATE, acted=True)
        yield from _spend_second(game, figure_id)


def _spoil_if_helpless(game: Game, figure_id: str) -> None:
    if reason := incapacity(game[figure_id]):
        spoil(game, figure_id, reason)


def _turn_begins(effect: Effect, game: Game, figure_id: str) -> Procedure[None]:
    """Rolls a finished casting, as third edition does at the start of the next turn."""
    _spoil_if_helpless(game, figure_id)
    found = under_way(game, game[figure_id])
    if found and found[0]["done"] >= found[0]["seconds"]:
        CASTING.end(game, figure_id)
        yield from _finish(game, found[1], found[0])


def _distract(game: Game, figure_id: str) -> Procedure[None]:
    # A missile that is still growing has a roll of its own.
    if not game[figure_id].has(CHARGED):
        yield from roll_to_keep(game, figure_id, CASTING, -3)


def _defended(effect: Effect, game: Game, defended: RolledDefense) -> Procedure[None]:
    return _distract(game, defended.defense.defender)


def _injured(effect: Effect, game: Game, injury: Injury) -> Procedure[None]:
    return _distract(game, injury.victim)


def _wounded(effect: Effect, game: Game, wounded: Wounded) -> None:
    _spoil_if_helpless(game, wounded.hit.victim)


def _each_second(effect: Effect, game: Game, figure: Figure) -> None:
    _spoil_if_helpless(game, figure.id)


CASTING = ConditionDef(
    "casting",
    Casting,
    label="casting",
    badge=Badge("spell", rank=45),
    ends_with_fighting=True,
    visible=True,
    hooks=(
        TURN_CLOSING.own(_go_on),
        TURN_BEGINS.own(_turn_begins),
        DEFENSE_MADE.own(_defended, Phase.BASE),
        INJURED.own(_injured, Phase.BASE),
        WOUNDED.own(_wounded),
        EACH_SECOND.own(_each_second),
    ),
)
