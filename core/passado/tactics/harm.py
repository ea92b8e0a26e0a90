"""The mean harm of one hit, from the rules' own injury, where 1 is the foe's full HP."""

from collections.abc import Hashable
from dataclasses import fields
from operator import attrgetter

from passado.analysis.hits import hit_injuries
from passado.combat.attacks.attack_modifiers import attack_damage
from passado.combat.attacks.damage import from_front
from passado.combat.attacks.landing import effects_of
from passado.combat.attacks.ranged_modifiers import distance_to
from passado.combat.base.attack_types import HEAD, AttackResult, Location, Strike
from passado.combat.base.edition import EDITION
from passado.combat.body.body_types import anatomy
from passado.combat.body.hit_locations import trunk
from passado.combat.movement.modes import passes_through_things
from passado.combat.space.cover import THROUGH, exposure_to
from passado.conditions.crippled import crippling_at
from passado.conditions.registry import type_of
from passado.editions.fourth.hits import CHINKS
from passado.engine.game import Game, per_state
from passado.model.figure import Figure
from passado.model.memo import memoized
from passado.model.sheet import Mode, Part, Weapon
from passado.tactics.caching import Cache, key_of
from passado.tactics.effect_value import worth_of_effects

MOST_HARM = 1.25
"""The cap on a wound's worth, since none is worth more than putting the foe down."""
_MAJOR_WOUND = 0.25
_KNOCKOUT = 0.5
_CRIPPLING = {Part.ARM: 0.45, Part.LEG: 0.45}

_NO_BEARING_ON_A_HIT = ("id", "tag", "hex", "facing", "sprawl", "hp", "maneuver", "turns")
"""The fields of a figure that cannot change what a hit does to it when it is unhurt."""
_KEYED_APART = ("attacker", "defender", "weapon", "mode", "location", "options", "inherited")
_ONLY_IN_THE_DAMAGE = ("maneuver", "modifier", "feint")
"""The fields of a strike that reach a wound only through its damage, if at all."""
_rest_of = attrgetter(
    *(each.name for each in fields(Strike) if each.name not in _KEYED_APART + _ONLY_IN_THE_DAMAGE)
)

_Harms = Cache[tuple[float, Weapon, Mode]]
"""Harms by the hit. Each has its weapon and mode, whose ids in the key are then never reused."""
_victims = Cache[_Harms](256)


@per_state
def harm(game: Game, strike: Strike) -> float:
    """Returns the mean harm of one hit, where 1 is the foe's full HP."""
    foe, weapon, mode = game[strike.defender], strike.weapon, strike.mode
    location = strike.location or trunk(game, foe)
    if crippling_at(foe, location):
        return 0
    halved = not mode.melee and EDITION.of(game).halves_damage(mode, distance_to(game, strike))
    cover_dr = exposure_to(game, strike).cover_dr if THROUGH in strike.options else 0
    disables = location.part in _CRIPPLING and _disables(foe, location)
    damage, effects = attack_damage(game, strike), effects_of(game, strike)
    key = (
        (id(weapon), id(mode), damage is mode.damage or damage, location, disables),
        (halved, cover_dr, CHINKS in strike.options, from_front(game, strike), _rest_of(strike)),
        # A resistance roll, or a hold, may turn on anything about the foe.
        effects and (effects, strike.attacker, key_of(foe, without=_NO_BEARING_ON_A_HIT)),
    )

    def work_out() -> tuple[float, Weapon, Mode]:
        hit = strike.but(location=location, halved=halved, cover_dr=cover_dr)
        return _work_out(game, hit, location, disables), weapon, mode

    return _harms_to(game, foe).get(key, work_out)[0]


@per_state
def _harms_to(game: Game, foe: Figure) -> _Harms:
    """Returns the cache for all who take damage as a foe now does."""
    state = game.state
    ghostly = state.actor is not None and passes_through_things(game, state.actor)
    key = game.ruleset, tuple(state.rules.settings.items()), _body(foe), ghostly
    return _victims.get(key, lambda: _Harms(500))


@memoized
def _body(figure: Figure) -> Hashable:
    effects = [effect for effect in figure.effects if type_of(effect).bears_on_injury]
    return key_of(figure.sheet), key_of(effects)


def _disables(foe: Figure, location: Location) -> bool:
    """Returns whether crippling a limb would matter."""
    if location.part is Part.LEG:
        return foe.posture.upright
    return any(grip.hand != "off" for grip in foe.grips)


def _work_out(game: Game, strike: Strike, location: Location, disables: bool) -> float:
    foe = game[strike.defender]
    full, part = foe.sheet.hp, location.part
    state = game.state
    if foe.hp != full:
        state = state.but(figures={**state.figures, foe.id: foe.but(hp=full)})
    trial = game.scratch(state)
    # A cut does no more to the vitals than to the torso.
    cuts = strike.mode.damage is not None and strike.mode.damage.type == "cut"
    total, jarring = 0.0, part in HEAD or (part is Part.VITALS and not cuts)
    body = anatomy(game, foe)
    jarring, disables = jarring and body.is_tender(part), disables and body.limbs
    for injury, share in hit_injuries(trial, AttackResult(strike, "hit")):
        worth = injury / full
        if part in _CRIPPLING:
            worth *= 0.6
            if disables and injury >= max(1, full // 2):
                worth += _CRIPPLING[part]
        elif 2 * injury > full:
            worth += _KNOCKOUT if jarring else _MAJOR_WOUND
        total += min(worth, MOST_HARM) * float(share)
    return min(total + worth_of_effects(trial, strike), MOST_HARM)
