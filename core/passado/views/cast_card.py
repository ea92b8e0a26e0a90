"""The card of a spell that is being previewed."""

from collections.abc import Iterator
from fractions import Fraction

from passado.combat.attacks.areas import Area
from passado.engine.command import Action
from passado.engine.game import Game
from passado.engine.questions import chance_of
from passado.magic.casting import Cast, why_not_now
from passado.magic.charges import staff_of
from passado.magic.columns import SpellClass
from passado.magic.energy import payment_words, pools, source_name
from passado.magic.plan import Plan
from passado.magic.resisting import resistance, why_immune
from passado.magic.spell_roll import aim_words
from passado.model.figure import Figure
from passado.model.target import Target
from passado.records import record
from passado.views.menus import Menu
from passado.views.spell_words import effect_words
from passado.wording import capitalized, counted, duration, percent

_MOST_AMOUNTS = 9
_MOST_HP = 10


@record(kw_only=True)
class CastCard:
    caster: str
    subject: str | None
    title: str
    situation: str
    amounts_name: str
    amounts: tuple[Action, ...]
    """The first few amounts of energy, each a `Cast` with that amount."""
    options: tuple[Menu, ...]
    prompt: str
    """What to click next, if the spell still needs a subject or a place."""
    refusal: str | None
    target: Target | None
    rolls_now: bool
    """Whether its roll is made at once, and not after more turns."""
    works: Fraction | None
    """The chance that it is cast and is not resisted."""
    fails: Fraction | None
    resistances: tuple[str, ...]
    effect: str
    left_to_gm: str
    area: Area | None
    takes_aim: bool
    """Whether a click on the map chooses its subject or place."""


def _entry(key: str, label: str, command: Cast, *, on: bool, reason: str | None = None) -> Action:
    return Action(id=key, label=label, command=command, on=on, reason=reason)


def _amounts(plan: Plan, cast: Cast) -> list[Action]:
    """Returns the amounts that could be paid for, with HP if need be."""
    spare = sum(pools(plan.caster).values()) + _MOST_HP
    amounts = [e for e in plan.energies[: spare + plan.discount + 1] if plan.cost_of(e) <= spare]
    return [
        _entry(
            f"energy:{energy}",
            str(plan.spell.radius(energy) if plan.spell.covers_ground else energy),
            cast.but(energy=energy),
            on=energy == plan.energy,
        )
        for energy in (amounts if amounts[1:] else ())
    ]


def _options(plan: Plan, cast: Cast, more: list[Action]) -> Iterator[Menu]:
    game, left = plan.game, pools(plan.caster)
    if more:
        picked = next((each.label for each in more if each.on), "")
        yield Menu("more-energy", picked or "More energy", tuple(more), on=bool(picked))
    if len(left) > 1:
        first = cast.pay_from or next(iter(left))
        sources = (
            _entry(
                f"pay:{source}",
                f"{capitalized(source_name(game, source))}: {points} left",
                cast.but(pay_from=source),
                on=source == first,
            )
            for source, points in left.items()
        )
        yield Menu("pay-from", f"{capitalized(source_name(game, first))} first", tuple(sources))
    if plan.cost:
        name = source_name(game, "hp")
        shares = (
            _entry(f"hp:{n}", f"{n} in {name}", cast.but(hp=n), on=n == cast.hp)
            for n in range(min(plan.cost, 3 * _MOST_HP) + 1)
        )
        label = f"{cast.hp} in {name}" if cast.hp else f"Pay in {name}"
        yield Menu("pay-hp", label, tuple(shares), on=bool(cast.hp), detail="−1 to skill for each.")
    if plan.spell.spell_class is SpellClass.MELEE and (staff := staff_of(plan.caster)):
        on = cast.staff is not False
        switch = _entry("staff", "", cast.but(staff=not on), on=on)
        yield Menu("staff", f"Charge the {staff.noun}", (switch,), on=on)


