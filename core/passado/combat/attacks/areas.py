"""Areas: explosions and their fragments, and plain damage over a radius or a cone."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Literal

from pydantic import Field

from passado.combat.attacks.damage import minimum_damage
from passado.combat.attacks.resolve_melee import random_location
from passado.combat.base.attack_types import Hit, Threat, Wound
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import EVADE_AREA
from passado.combat.space.cover import exposure
from passado.combat.space.line_of_sight import clear, sightline
from passado.conditions.shock import shock_logged_once
from passado.dice import Dice
from passado.engine.command import Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Roll
from passado.engine.runner import run_with_defaults
from passado.errors import Refused
from passado.geometry import Arc, Hex, arc_of
from passado.model.effect import EffectType
from passado.model.events import FightEffectsChanged
from passado.model.figure import Cover, Figure, Out, Posture, Tag
from passado.model.sheet import DAMAGE_TYPES, Damage, Sheet
from passado.model.state import State
from passado.model.target import Target
from passado.records import record
from passado.wording import counted, listed

Shape = Literal["blast", "radius", "cone"]

LARGEST_AREA = 40
"""The greatest distance in yards from an area's origin at which anything is worked out."""

_ANYONE = Sheet(name="")
_FRAGMENT_SKILL = 15
_FRAGMENT_RECOIL = 3


@record
class Area:
    shape: Shape
    origin: Hex
    damage: Damage | None
    """None if it has only effects, which whoever strikes it applies."""
    size: int = 1
    """A radius, counting the middle hex as 1. A blast's comes from its damage."""
    toward: Hex | None = None
    """The middle of a cone's far end, or any hex on its axis if it has a `length`."""
    length: int | None = None
    width: int | None = None
    """A cone's width at its far end, if that is not its length."""
    half_range: int | None = None
    spares: tuple[str, ...] = ()
    """The ids of the figures that it does not affect."""

    @cached_property
    def reach(self) -> int:
        """Returns the greatest distance from the origin that its own damage reaches."""
        if self.shape == "blast" and self.damage:
            return min(2 * _dice_in(self.damage.dice), LARGEST_AREA)
        if self.shape == "cone":
            return min(
                self.length or self.origin.distance(self.toward or self.origin), LARGEST_AREA
            )
        return min(self.size - 1, LARGEST_AREA)

    @property
    def fragment_reach(self) -> int:
        fragments = self.damage and self.damage.fragments
        return min(5 * _dice_in(fragments), LARGEST_AREA) if fragments else 0

    def spans(self, at: Hex) -> bool:
        """Returns whether a hex is within its shape, ignoring anything in the way."""
        if self.origin.distance(at) > self.reach:
            return False
        if self.shape != "cone":
            return True
        (x, y), (far_x, far_y) = self.origin.center, (self.toward or self.origin).center
        right, down = at.center[0] - x, at.center[1] - y
        length = math.hypot(far_x - x, far_y - y) or 1
        along = (right * (far_x - x) + down * (far_y - y)) / length
        aside = abs(right * (far_y - y) - down * (far_x - x)) / length
        widening = self.width / self.length if self.width and self.length else 1
        return along > 0 and aside <= max(1, along * widening) / 2 + 1e-6

    def halves(self, figure: Figure) -> bool:
        return self.half_range is not None and self.origin.distance(figure.hex) > self.half_range

    def hexes(self, state: State) -> list[Hex]:
        """Returns the hexes in the area where the map would not shelter a standing figure."""
        spanned = (at for at in self.origin.within(self.reach) if self.spans(at))
        return [at for at in spanned if at in state.battlefield and self._open_to(state, at)]

    def _open_to(self, state: State, at: Hex) -> bool:
        if clear(state, self.origin, at, 1):
            return True
        anyone = Figure(id="", sheet=_ANYONE, tag=Tag(name=""), hex=at, hp=1, fp=1)
        return sightline(state, self.source(anyone), anyone).cover is not Cover.FULL

    def yards_to(self, state: State, figure: Figure) -> int:
        """Returns a figure's distance, counting altitude from that of anyone at the origin."""
        middle = (state.feet_at(self.origin) - state.battlefield.surface(self.origin)) // 3
        return max(self.origin.distance(figure.hex), abs(figure.altitude - middle))

    def source(self, like: Figure) -> Figure:
        """Returns an imaginary figure at the origin, for lines of sight.

        A blast's is on the ground.
        """
        posture = Posture.PRONE if self.shape == "blast" else Posture.STANDING
        return like.but(
            id="", hex=self.origin, sprawl=None, posture=posture, sheet=_ANYONE, altitude=0
        )

    def share(self, state: State, figure: Figure) -> float:
        """Returns the fraction of the damage that a figure would take."""
        # Someone lying over two hexes counts as being in the one with the head and chest.
        if figure.id in self.spares or not self.spans(figure.hex):
            return 0
        if self.yards_to(state, figure) > max(1, self.reach):
            return 0
        # Cover that the GM set is ignored, since it does not say which side it is on.
        line = sightline(
            state, self.source(figure), figure.but(tag=Tag(name=figure.name), sprawl=None)
        )
        screened = self.shape == "cone" and any(state[w].posture.upright for w in line.in_the_way)
        if line.cover is Cover.FULL or screened:
            return 0
        return 1 / max(1, 3 * self.yards_to(state, figure)) if self.shape == "blast" else 1

    def fragments_reach(self, state: State, figure: Figure) -> bool:
        near = self.fragment_reach and self.yards_to(state, figure) <= self.fragment_reach
        return bool(near) and sightline(state, self.source(figure), figure).cover is not Cover.FULL

    def victims(self, state: State) -> list[Figure]:
        """Returns the living figures that its damage or its fragments reach, nearest first."""
        living = (f for f in state.figures.values() if not (f.has(Out.DEAD) or f.fled))
        caught = (f for f in living if self.share(state, f) or self.fragments_reach(state, f))
        return sorted(caught, key=lambda figure: self.origin.distance(figure.hex))


