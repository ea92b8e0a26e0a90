"""The numbers of a casting: its energy, cost, time and skill, and why it may be refused."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import TypedDict

from passado.combat.attacks.areas import LARGEST_AREA, Area
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.planning.choose_maneuver import incapacity
from passado.combat.space.line_of_sight import clear, sightline
from passado.combat.space.sight import sight
from passado.combat.status.healing import healing_rate
from passado.engine.game import Game
from passado.geometry import Hex
from passado.magic import resisting
from passado.magic.columns import MOST_ENERGY, SpellClass
from passado.magic.energy import Payment, payment, pools
from passado.magic.mana import LOW_MANA_PENALTY, Mana, mana_of
from passado.magic.order import Order
from passado.magic.running import RUNNING
from passado.magic.spellbook import Spell, is_held, magery
from passado.model.effect import EffectType
from passado.model.figure import Cover, Figure, Out
from passado.model.target import Modifier, Target
from passado.records import record
from passado.traits.magic import MAGIC_RESISTANCE, level_of
from passado.wording import counted

A_DAY = 86400
MISSILE_SECONDS = 3
_THIRD_EDITION_MISSILE = 3


class Repeat(TypedDict):
    key: str
    subject: str


CAST_TODAY = EffectType("cast-today", Repeat, momentary=False, known_to_foes=False)
"""One casting of a spell that gets harder when it is repeated on a subject."""


class OfSpell(TypedDict):
    key: str


FORGOTTEN = EffectType(
    "spell-forgotten", OfSpell, momentary=False, carried=True, known_to_foes=False
)


@record
class Plan:
    """An order to cast a spell, worked out for the fight as it stands."""

    game: Game
    caster: Figure
    spell: Spell
    order: Order

    @cached_property
    def held(self) -> bool:
        return is_held(self.caster.sheet, self.spell)

    @property
    def third_edition(self) -> bool:
        return self.game.state.rules.edition == 3

    @cached_property
    def subject(self) -> Figure | None:
        """Returns the one figure that it is cast on, if it is cast on one."""
        spell, order = self.spell, self.order
        if self.held or spell.covers_ground or spell.spell_class is SpellClass.BLOCKING:
            return None
        if order.subject:
            return self.game.state.figures.get(order.subject)
        if order.at:
            return next(iter(self.game.state.figures_at(order.at)), None)
        return self.caster if spell.row.helpful else None

    @cached_property
    def center(self) -> Hex | None:
        named = self.game.state.figures.get(self.order.subject or "")
        return None if self.held else self.order.at or (named.hex if named else None)

    @cached_property
    def area(self) -> Area | None:
        """Returns the ground that an area spell covers. A harmful one spares its caster."""
        if not (self.spell.covers_ground and self.center):
            return None
        spares = (self.caster.id,) if self.spell.resisted_by else ()
        return Area("radius", self.center, None, self.spell.radius(self.energy), spares=spares)

    @cached_property
    def subjects(self) -> list[Figure]:
        if self.area:
            return self.area.victims(self.game.state)
        return [self.subject] if self.subject else []

    @property
    def base_skill(self) -> int:
        low = mana_of(self.game.state) is Mana.LOW
        return self.spell.skill + (LOW_MANA_PENALTY if low else 0)

    @property
    def each_second(self) -> int:
        """Returns the energy that a missile takes in a second."""
        return self.spell.cost.step * (1 if self.third_edition else magery(self.caster.sheet))

    @cached_property
    def energies(self) -> range | list[int]:
        """Returns each amount of energy that the spell can be cast with."""
        spell, cost = self.spell, self.spell.cost
        if spell.covers_ground:
            radii = range(spell.row.least_radius, LARGEST_AREA + 1)
            return list(dict.fromkeys(map(spell.energy_for, radii)))
        most = MOST_ENERGY if cost.most is None else cost.most
        if spell.spell_class is SpellClass.MISSILE:
            most = self.each_second * (
                _THIRD_EDITION_MISSILE if self.third_edition else MISSILE_SECONDS
            )
        least = math.ceil(cost.least)
        return range(least, max(least, most) + 1, cost.step)

    @cached_property
    def energy(self) -> int:
        """Returns the energy ordered, or else a sensible amount that the caster can pay."""
        if self.order.energy is not None:
            return self.order.energy
        spell, subject, wanted = self.spell, self.subject, 1
        if spell.spell_class is SpellClass.MISSILE:
            wanted = self.each_second
        elif subject and spell.row.heals:
            lost = subject.sheet.hp - subject.hp
            wanted = math.ceil(lost / (spell.row.heals * healing_rate(subject)))
        spare = sum(pools(self.caster).values()) + self.order.hp
        fitting = [
            e for e in self.energies[: wanted + 1] if e <= wanted and self.cost_of(e) <= spare
        ]
        return max(fitting, default=self.energies[0])

    @property
    def size_factor(self) -> int:
        return 1 + max(0, self.subject.sheet.size) if self.subject else 1

    @property
    def discount(self) -> int:
        exempt = self.spell.spell_class is SpellClass.BLOCKING or not self.spell.row.discounted
        return 0 if exempt else max(0, (self.base_skill - 10) // 5)

    def cost_of(self, energy: int) -> int:
        return max(0, energy * self.size_factor - self.discount)

    @property
    def cost(self) -> int:
        return self.cost_of(self.energy)

    @property
    def upkeep(self) -> int | None:
        if (upkeep := self.spell.upkeep) is None:
            return None
        whole = self.energy * upkeep.share
        if upkeep.fixed is not None:
            times = self.spell.radius if self.spell.covers_ground else self.spell.level
            whole = Fraction(upkeep.fixed * times(self.energy))
        return max(0, math.ceil(whole * self.size_factor) - self.discount)

    @property
    def payment(self) -> Payment | None:
        return payment(self.caster, self.cost, self.order.pay_from, self.order.hp)

    @property
    def seconds(self) -> int:
        """Returns the whole time that it takes, with a missile's growing."""
        if self.spell.spell_class is SpellClass.MISSILE:
            return max(1, math.ceil(self.energy / self.each_second))
        usual = self.spell.seconds or max(1, self.energy)
        if self.base_skill < 10:
            return 2 * usual
        return math.ceil(Fraction(usual, 2 ** max(0, (self.base_skill - 15) // 5)))

    @property
    def grows(self) -> bool:
        """Returns whether it is rolled after one second, and takes the rest to reach its size."""
        return self.spell.spell_class is SpellClass.MISSILE and not self.third_edition

    @cached_property
    def yards(self) -> int:
        """Returns the range that counts: none to a subject who lets the caster touch it."""
        caster, subject, state = self.caster, self.subject, self.game.state
        if self.area:
            return max(0, min(map(self.area.origin.distance, caster.hexes)) - self.area.reach)
        if subject is None:
            return caster.hex.distance(self.center) if self.center else 0
        across = min(here.distance(there) for here in caster.hexes for there in subject.hexes)
        if state.phase == "over" and subject.side == caster.side:
            return 0
        yards = max(across, abs(state.feet_of(caster) - state.feet_of(subject)) // 3)
        lets = subject.side == caster.side or incapacity(subject)
        return 0 if yards <= 1 and lets and clear(state, caster.hex, subject.hex) else yards

    @property
    def unseen(self) -> bool:
        game, caster, mark = self.game, self.caster, self.subject or self.center
        if mark is None or not self.yards:
            return False
        if isinstance(mark, Figure):
            hidden = sightline(game.state, caster, mark).cover is Cover.FULL
        else:
            hidden = not clear(game.state, caster.hex, mark)
        return hidden or sight(game, caster, mark).blind

    @cached_property
    def target(self) -> Target:
        """Returns the caster's effective skill, with all of its working."""
        game, caster, spell, subject = self.game, self.caster, self.spell, self.subject
        purposes = (Purpose.REACTION,) if spell.spell_class is SpellClass.BLOCKING else ()
        target = roll_target(
            game, caster, "IQ", *purposes, score=Target.of(spell.name, spell.skill)
        )
        target = target.plus(self.base_skill - spell.skill, Mana.LOW)
        target = target.plus(-self.yards, f"for {counted(self.yards, 'yard')}")
        target = target.plus(-5 if self.unseen else 0, "unseen subject")
        on = [each["concentrated"] for each in RUNNING.all(caster)]
        target = target.plus(-on.count(False), f"for {counted(on.count(False), 'spell')} on")
        target = target.plus(-3 * on.count(True), "concentrating on a spell")
        target = target.plus(-min(self.order.hp, self.cost), "paid in HP")
        if subject:
            earlier = CAST_TODAY.all(caster).count({"key": spell.key, "subject": subject.id})
            target = target.plus(spell.row.repeats * earlier, "repeated today")
            resistant = level_of(subject.sheet, MAGIC_RESISTANCE) if subject.id != caster.id else 0
            target = target.plus(-resistant, MAGIC_RESISTANCE.name, secret=subject.npc)
            target = target.but(veiled=target.veiled or subject.npc)
        target = target.plus(self.order.modifier, "GM")
        theirs = self.resistance
        cap = resisting.limit(subject, theirs) if subject and theirs else None
        if cap is None:
            return target
        hidden = subject is not None and subject.npc
        return target.but(cap=Modifier(value=cap, label="the Rule of 16", secret=hidden))

    @cached_property
    def resistance(self) -> Target | None:
        subject = self.subject
        return (
            resisting.resistance(self.game, self.spell, self.caster, subject) if subject else None
        )

    def chance(self, subject: Figure | None = None) -> Fraction:
        """Returns the exact chance that it takes effect: on its subject, or on one in its area."""
        return resisting.chance_to_affect(
            self.game, self.spell, self.target.value, self.caster, subject or self.subject
        )

    @property
    def lacks_subject(self) -> bool:
        if self.spell.covers_ground:
            return self.center is None
        aimed = not self.held and self.spell.spell_class is not SpellClass.BLOCKING
        on_a_hex = self.spell.row.lights and self.center
        return aimed and self.spell.played and self.subject is None and not on_a_hex

    @property
    def refusal(self) -> str | None:
        """Returns why the spell cannot be cast so, whoever's turn it is, or None if it can."""
        return why_uncastable(self.game, self.caster, self.spell) or next(self._bars(), None)

    def _bars(self) -> Iterator[str]:
        spell, order, state = self.spell, self.order, self.game.state
        if order.subject and (order.subject not in state.figures or state[order.subject].fled):
            yield "its subject is not on the map"
        if order.at and order.at not in state.battlefield:
            yield "that hex is off the map"
        if self.lacks_subject:
            yield f"{spell.name} needs {'a place' if spell.covers_ground else 'a subject'}"
        if self.subject and spell.played and self.subject.has(Out.DEAD):
            yield f"{self.subject.name} is dead"
        if spell.row.does == "lend energy" and self.subject is self.caster:
            yield f"{spell.name} needs a subject other than its caster"
        if self.energy not in (allowed := self.energies):
            span = f"{allowed[0]} to {allowed[-1]}" if allowed[1:] else allowed[0]
            step = allowed[1] - allowed[0] if allowed[2:] else 1
            yield f"{spell.name} takes {span} energy{f', in steps of {step}' if step > 1 else ''}"
        if self.payment is None:
            has = sum(pools(self.caster).values())
            yield f"it costs {self.cost} energy, and {self.caster.name} has {has} besides HP"
        if self.target.value < 3:
            yield "effective skill is under 3"


def why_uncastable(game: Game, caster: Figure, spell: Spell) -> str | None:
    """Returns why a caster cannot cast a spell on anything, or None."""
    if mana_of(game.state) is Mana.NONE:
        return "there is no mana here"
    if spell.row.passive:
        return f"{spell.name} works by itself, during rest"
    if {"key": spell.key} in FORGOTTEN.all(caster):
        return f"{caster.name} has forgotten {spell.name}"
    return incapacity(caster)
