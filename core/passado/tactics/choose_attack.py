"""Choosing an attack: on whom, from where, with what, at which part, and how."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from passado.combat.attack import Attack, AttackPlanner
from passado.combat.attacks.attack_modifiers import (
    attack_bars,
    attack_options,
    attack_target,
    weapon_skill,
)
from passado.combat.attacks.feint import feint_bars, feint_target, resistance
from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.hooks import ATTACK_DECLARED
from passado.combat.base.maneuver import ATTACK, Maneuver, Pace
from passado.combat.body.held_items import unusable
from passado.combat.planning.choose_maneuver import blows_of
from passado.engine.game import Game
from passado.engine.runner import run_with_defaults
from passado.errors import Refused
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon
from passado.options.concentrated_defense import GUARD
from passado.tactics.attack_value import (
    best_defense,
    defense_score,
    expectation,
    harm,
    landing,
    marks,
    scoring,
    scoring_after_feint,
)
from passado.tactics.context import A_GOOD_ROLL, Mind
from passado.tactics.danger import Danger
from passado.tactics.temperament import can_spare_effort

EFFORT = 0.05
"""What 1 FP is worth."""
_CLEARLY = 1.1
"""Anything fancy must be better than the plain thing by this much."""
_FAIR_SKILL = 10
_FAIR_CHANCE = 0.2
_SCRATCH = 0.05
_HOPE = 1.7
"""The most hits that any maneuver is likely to be worth."""
_TURNS_TO_FEINT = 2
_BESIDE = 2
_OUTCLASSED = 2
"""Nobody feints at a foe who is better by more than this."""
_FEINT_EDGE = 1
"""What a feint's skill may have over the blow's own."""
_STRONG = 2.5
"""The most that a strong blow is likely to multiply the harm by."""
_MOST_LEVELS = 4
_BLAST = 5
"""Yards from an explosive's mark within which no friend may be."""

Arms = tuple[Weapon, Mode]


class Blow(NamedTuple):
    """An attack that the rules allow."""

    strike: Strike
    there: Game
    """With the attacker in position."""
    defense: Defense | None
    score: int
    """Of that defense."""
    moves: bool
    blows: float = 1
    """How many like it the turn would hold."""
    effort: int = 0
    attack: int = 0
    worth: float = 0