def _situation(plan: Plan) -> str:
    steps = [f"{plan.energy}"]
    if plan.size_factor > 1:
        steps.append(f"× {plan.size_factor} for size")
    if plan.discount and plan.energy:
        steps.append(f"− {plan.discount} for skill")
    paid = f"{plan.cost} energy" if plan.payment is None else payment_words(plan.game, plan.payment)
    cost = f"Costs {paid} ({' '.join(steps)})" if steps[1:] else f"Costs {paid}"
    upkeep = "" if plan.upkeep is None else f" · upkeep {plan.upkeep}"
    return f"{cost}\nTakes {duration(plan.seconds)}{upkeep}"


def _resistance(plan: Plan, subject: Figure) -> str:
    game, spell = plan.game, plan.spell
    if why := why_immune(game, spell, subject):
        return f"{subject.name} is immune: {why}"
    theirs = resistance(game, spell, plan.caster, subject)
    if plan.area and plan.spell.row.ground:
        return f"{subject.name} is in it"
    if not plan.area:
        return f"{subject.name} resists with {theirs}" if theirs else ""
    friend = " (a friend)" if theirs and subject.side == plan.caster.side else ""
    resists = f", against {theirs.name} {theirs.value}" if theirs else ""
    return f"{subject.name}{friend}: {percent(plan.chance(subject))}{resists}"


def _left_to_gm(plan: Plan) -> str:
    if plan.spell.played or plan.order.effect or plan.held:
        return ""
    unknown = " The sheet gives no cost, so set it." if plan.spell.cost_unknown else ""
    return f"Its effect is left to you.{unknown} {plan.spell.entry.notes}".strip()


def likely_subjects(game: Game, cast: Cast) -> list[str]:
    """Returns every figure's id, nearest first: friends before foes if the spell is helpful."""
    plan = cast.plan(game)
    caster, helpful = plan.caster, plan.spell.row.helpful

    def place(figure: Figure) -> tuple[bool, bool, int]:
        unlikely = (figure.side == caster.side) != helpful
        return unlikely, figure is caster, figure.hex.distance(caster.hex)

    return [figure.id for figure in sorted(game.state.figures.values(), key=place)]


def cast_card(game: Game, cast: Cast) -> CastCard:
    """Returns a casting's card, or raises `Refused` if there is no such caster or spell."""
    plan = cast.plan(game)
    spell, amounts, waiting = plan.spell, _amounts(plan, cast), plan.lacks_subject
    reason = why_not_now(game, plan.caster, spell) or (None if waiting else plan.refusal)
    prompt = "Click the middle of its area." if spell.covers_ground else "Click its subject."
    at_once = plan.grows or (plan.seconds == 1 and not plan.third_edition)
    caught = [_resistance(plan, subject) for subject in plan.subjects]
    if plan.area and not (caught or spell.row.ground):
        caught = [f"Nobody is within {counted(plan.area.size, 'yard')}."]
    return CastCard(
        caster=plan.caster.id,
        subject=plan.subject.id if plan.subject else None,
        title=f"{spell.name}{aim_words(plan)}",
        situation=_situation(plan),
        amounts_name="Radius" if spell.covers_ground else "Energy",
        amounts=tuple(amounts[:_MOST_AMOUNTS] if len(amounts) != _MOST_AMOUNTS + 1 else amounts),
        options=tuple(
            _options(plan, cast, amounts[_MOST_AMOUNTS:] if amounts[_MOST_AMOUNTS + 1 :] else [])
        ),
        prompt=prompt if waiting else "",
        refusal=f"{capitalized(reason)}." if reason else None,
        target=None if waiting else plan.target,
        rolls_now=at_once or game.state.phase != "fighting",
        works=None if waiting or reason else plan.chance(),
        fails=None if waiting or reason else 1 - chance_of(plan.target.value),
        resistances=tuple(filter(None, caught)),
        effect=effect_words(plan),
        left_to_gm=_left_to_gm(plan),
        area=plan.area,
        takes_aim=not plan.held,
    )