def _dice_in(dice: Dice) -> int:
    return max(1, dice.count * dice.times)


def threatened_area(state: State) -> Area | None:
    """Returns the area that figures are now getting out of the way of, or None."""
    pending = _PENDING.of(state)
    return pending.area if pending else None


def _set_pending(game: Game, area: Area | None) -> None:
    effects = [effect for effect in game.state.effects if effect.kind != _PENDING.id]
    if area:
        laid = LayArea(
            shape=area.shape,
            at=area.origin,
            toward=area.toward,
            radius=min(area.size, LARGEST_AREA),
            length=area.length,
            width=area.width,
            spares=area.spares,
            damage=area.damage,
        )
        effects.append(_PENDING.make(laid))
    game.emit(FightEffectsChanged(effects=tuple(effects)))


def strike_area(
    game: Game,
    area: Area,
    roller: str | None = None,
    then: Callable[[Figure, Wound], Procedure[None]] | None = None,
) -> Procedure[None]:
    """Lets those in an area dodge or dive away, and then deals its damage and fragments.

    `then` applies any further effects to each figure that is caught, as it stood before.
    """

    def harm(figure: Figure) -> float:
        # Fragments count for little beside the area itself, and for less to one who lies flat.
        fragments = area.fragments_reach(game.state, figure) / (
            200 if figure.posture.lying else 100
        )
        share = area.share(game.state, figure)
        return (
            share if share and could_harm(game, area, figure, round(1 / share)) else 0
        ) + fragments

    afterward: list[Callable[[], None]] = []
    _set_pending(game, area)
    for victim in area.victims(game.state):
        if victim.id in game.state.figures:
            rest = yield from EVADE_AREA.run(game, Threat(victim.id, area.origin, harm))
            afterward += [rest] if rest else []
    # It all happens at once, so nobody is spared or caught by being knocked about.
    before = game.scratch()
    if not (victims := area.victims(before.state)):
        game.note("Nobody is caught in it.", roller)
    for victim in victims:
        with shock_logged_once(game, victim.id):
            if share := area.share(before.state, victim):
                wound = yield from deal_area_damage(game, area, victim, round(1 / share), roller)
                yield from then(victim, wound) if then else ()
            if area.fragments_reach(before.state, victim):
                yield from _deal_fragments(game, before, area, victim, roller)
    _set_pending(game, None)
    for rest in afterward:
        rest()


def _roll_area_damage(
    game: Game, damage: Damage, victim: Figure, roller: str | None
) -> Procedure[Hit]:
    question = Roll(key="damage", figure=roller, title=f"Damage to {victim.name}", dice=damage.dice)
    roll = yield from game.roll(question)
    basic, torso = max(minimum_damage(damage), roll.total), EDITION.of(game).torso
    return Hit(victim=victim.id, basic=basic, damage=damage, location=torso, roll=roll)


def could_harm(game: Game, area: Area, victim: Figure, divided_by: int) -> bool:
    """Returns whether the area's highest roll would do anything to a figure."""
    edition, damage, trial = EDITION.of(game), area.damage, game.scratch(quiet=True)
    if damage is None:
        return True
    worst = Hit(victim=victim.id, basic=damage.dice.highest, damage=damage, location=edition.torso)
    run_with_defaults(edition.wound(trial, _area_hit(area, victim, worst, divided_by)))
    return trial[victim.id] != game[victim.id]


