"""The roll to cast a spell, what it costs, and what follows from it."""

from collections.abc import Callable
from dataclasses import replace

from passado.engine.game import Game, Procedure
from passado.engine.questions import Check
from passado.engine.rolls import Checked
from passado.magic.backfires import backfire
from passado.magic.energy import pay
from passado.magic.mana import Mana, mana_of
from passado.magic.order import Success
from passado.magic.plan import A_DAY, CAST_TODAY, Plan
from passado.wording import counted


def aim_words(plan: Plan) -> str:
    """Returns a phrase such as " on Ann", or nothing for a spell that has no subject."""
    if plan.area:
        return f" over a radius of {counted(plan.area.size, 'yard')}"
    return f" on {plan.subject.name}" if plan.subject else ""


def as_seen(plan: Plan) -> str:
    """Returns what an onlooker sees of a casting, which is less as skill rises."""
    deed = "concentrates" if plan.base_skill >= 20 else "casts a spell"
    return f"{plan.caster.name} {deed}."


def _log(game: Game, plan: Plan, roll: Checked) -> None:
    ending = ": a critical success!" if roll.critical else "."
    if not roll.success:
        ending = ", and fails badly!" if roll.critical else ", and fails."
    text = f"{plan.caster.name} casts {plan.spell.name}{aim_words(plan)}{ending}"
    game.note(text, plan.caster.id, roll, for_npc=as_seen(plan))


def roll_spell(game: Game, planned: Callable[[], Plan]) -> Procedure[tuple[Plan, Success | None]]:
    """Rolls a spell, takes its cost, and applies a critical failure.

    Returns the plan as it was rolled, and the success if it was one. A missile that grows is
    given only its first second's energy. `planned` is called again after an interruption.
    """

    def question() -> Check:
        plan = planned()
        contested = plan.spell.row.does == "dispel" or (plan.spell.resisted_by and not plan.held)
        return Check(
            key="cast",
            figure=plan.caster.id,
            title=f"{plan.caster.name} casts {plan.spell.name}",
            target=plan.target,
            leading=True,
            reads=lambda margin: max(-1, margin) if contested else None,
        )

    casting = game.next_roll_id("cast")
    roll = yield from game.check(question)
    plan = planned()
    caster, spell, order, subject = plan.caster, plan.spell, plan.order, plan.subject
    _log(game, plan, roll)
    energy = min(plan.energy, plan.each_second) if plan.grows else plan.energy
    cast = Success(
        id=f"{caster.id}/{game.state.round}/{casting}",
        caster=caster.id,
        spell=spell,
        energy=energy,
        skill=roll.target.value,
        roll=roll.target.value - roll.margin,
        critical=roll.success and roll.critical,
        upkeep=plan.upkeep,
        effect=order.effect,
    )
    wild = not roll.success and (roll.critical or mana_of(game.state) is Mana.VERY_HIGH)
    cost = plan.cost_of(energy)
    if not wild:
        cost = 0 if cast.critical else cost if roll.success else min(1, plan.cost)
    if subject and spell.row.repeats:
        repeat = CAST_TODAY.make(
            {"key": spell.key, "subject": subject.id}, ends=caster.after_turns(A_DAY)
        )
        game.add_effect(caster.id, repeat, stack=True)
    yield from pay(game, caster.id, cost, order.pay_from, order.hp)
    if wild:
        yield from backfire(game, replace(cast, roll=cast.skill), subject.id if subject else None)
    return plan, cast if roll.success else None