class Assault:
    """The acting figure's attacks on one foe, from where it stands."""

    def __init__(self, mind: Mind, foe: Figure, danger: Danger) -> None:
        self.mind, self.foe, self.danger = mind, foe, danger
        self._openings = AttackPlanner(mind.game, Attack(foe=foe.id))
        self._defenses: dict[Hashable, tuple[Defense | None, int]] = {}
        self._additions: dict[Hashable, float] = {}

    def arms(self, *, melee: bool) -> list[Arms]:
        game, me = self.mind.game, self.mind.me
        return [
            (weapon, mode)
            for weapon, mode in self._openings.arms
            if mode.melee == melee and mode.damage and not unusable(game, me, weapon, mode)
            if mode in weapon.modes
        ]

    def _outdone(self, arms: Arms, others: list[Arms]) -> bool:
        """Whether the same weapon has a use that is no worse in any way, as a blunt point has."""
        weapon, mode = arms
        if len(weapon.modes) < 2 or not mode.damage or mode.damage.type != "cr":
            return False
        game, me = self.mind.game, self.mind.me
        blunt = Strike(
            attacker=me.id,
            defender=self.foe.id,
            weapon=weapon,
            mode=mode,
            maneuver=ATTACK,
            location=None,
        )
        return any(
            harm(game, replace(blunt, mode=other)) > harm(game, blunt)
            for same, other in others
            if same is weapon and other is not mode and other.skill >= mode.skill
            if {*other.reach} >= {*mode.reach}
            and not self.mind.edition.ready_turns(me, same, other)
        )

    def plain(self, arms: list[Arms]) -> list[Blow]:
        """For each of the arms, a blow with the safest maneuver that reaches."""
        open_ones = self.mind.attacks
        honest = [m for m in open_ones if not self._feints(m)] or open_ones
        paces = {m.pace: m for m in reversed(honest)}
        ways = [m for m in honest if m is paces[m.pace]]
        worthy = [pair for pair in arms if not self._outdone(pair, arms)]
        tries = ((self._open(m, *pair) for m in ways) for pair in worthy)
        return [blow for each in tries if (blow := next(filter(None, each), None))]

    def _feints(self, maneuver: Maneuver) -> bool:
        turn = self.mind.turn
        return any(blow.feint for blow in (turn.blows if turn.acted else maneuver.blows))

    def _count(self, strike: Strike) -> int:
        mind = self.mind
        slow = mind.edition.ready_turns(mind.me, strike.weapon, strike.mode) and not strike.feint
        return 1 if mind.turn.acted or slow else len(blows_of(mind.me, strike.maneuver))

    def _open(self, maneuver: Maneuver, weapon: Weapon, mode: Mode) -> Blow | None:
        if mode.explodes and self._endangers_friends():
            return None
        opening = self._openings.plan_for(maneuver, weapon, mode, plain=True)
        if opening.refusal:
            return None
        there, strike = self._openings.after(opening.strides), opening.strike
        moves = any(stride.hex != self.mind.me.hex for stride in opening.strides)
        key = weapon.id, mode.melee, mode.swung, opening.strides
        if key not in self._defenses:
            self._defenses[key] = best_defense(there, strike)
        defense, score = self._defenses[key]
        return self._appraised(Blow(strike, there, defense, score, moves, self._count(strike)))

    def _endangers_friends(self) -> bool:
        side = (self.mind.me, *self.mind.friends)
        return any(friend.hex.distance(self.foe.hex) <= _BLAST for friend in side)

    def _risk(self, maneuver: Maneuver) -> float:
        return 0 if self.mind.turn.maneuver else self.danger.cost(maneuver)

    def _appraised(self, blow: Blow) -> Blow:
        strike, game = blow.strike, blow.there
        attack = attack_target(game, strike).value
        if strike.feint:
            lands = self._after_feint(attack, feint_target(game, strike).value, blow.score)
            worth = lands * harm(game, strike) / (1 if blow.blows > 1 else self._feint_turns)
        else:
            worth = expectation(game, strike, attack, blow.score) * _in_all(blow.blows)
            worth -= self.danger.toppling(strike, attack)
        worth -= self._risk(strike.maneuver) + EFFORT * blow.effort
        return blow._replace(attack=attack, worth=worth)

    @cached_property
    def _feint_turns(self) -> int:
        """More if friends are at the same foe, since they may drop it before the blow comes."""
        beside = (f for f in self.mind.friends if f.hex.distance(self.foe.hex) <= _BESIDE)
        return _TURNS_TO_FEINT + 2 * len(list(beside))

    @cached_property
    def _resistance(self) -> int:
        return resistance(self.mind.game, self.foe).value

    def _rescored(self, blow: Blow) -> Blow:
        score = defense_score(blow.there, blow.strike, blow.defense)
        return self._appraised(blow._replace(score=score))

    def _better(self, best: Blow, other: Blow) -> Blow:
        game, strike = other.there, other.strike
        other = self._rescored(other)
        if not _beats(other.worth, best) or _too_long_a_shot(other, best):
            return best
        barred = next(attack_bars(game, strike), None) or next(feint_bars(game, strike), None)
        return best if barred else other

    def _aimed(self, blow: Blow) -> Blow:
        best, game, aimed = blow, blow.there, blow.strike.location
        if aimed is None or blow.strike.feint:
            return blow
        # A first guess leaves out what may lower the defense there: a guard, or less armor.
        score = blow.score - (3 if self.foe.has(GUARD) else 1)
        for location in marks(game, self.mind.me, self.foe):
            strike = replace(blow.strike, location=location)
            attack = blow.attack + location.penalty - aimed.penalty
            if _beats(scoring(attack, score) * harm(game, strike) * _in_all(blow.blows), best):
                best = self._better(best, blow._replace(strike=strike))
        return best

    def _with_options(self, blow: Blow) -> Blow:
        """Adds whichever of the offered options helps most, until none does."""
        best = blow
        for option in () if blow.strike.feint else attack_options(blow.there, blow.strike):
            if option.reason or option.id in blow.strike.options:
                continue
            if option.cost and not can_spare_effort(self.mind.me):
                continue
            for level in range(1, min(len(option.levels), _MOST_LEVELS) + 1) or (1,):
                strike = replace(blow.strike, options={**blow.strike.options, option.id: level})
                blows = blow.blows + self._added(blow, strike) - self._added(blow, blow.strike)
                effort = blow.effort + bool(option.cost)
                best = self._better(best, blow._replace(strike=strike, blows=blows, effort=effort))
        return blow if best is blow else self._with_options(best)

    def _added(self, blow: Blow, strike: Strike) -> float:
        """The blows that its options would add. One with another weapon counts for less."""
        if not strike.options.keys() - strike.inherited:
            return 0
        key = strike.weapon.id, *strike.options.items()
        if key not in self._additions:
            trial = blow.there.scratch()
            trial.change_turn(blows=())
            run_with_defaults(ATTACK_DECLARED.run(trial, strike), A_GOOD_ROLL)
            weapons = (each.weapon for each in trial.turn.blows if not each.not_foe)
            self._additions[key] = sum(1 if w in (None, strike.weapon.id) else 0.5 for w in weapons)
        return self._additions[key]

    def _hope(self, blow: Blow, maneuver: Maneuver) -> float:
        """The most hits that a blow could be worth under another maneuver."""
        if maneuver.pace is Pace.FULL or blow.strike.maneuver.skill_cap or blow.strike.feint:
            return _HOPE
        attack = blow.attack + maneuver.to_hit - blow.strike.maneuver.to_hit
        if not blow.strike.mode.melee or blow.strike.location is None:
            return _HOPE
        if maneuver.blows[0].feint and not self.mind.turn.acted:
            turns = 1 if len(maneuver.blows) > 1 else self._feint_turns
            # What hinders the blow, such as a shield or cover, may not hinder a feint.
            skill = max(attack, blow.strike.mode.skill) + _FEINT_EDGE
            return self._after_feint(attack, skill, blow.score) / turns
        blows = _in_all(len(blows_of(self.mind.me, maneuver)))
        return scoring(attack, blow.score) * blows * (_STRONG if maneuver.strong else 1)

    def _after_feint(self, attack: int, skill: int, score: int) -> float:
        return scoring_after_feint(attack, score, skill, self._resistance)

    def _with_maneuver(self, best: Blow, blow: Blow, maneuver: Maneuver) -> Blow:
        strike = blow.strike
        if self._feints(maneuver):
            skill = weapon_skill(blow.there, self.mind.me, strike.weapon, strike.mode).value
            if skill < self._resistance - _OUTCLASSED:
                return best
        hope = self._hope(blow, maneuver) * harm(blow.there, strike)
        # The risk is the dearer to work out, and is never below 0.
        if not (_beats(hope, best) and _beats(hope - self._risk(maneuver), best)):
            return best
        in_place = blow.there.turn.path == self.mind.turn.path
        if strike.location and not maneuver.wild and (in_place or maneuver.pace is Pace.STEP):
            if not in_place and strike.maneuver.pace is not Pace.STEP:
                return best
            strike = replace(strike, maneuver=maneuver, feint=maneuver.blows[0].feint)
            return self._better(best, blow._replace(strike=strike, blows=self._count(strike)))
        other = self._open(maneuver, strike.weapon, strike.mode)
        return other if other and _beats(other.worth, best) else best

    def polished(self, blow: Blow) -> Blow:
        """With the maneuver, location and options that get the most from it."""
        best = blow
        for maneuver in self.mind.attacks:
            if maneuver is not blow.strike.maneuver:
                best = self._with_maneuver(best, blow, maneuver)
        bare, best = best, self._with_options(best)
        aims = [self._aimed(bare)]
        if best is not bare and (mark := self._aimed(best).strike.location) != bare.strike.location:
            # Some parts are worth aiming at only with an option, but not always the same one.
            aims.append(self._rescored(bare._replace(strike=replace(bare.strike, location=mark))))
        for aimed in {aim.strike.location: aim for aim in aims if aim is not bare}.values():
            if _beats((other := self._with_options(aimed)).worth, best):
                best = other
        return best


def _in_all(blows: float) -> float:
    """Later blows count for less, since the first may have done the work."""
    return 1 + 0.75 * (blows - 1)


def _beats(worth: float, best: Blow) -> bool:
    return worth > max(best.worth, best.worth * _CLEARLY)


def _too_long_a_shot(blow: Blow, best: Blow) -> bool:
    """Round after round of misses is no fight, unless armor leaves nothing else to try."""
    wild = blow.attack < min(_FAIR_SKILL, best.attack)
    if not wild or landing(blow.attack, blow.score) >= _FAIR_CHANCE:
        return False
    return harm(best.there, best.strike) > _SCRATCH


def assault_on(mind: Mind, foe: Figure, danger: Danger) -> Assault | None:
    try:
        return Assault(mind, foe, danger)
    except Refused:
        return None
