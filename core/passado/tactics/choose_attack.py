"""Choosing an attack: on whom, from where, with what, at which part, and how."""

from collections.abc import Hashable, Set
from functools import cached_property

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
from passado.model.base import Copyable
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon
from passado.options.concentrated_defense import GUARD
from passado.records import record
from passado.tactics.attack_value import (
    aim_locations,
    best_defense,
    chance_to_land,
    defense_score,
    expected_harm,
    expected_hits,
    expected_hits_after_feint,
)
from passado.tactics.context import A_GOOD_ROLL, Context
from passado.tactics.danger import RiskEstimate
from passado.tactics.harm import MOST_HARM, harm
from passado.tactics.temperament import can_afford, can_spare_effort

EFFORT = 0.05
"""What 1 FP is worth."""
_ROUTINE_EFFORT = 0.02
"""What 1 FP is worth when it is the price of an attack."""
_SCARCE = 0.05
_CLEARLY = 1.1
"""The factor by which a more elaborate attack must beat the plain one."""
_FAIR_SKILL = 10
_FAIR_CHANCE = 0.2
_SCRATCH = 0.05
_MOST_HITS = 1.7
"""The most hits that any maneuver is likely to be worth."""
_TURNS_TO_FEINT = 2
_BESIDE = 2
_OUTCLASSED = 2
"""Nobody feints at a foe who is better by more than this."""
_FEINT_EDGE = 1
"""The most that a feint's skill is assumed to exceed the attack's own."""
_STRONG = 2.5
"""The most that a strong blow is likely to multiply the harm by."""
_MOST_LEVELS = 4
_BLAST = 5
"""The yards from an explosive's target within which no friend may be."""

Arms = tuple[Weapon, Mode]


@record
class AttackCandidate(Copyable):
    """An attack that the rules allow, with its estimated worth."""

    strike: Strike
    there: Game
    """A scratch game with the attacker in position."""
    defense: Defense | None
    score: int
    """The score of that defense."""
    moves: bool
    blows: float = 1
    """How many attacks like it the turn would hold."""
    effort: int = 0
    attack: int = 0
    worth: float = 0


