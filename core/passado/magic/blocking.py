"""Blocking spells, which are rows of the defense card."""

from collections.abc import Iterator
from functools import partial

from passado.combat.attacks.defense_modifiers import why_no_defense
from passado.combat.base.attack_types import AttackResult, Intervention, Strike
from passado.combat.space.line_of_sight import clear
from passado.combat.space.occupancy import obstacle, place
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choice, Option
from passado.geometry import Hex
from passado.magic.casting import spoil
from passado.magic.columns import SpellClass
from passado.magic.energy import payment_words
from passado.magic.order import Order
from passado.magic.plan import Plan
from passado.magic.spell_roll import roll_spell
from passado.magic.spellbook import Spell, spells_of
from passado.model.effect import EffectType, NoData
from passado.model.figure import Figure

OPTION_PREFIX = "spell:"
_BLOCKED = EffectType("blocked-by-spell", NoData)
"""Marks that a figure has cast its one blocking spell of the turn."""


def _escapes(game: Game, strike: Strike, figure: Figure, yards: int) -> tuple[Hex, ...]:
    """Returns the hexes that a figure can blink to, farthest from the attacker first."""
    state, attacker = game.state, game[strike.attacker].hex
    near = (at for at in figure.hex.within(yards) if at != figure.hex)
    free = (
        at for at in near if not obstacle(state, at, figure.id) and clear(state, figure.hex, at)
    )
    return tuple(sorted(free, key=lambda at: (-at.distance(attacker), at.distance(figure.hex), at)))


def _bars(game: Game, strike: Strike, plan: Plan) -> Iterator[str | None]:
    stops, mode = plan.spell.row.stops, strike.mode
    yield why_no_defense(game, strike)
    yield "only one blocking spell a turn" if plan.caster.has(_BLOCKED) else None
    yield "it stops only blows" if stops == "blows" and not mode.melee else None
    yield "it stops only missiles" if stops == "missiles" and (mode.melee or mode.jet) else None
    yield plan.refusal


def blocking_spells(game: Game, strike: Strike) -> Iterator[Intervention]:
    figure = game[strike.defender]
    for spell in spells_of(figure.sheet):
        if spell.spell_class is not SpellClass.BLOCKING:
            continue
        plan, escapes = Plan(game, figure, spell, Order(spell=spell.name)), spell.row.escapes
        hexes = _escapes(game, strike, figure, escapes) if escapes else ()
        if any(_bars(game, strike, plan)) or (escapes and not hexes):
            continue
        option = Option(
            id=OPTION_PREFIX + spell.key,
            label=spell.name,
            detail=plan.target.arithmetic if plan.target.modifiers else "",
            risk="" if spell.played else "what it does is left to you",
            cost=payment_words(game, plan.payment or {}),
            score=plan.target.value,
            chance=float(plan.chance()),
            hexes=hexes,
            rolls=True,
        )
        yield Intervention(option, figure.id, partial(_block, game, strike, spell))


def _block(
    game: Game, strike: Strike, spell: Spell, choice: Choice
) -> Procedure[AttackResult | None]:
    caster, order = strike.defender, Order(spell=spell.name, modifier=choice.modifier)
    spoil(game, caster, "a blocking spell takes its place")
    game.add_effect(caster, _BLOCKED.make({}, ends=game[caster].until_next_turn()))
    _, cast = yield from roll_spell(game, lambda: Plan(game, game[caster], spell, order))
    name = game[caster].name
    if cast is None:
        # The spell was the figure's defense.
        return AttackResult(strike, "hit")
    if not spell.played:
        game.note(f"What {spell.name} does is for the GM to say.", caster, secret=True)
        return None
    if choice.hexes and not obstacle(game.state, choice.hexes[0], caster):
        game.note(f"{name} blinks out of the way.", caster)
        place(game, caster, choice.hexes[0])
    else:
        game.note(f"{name} turns the {'blow' if strike.mode.melee else 'missile'} aside.", caster)
    return AttackResult(strike, "defended")