def deal_area_damage(
    game: Game, area: Area, victim: Figure, divided_by: int, roller: str | None
) -> Procedure[Wound]:
    if area.damage is None:
        return Wound()
    hit = yield from _roll_area_damage(game, area.damage, victim, roller)
    return (yield from EDITION.of(game).wound(game, _area_hit(area, victim, hit, divided_by)))


def _area_hit(area: Area, victim: Figure, hit: Hit, divided_by: int) -> Hit:
    """Returns a rolled hit as the area delivers it.

    Away from a blast's middle it has no divisor.
    """
    why = f" ÷ {divided_by} for {counted(divided_by // 3, 'yard')}" if divided_by > 1 else ""
    halved = area.halves(victim)
    return replace(
        hit,
        damage=hit.damage.but(divisor=1) if divided_by > 1 else hit.damage,
        basic=hit.basic // (2 if halved else divided_by),
        why=" ÷ 2 for range" if halved else why,
        origin=None if area.origin == victim.hex else area.origin,
        from_front=arc_of(victim.hex, victim.facing, area.origin) is Arc.FRONT,
        large_area=True,
    )


def _deal_fragments(
    game: Game, before: Game, area: Area, victim: Figure, roller: str | None
) -> Procedure[None]:
    assert area.damage and area.damage.fragments
    edition, seen = EDITION.of(game), exposure(before, area.source(victim), victim)
    low = 0 if victim.posture is Posture.STANDING else -4 if seen.flat else -2
    target = Target(name="Fragments", base=_FRAGMENT_SKILL)
    target = target.plus(edition.range_modifier(seen.yards), f"for {counted(seen.yards, 'yard')}")
    target = target.plus(low, victim.posture).plus(victim.sheet.size, "size")
    if target.value < 3:
        return
    question = Check(
        key="fragments",
        figure=roller or victim.id,
        title=f"Fragments fly at {victim.name}",
        target=target,
        reads=lambda margin: max(0, margin) // _FRAGMENT_RECOIL,
        criticals=lambda total, score: False,
    )
    roll = yield from game.check(lambda: question)
    hits = 1 + roll.margin // _FRAGMENT_RECOIL if roll.success else 0
    flying = f"{counted(hits, 'fragment')} {'finds' if hits == 1 else 'find'}"
    game.note(f"{flying if hits else 'The fragments miss'} {victim.name}.", victim.id, roll)
    arc = arc_of(victim.hex, victim.facing, area.origin)
    for _ in range(hits):
        location = yield from random_location(
            game, roller, victim.id, from_behind=arc is Arc.BACK, what="fragment"
        )
        if seen.covered(location.part):
            game.note(f"The {seen.line.by} stops it.", victim.id)
            continue
        hit = yield from _roll_area_damage(
            game, Damage(dice=area.damage.fragments, type="cut"), victim, roller
        )
        yield from edition.wound(game, replace(hit, location=location, from_front=arc is Arc.FRONT))


class LayArea(Command):
    """The GM lays damage over an area, for a spell or a trap."""

    kind = "area"
    shape: Shape = "radius"
    at: Hex
    """The middle of the area; or where a cone starts, which is not itself in the cone."""
    toward: Hex | None = None
    radius: int = Field(default=1, ge=1, le=LARGEST_AREA)
    damage: Damage | None
    length: int | None = Field(default=None, ge=1)
    width: int | None = Field(default=None, ge=1)
    spares: tuple[str, ...] = ()

    @property
    def area(self) -> Area:
        place = self.radius, self.toward, self.length, self.width
        return Area(self.shape, self.at, self.damage, *place, spares=self.spares)

    def run(self, game: Game) -> Procedure[None]:
        if self.at not in game.state.battlefield:
            raise Refused("That hex is off the map.")
        if not self.damage or self.damage.type not in DAMAGE_TYPES or not self.damage.divisor > 0:
            raise Refused(
                f"Damage is of type {listed(list(DAMAGE_TYPES), 'or')}, with a divisor above 0."
            )
        if self.shape == "cone" and self.toward in (None, self.at):
            raise Refused("A cone needs a hex to point at.")
        sizes = {
            "blast": "an explosion",
            "radius": f"an area of radius {self.radius}",
            "cone": f"a cone of {counted(self.area.reach, 'yard')}",
        }
        game.note(f"The GM lays {sizes[self.shape]}: {self.damage}.", kind="gm")
        yield from strike_area(game, self.area)


_PENDING = EffectType("area", LayArea)
"""The area that is laid on the map and has not yet gone off."""