class AttackSearch:
    """A search among the acting figure's attacks on one foe, from where it stands."""

    def __init__(self, context: Context, foe: Figure, danger: RiskEstimate) -> None:
        self.context, self.foe, self.danger = context, foe, danger
        self._planner = AttackPlanner(context.game, Attack(foe=foe.id))
        self._defenses: dict[Hashable, tuple[Defense | None, int]] = {}
        self._additions: dict[Hashable, float] = {}

    def arms(self, *, melee: bool) -> list[Arms]:
        game, me = self.context.game, self.context.me
        return [
            (weapon, mode)
            for weapon, mode in self._planner.arms
            if mode.melee == melee and mode.playable and not unusable(game, me, weapon, mode)
            if mode in weapon.modes and can_afford(me, mode)
        ]

    def _outdone(self, arms: Arms, others: list[Arms]) -> bool:
        """Returns whether a crushing mode is worse than another of the same weapon, and better in
        no way.
        """
        weapon, mode = arms
        if len(weapon.modes) < 2 or not mode.damage or mode.damage.type != "cr":
            return False
        game, me = self.context.game, self.context.me
        blunt = Strike(
            attacker=me.id,
            defender=self.foe.id,
            weapon=weapon,
            mode=mode,
            maneuver=ATTACK,
            location=None,
        )
        return any(
            harm(game, blunt.but(mode=other)) > harm(game, blunt)
            for same, other in others
            if same is weapon and other is not mode and other.skill >= mode.skill
            if {*other.reach} >= {*mode.reach}
            and not self.context.edition.ready_turns(me, same, other)
        )

    def plain(self, arms: list[Arms]) -> list[AttackCandidate]:
        """Returns an attack with each weapon mode, using the safest maneuver that reaches."""
        open_ones = self.context.attacks
        honest = [m for m in open_ones if not self._feints(m)] or open_ones
        paces = {m.pace: m for m in reversed(honest)}
        ways = [m for m in honest if m is paces[m.pace]]
        worthy = [pair for pair in arms if not self._outdone(pair, arms)]
        tries = ((self._open(m, *pair) for m in ways) for pair in worthy)
        return [blow for each in tries if (blow := next(filter(None, each), None))]

    def _feints(self, maneuver: Maneuver) -> bool:
        turn = self.context.turn
        return any(blow.feint for blow in (turn.blows if turn.acted else maneuver.blows))

    def _count(self, strike: Strike) -> int:
        context = self.context
        slow = (
            context.edition.ready_turns(context.me, strike.weapon, strike.mode) and not strike.feint
        )
        once = strike.mode.limits or strike.mode.malediction
        return (
            1 if context.turn.acted or slow or once else len(blows_of(context.me, strike.maneuver))
        )

    def _open(self, maneuver: Maneuver, weapon: Weapon, mode: Mode) -> AttackCandidate | None:
        if mode.explodes and self._endangers_friends():
            return None
        if not mode.spread or mode.emanates:
            return self._planned(self._planner, maneuver, weapon, mode)
        # A hex beside the foe may catch another with it, or miss a friend.
        hexes = (self.foe.hex, *self.foe.hex.neighbors())
        planners = (self._planner.instead(Attack(foe=self.foe.id, at=at)) for at in hexes)
        aims = (self._planned(planner, maneuver, weapon, mode) for planner in planners)
        return max(filter(None, aims), key=lambda blow: blow.worth, default=None)

    def _planned(
        self, planner: AttackPlanner, maneuver: Maneuver, weapon: Weapon, mode: Mode
    ) -> AttackCandidate | None:
        attack_plan = planner.plan_for(maneuver, weapon, mode, plain=True)
        if attack_plan.refusal:
            return None
        there, strike = self._planner.after(attack_plan.strides), attack_plan.strike
        moves = any(stride.hex != self.context.me.hex for stride in attack_plan.strides)
        key = weapon.id, mode.melee, mode.swung, mode.spread, attack_plan.strides
        if key not in self._defenses:
            self._defenses[key] = best_defense(there, strike)
        defense, score = self._defenses[key]
        return self._appraised(
            AttackCandidate(strike, there, defense, score, moves, self._count(strike))
        )

    def _endangers_friends(self) -> bool:
        side = (self.context.me, *self.context.friends)
        return any(friend.hex.distance(self.foe.hex) <= _BLAST for friend in side)

    def _risk(self, maneuver: Maneuver) -> float:
        return 0 if self.context.turn.maneuver else self.danger.cost(maneuver)

    def _appraised(self, blow: AttackCandidate) -> AttackCandidate:
        strike, game = blow.strike, blow.there
        attack = attack_target(game, strike).value
        if strike.feint:
            lands = self._after_feint(attack, feint_target(game, strike).value, blow.score)
            worth = lands * harm(game, strike) / (1 if blow.blows > 1 else self._feint_turns)
        else:
            worth = expected_harm(game, strike, attack, blow.score) * _worth_of_several(blow.blows)
            worth -= self.danger.fall_cost(strike, attack)
        worth -= self._risk(strike.maneuver) + EFFORT * blow.effort
        if limits := strike.mode.limits:
            # It is kept for a better moment, unless it would do much now.
            worth -= _ROUTINE_EFFORT * limits.fp + (
                _SCARCE if limits.uses or limits.recharge else 0
            )
        return blow.but(attack=attack, worth=worth)

    @cached_property
    def _feint_turns(self) -> int:
        """Returns the turns that a feint is reckoned to cost, more if friends may drop the foe
        first.
        """
        beside = (f for f in self.context.friends if f.hex.distance(self.foe.hex) <= _BESIDE)
        return _TURNS_TO_FEINT + 2 * len(list(beside))

    @cached_property
    def _resistance(self) -> int:
        return resistance(self.context.game, self.foe).value

    def _rescored(self, blow: AttackCandidate) -> AttackCandidate:
        score = defense_score(blow.there, blow.strike, blow.defense)
        return self._appraised(blow.but(score=score))

    def _better(self, best: AttackCandidate, other: AttackCandidate) -> AttackCandidate:
        game, strike = other.there, other.strike
        other = self._rescored(other)
        if not _beats(other.worth, best) or _too_unlikely(other, best):
            return best
        barred = next(attack_bars(game, strike), None) or next(feint_bars(game, strike), None)
        return best if barred else other

    def _aimed(self, blow: AttackCandidate) -> AttackCandidate:
        best, game, aimed = blow, blow.there, blow.strike.location
        if aimed is None or blow.strike.feint or blow.strike.mode.malediction:
            return blow
        # A first guess leaves out what may lower the defense there: a guard, or less armor.
        score = blow.score - (3 if self.foe.has(GUARD) else 1)
        for location in aim_locations(game, self.context.me, self.foe):
            attack = blow.attack + location.penalty - aimed.penalty
            hits = expected_hits(attack, score) * _worth_of_several(blow.blows)
            if _beats(hits * MOST_HARM, best):
                strike = blow.strike.but(location=location)
                if _beats(hits * harm(game, strike), best):
                    best = self._better(best, blow.but(strike=strike))
        return best

    def _with_options(
        self, blow: AttackCandidate, useless: Set[str] = frozenset()
    ) -> AttackCandidate:
        """Returns the attack with options added one at a time, for as long as one helps.

        An option that can only make it worse is not tried again.
        """
        if blow.strike.feint:
            return blow
        best = blow
        for option in attack_options(blow.there, blow.strike):
            if option.reason or option.id in blow.strike.options or option.id in useless:
                continue
            if option.cost and not can_spare_effort(self.context.me):
                continue
            for level in range(1, min(len(option.levels), _MOST_LEVELS) + 1) or (1,):
                strike = blow.strike.but(options={**blow.strike.options, option.id: level})
                blows = blow.blows + self._added(blow, strike) - self._added(blow, blow.strike)
                effort = blow.effort + 1 if option.cost else blow.effort
                other = blow.but(strike=strike, blows=blows, effort=effort)
                if _beats(hope := self._at_most(other, blow), best):
                    best = self._better(best, other)
                elif hope < blow.worth:
                    if level == 1 and not option.cost:
                        useless = {*useless, option.id}
                    break
        return blow if best is blow else self._with_options(best, useless)

    def _at_most(self, blow: AttackCandidate, without: AttackCandidate) -> float:
        """Returns the most that an attack with one more option is worth, before its defense is
        worked out. No option takes more from the defense than half of what it costs to hit.
        """
        before, now = (attack_target(blow.there, each.strike).uncapped for each in (without, blow))
        return self._appraised(blow.but(score=blow.score - max(0, before - now) // 2)).worth

    def _added(self, blow: AttackCandidate, strike: Strike) -> float:
        """Returns the attacks that a strike's options would add.

        One with another weapon counts as half.
        """
        if not strike.options.keys() - strike.inherited:
            return 0
        key = strike.weapon.id, *strike.options.items()
        if key not in self._additions:
            trial = blow.there.scratch()
            if trial.turn.blows:
                trial.change_turn(blows=())
            run_with_defaults(ATTACK_DECLARED.run(trial, strike), A_GOOD_ROLL)
            weapons = (each.weapon for each in trial.turn.blows if not each.not_foe)
            self._additions[key] = sum(1 if w in (None, strike.weapon.id) else 0.5 for w in weapons)
        return self._additions[key]

    def _upper_bound(self, blow: AttackCandidate, maneuver: Maneuver) -> float:
        """Returns an upper estimate of the hits that an attack could be worth under another
        maneuver.
        """
        if maneuver.pace is Pace.FULL or blow.strike.maneuver.skill_cap or blow.strike.feint:
            return _MOST_HITS
        attack = blow.attack + maneuver.to_hit - blow.strike.maneuver.to_hit
        if not blow.strike.mode.melee or blow.strike.location is None:
            return _MOST_HITS
        if maneuver.blows[0].feint and not self.context.turn.acted:
            turns = 1 if len(maneuver.blows) > 1 else self._feint_turns
            # What hinders the blow, such as a shield or cover, may not hinder a feint.
            skill = max(attack, blow.strike.mode.skill) + _FEINT_EDGE
            return self._after_feint(attack, skill, blow.score) / turns
        blows = _worth_of_several(len(blows_of(self.context.me, maneuver)))
        return expected_hits(attack, blow.score) * blows * (_STRONG if maneuver.strong else 1)

    def _after_feint(self, attack: int, skill: int, score: int) -> float:
        return expected_hits_after_feint(attack, score, skill, self._resistance)

    def _with_maneuver(
        self, best: AttackCandidate, blow: AttackCandidate, maneuver: Maneuver
    ) -> AttackCandidate:
        strike = blow.strike
        if self._feints(maneuver):
            skill = weapon_skill(blow.there, self.context.me, strike.weapon, strike.mode).value
            if skill < self._resistance - _OUTCLASSED:
                return best
        hope = self._upper_bound(blow, maneuver) * harm(blow.there, strike)
        # The risk is slower to work out and is never below 0, so it is tested second.
        risks = () if self.context.turn.maneuver else self.danger.rising_costs(maneuver)
        if not (_beats(hope, best) and all(_beats(hope - risk, best) for risk in risks)):
            return best
        in_place = blow.there.turn.path == self.context.turn.path
        if strike.location and not maneuver.wild and (in_place or maneuver.pace is Pace.STEP):
            if not in_place and strike.maneuver.pace is not Pace.STEP:
                return best
            strike = strike.but(maneuver=maneuver, feint=maneuver.blows[0].feint)
            return self._better(best, blow.but(strike=strike, blows=self._count(strike)))
        other = self._open(maneuver, strike.weapon, strike.mode)
        return other if other and _beats(other.worth, best) else best

    def improved(self, blow: AttackCandidate) -> AttackCandidate:
        """Returns the attack with the maneuver, location and options that get the most from it."""
        best = blow
        for maneuver in self.context.attacks:
            if maneuver is not blow.strike.maneuver:
                best = self._with_maneuver(best, blow, maneuver)
        bare, best = best, self._with_options(best)
        aims = [self._aimed(bare)]
        if best is not bare and (mark := self._aimed(best).strike.location) != bare.strike.location:
            # Some parts are worth aiming at only with an option, but not always the same one.
            aims.append(self._rescored(bare.but(strike=bare.strike.but(location=mark))))
        for aimed in {aim.strike.location: aim for aim in aims if aim is not bare}.values():
            if _beats((other := self._with_options(aimed)).worth, best):
                best = other
        return best


def _worth_of_several(blows: float) -> float:
    """Returns the worth of several attacks.

    Later ones count for less, since the first may be enough.
    """
    return 1 + 0.75 * (blows - 1)


def _beats(worth: float, best: AttackCandidate) -> bool:
    return worth > max(best.worth, best.worth * _CLEARLY)


def _too_unlikely(blow: AttackCandidate, best: AttackCandidate) -> bool:
    """Returns whether an attack is too unlikely to land, unless armor leaves nothing else."""
    wild = blow.attack < min(_FAIR_SKILL, best.attack)
    if not wild or chance_to_land(blow.attack, blow.score) >= _FAIR_CHANCE:
        return False
    return harm(best.there, best.strike) > _SCRATCH


def attack_search_for(context: Context, foe: Figure, danger: RiskEstimate) -> AttackSearch | None:
    try:
        return AttackSearch(context, foe, danger)
    except Refused:
        return None
