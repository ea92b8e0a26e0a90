"""What a blow is worth, from the rules' own targets. Nothing here walks the dice."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, partial

from passado.combat.attacks.defense_modifiers import (
    defense_bar,
    defense_target,
    means_of_defense,
    why_no_defense,
)
from passado.combat.attacks.feint import feint_penalty
from passado.combat.attacks.ranged_modifiers import shots_fired
from passado.combat.attacks.retreat import retreat_bar
from passado.combat.attacks.spreads import area_of
from passado.combat.base.attack_types import Defense, Location, Strike
from passado.combat.base.edition import EDITION
from passado.combat.body.body_types import anatomy
from passado.combat.body.hit_locations import locations
from passado.dice import THREE_DICE
from passado.engine.game import Game, per_state
from passado.engine.rolls import Outcome, is_critical, succeeds
from passado.model.figure import Figure
from passado.model.sheet import Part
from passado.options.sweeping_counter_parry import sweep_against
from passado.tactics.harm import harm
from passado.tactics.temperament import is_beast

NO_DEFENSE = -100
_NOT_DIVING = 0.7
"""The share of those in an area who are expected to be there when it is struck."""
_FUMBLE = 0.2
_CRITICAL = 2
"""How many ordinary hits a critical one is worth, since it may multiply damage, stun or disarm."""
_OPEN_MARKS = Part.NECK, Part.ARM, Part.LEG
_TOTALS = [(total, float(share)) for total, share in THREE_DICE.chances().items()]


@cache
def chance(score: int) -> float:
    if score == NO_DEFENSE:
        return 0
    return sum(share for total, share in _TOTALS if succeeds(total, score))


@cache
def chance_to_land(attack: int, defense: int) -> float:
    """Returns the chance that an attack hits and is not stopped.

    A critical hit meets no defense.
    """
    return _critical(attack) + (chance(attack) - _critical(attack)) * (1 - chance(defense))


@cache
def _critical(attack: int) -> float:
    return sum(s for t, s in _TOTALS if succeeds(t, attack) and is_critical(t, attack))


@cache
def expected_hits(attack: int, defense: int) -> float:
    """Returns the expected number of ordinary hits, with a critical hit counting for more."""
    return chance_to_land(attack, defense) + (_CRITICAL - 1) * _critical(attack)


@cache
def _fumble_chance(attack: int) -> float:
    """Returns the chance of a fumble from low skill, leaving out rolls of 17 and 18."""
    misses = ((total, share) for total, share in _TOTALS if not succeeds(total, attack))
    return sum(share for total, share in misses if total < 17 and is_critical(total, attack))


@cache
def feint_results(skill: int, resistance: int) -> list[tuple[int, float]]:
    """Returns each penalty that a feint may put on the foe, with its chance."""
    results: dict[int, float] = defaultdict(float)
    for mine, share in _TOTALS:
        for theirs, part in _TOTALS:
            margin = skill - mine if succeeds(mine, skill) else 0
            answer = resistance - theirs if succeeds(theirs, resistance) else 0
            results[max(0, margin - max(0, answer))] += share * part
    return list(results.items())


@cache
def expected_hits_after_feint(attack: int, defense: int, skill: int, resistance: int) -> float:
    results = feint_results(skill, resistance)
    return sum(share * expected_hits(attack, defense - lost) for lost, share in results)


def best_defense(game: Game, strike: Strike) -> tuple[Defense | None, int]:
    """Returns the defense that the foe would most likely use, or None, and its score."""
    if strike.at or why_no_defense(game, strike):
        return None, defense_score(game, strike, None)
    # A player at the table makes that choice. In a rehearsal the heroes retreat like anyone else.
    retreats = not (game[strike.defender].tag.player_rolls or retreat_bar(game, strike))
    defenses = (
        Defense(strike=strike, kind=kind, weapon=weapon, mode=mode, retreat=retreats)
        for kind, weapon, mode in means_of_defense(game, game[strike.defender])
    )
    scored = [(defense, defense_target(game, defense).value) for defense in defenses]
    scored.sort(key=lambda pair: -pair[1])
    allowed = (pair for pair in scored if not defense_bar(game, pair[0]))
    return next(allowed, None) or (None, defense_score(game, strike, None))


def defense_score(game: Game, strike: Strike, defense: Defense | None) -> int:
    if defense:
        return defense_target(game, defense.but(strike=strike)).value
    passive = EDITION.of(game).passive_defense(game, strike)
    return passive.value if passive else NO_DEFENSE


@per_state
def aim_locations(game: Game, attacker: Figure, foe: Figure) -> list[Location]:
    """Returns the parts that may be worth aiming at. A beast goes only for the neck and limbs."""
    parts: tuple[Part, ...] = (
        _OPEN_MARKS if is_beast(attacker) else (*_OPEN_MARKS, Part.VITALS, Part.SKULL)
    )
    body = anatomy(game, foe)
    dull = {*body.lacks, *(p for p in (Part.VITALS, Part.SKULL) if not body.is_tender(p))}
    parts = tuple(part for part in parts if part not in dull)
    sides = None, "left" if foe.sheet.left_handed else "right"
    return [each for each in locations(game, foe) if each.part in parts and each.side in sides]


def expected_harm(game: Game, strike: Strike, attack: int, score: int) -> float:
    """Returns the harm to be expected of one attack, where 1 is the foe's full HP."""
    if strike.mode.spread:
        return (1 if strike.sure else (1 + 3 * chance(attack)) / 4) * harm_in_area(game, strike)
    hits = _past_a_sweep(game, strike, attack) or expected_hits(attack, score)
    if not strike.mode.melee:
        recoil = strike.mode.missile.recoil
        burst = range(1, min(shots_fired(game, strike), 4))
        hits += sum(expected_hits(attack - shot * recoil, score) for shot in burst)
    return hits * harm(game, strike) - _FUMBLE * _fumble_chance(attack)


def harm_in_area(game: Game, strike: Strike) -> float:
    """Returns the harm to all the foes in a cone or an area, or −1 if it would catch a friend."""
    area, side = area_of(game, strike), game[strike.attacker].side
    caught = area.victims(game.state) if area else []
    if any(victim.side == side for victim in caught):
        return -1
    each = (replace(strike, defender=victim.id, at=None) for victim in caught if not victim.out)
    return _NOT_DIVING * sum(harm(game, one) for one in each)


def _past_a_sweep(game: Game, strike: Strike, attack: int) -> float | None:
    """Returns the expected hits if the attack meets a sweep in place of a defense, or else None."""
    sweep = sweep_against(game, strike)
    if sweep is None:
        return None
    attack_of = partial(_beating, attack, feint_penalty(game[strike.attacker], strike.defender))
    if isinstance(sweep, Outcome):
        return attack_of(sweep.margin)
    return sum(share * attack_of(sweep.value - total) for total, share in _TOTALS)


def _beating(attack: int, feint: int, margin: int) -> float:
    plain = chance(attack - max(0, margin + feint + 1)) - _critical(attack)
    return max(0, plain) + _CRITICAL * _critical(attack)
