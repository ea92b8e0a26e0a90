"""What a maneuver risks, and defending all-out."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice, product

from passado.combat.attacks.defense_modifiers import defense_roll_target, resting_defenses
from passado.combat.base.attack_types import Strike
from passado.combat.base.maneuver import ALL_OUT_DEFENSE, ATTACK, DefenseKind, Maneuver, maneuvers
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.body.held_items import missiles, ready_modes
from passado.combat.planning.choose_maneuver import incapacity
from passado.conditions.shock import shock
from passado.model.figure import Figure
from passado.model.sheet import Part
from passado.options.sweeping_counter_parry import SWEEP, sweep_target
from passado.tactics.attack_value import aim_locations, chance
from passado.tactics.context import Context, TurnPlan, maneuver_command
from passado.tactics.harm import MOST_HARM, harm

_RETREAT = 2
_MOST_THREATS = 6
_FARTHER_OFF = 0.6
"""The weight of a foe who would have to charge or shoot."""
_UNFORESEEN = 0.1
"""The risk of giving up defenses even when no foe is a threat."""
_FALLEN = 0.6
"""The attacks that would get through while a fallen figure gets up."""
_ARMORED = 0.15
"""The harm from a plain attack below which a foe is expected to aim at gaps in the armor."""
_CHARGE = 7
_SWEEP_AGAINST = 3
_SWEEP_SHORTFALL = 2


class RiskEstimate:
    """The harm that the acting figure can expect before its next turn."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._costs: dict[Hashable, float] = {}
        self._threats: dict[str, float] = {}

    def _threat(self, foe: Figure) -> float:
        """Returns the expected harm of a foe's best attack, if that met no defense."""
        if foe.id not in self._threats:
            self._threats[foe.id] = self._best_attack_of(foe)
        return self._threats[foe.id]

    def _best_attack_of(self, foe: Figure) -> float:
        game, me = self.context.game, self.context.me
        arms = ready_modes(game, foe)
        strikes = [
            Strike(
                attacker=foe.id, defender=me.id, weapon=w, mode=m, maneuver=ATTACK, location=None
            )
            for w, m in [pair for pair in arms if not pair[0].natural] or arms
        ]

        penalty = -4 if foe.posture.sprawled else 0
        best = max((chance(s.mode.skill + penalty) * harm(game, s) for s in strikes), default=0)
        gaps = aim_locations(game, foe, me) if best < _ARMORED else ()
        for strike, gap in product(strikes, gaps):
            hits = chance(strike.mode.skill + penalty + gap.penalty)
            if hits * MOST_HARM > best:
                best = max(best, hits * harm(game, strike.but(location=gap)))
        return best * (0.1 if incapacity(foe) else 1)

    def _threats_so_far(self) -> Iterator[float]:
        """Yields the running total of the threats to it, from 0, adding the nearest first."""
        context = self.context
        near, total = {foe.id for foe in context.threats}, 0.0
        yield total
        able = (f for f in context.foes if context.yards_to(f) <= _CHARGE or missiles(f))
        for foe in islice(able, _MOST_THREATS):
            total += self._threat(foe) * (1 if foe.id in near else _FARTHER_OFF)
            yield total

    @cached_property
    def _total_threat(self) -> float:
        return max(self._threats_so_far())

    @cached_property
    def _defenses(self) -> dict[str, int]:
        game, me = self.context.game, self.context.me
        resting = resting_defenses(game, me)
        # A parry is no use against missiles.
        beyond = all(self.context.yards_to(foe) > _CHARGE for foe in self.context.foes[:1])
        far = beyond and self.context.shooters
        return {
            kind: defense_roll_target(game, me, target).value
            for kind, target in resting.items()
            if not (far and kind == DefenseKind.PARRY)
        }

    def _open(self, maneuver: Maneuver) -> float:
        """Returns the chance that a hit gets past its defenses."""
        bonus = _RETREAT // max(1, len(self.context.threats)) if maneuver.retreats else 0
        fails = sorted(
            1 - chance(score + bonus + (2 if kind in maneuver.increased else 0))
            for kind, score in self._defenses.items()
            if kind in maneuver.defenses
        )
        first, second, *_ = (*fails, 1.0, 1.0)
        return first * second if maneuver.second_defense else first

    def cost(self, maneuver: Maneuver) -> float:
        """Returns the harm that a maneuver risks beyond ordinary defenses.

        All-Out Defense's is negative.
        """
        if maneuver.keeps_defenses and maneuver.family != ALL_OUT_DEFENSE:
            return 0
        key = maneuver.defenses, maneuver.retreats, maneuver.increased, maneuver.second_defense
        if key not in self._costs:
            self._costs[key] = self._cost(self._opened(maneuver), self._total_threat)
        return self._costs[key]

    def rising_costs(self, maneuver: Maneuver) -> Iterator[float]:
        """Yields an attack maneuver's cost as each foe is counted, for one who may stop early."""
        if not maneuver.keeps_defenses:
            opened = self._opened(maneuver)
            yield from (self._cost(opened, threat) for threat in self._threats_so_far())

    def unguarded(self, foe: Figure) -> float:
        """Returns the cost of having no defense against one foe."""
        return self.context.weights.caution * self._threat(foe) * (1 - self._usually_open)

    def fall_cost(self, strike: Strike, attack: int) -> float:
        """Returns the cost of the fall that a missed kick risks."""
        me = self.context.me
        if strike.weapon.natural is not Part.FOOT or me.posture.lying:
            return 0
        falls = (1 - chance(attack)) * (
            1
            - chance(
                roll_target(self.context.game, me, "DX", Purpose.REACTION, Purpose.BALANCE).value
            )
        )
        return falls * _FALLEN * self._total_threat

    def _opened(self, maneuver: Maneuver) -> float:
        return self._open(maneuver) - self._usually_open

    @cached_property
    def _usually_open(self) -> float:
        return self._open(ATTACK)

    def _cost(self, opened: float, threat: float) -> float:
        context = self.context
        # One of a few against many is worth more than one of the many.
        odds = max(1, len(context.foes) / (1 + len(context.friends)))
        menace = (threat + _UNFORESEEN) * odds if opened > 0 else threat
        return context.weights.caution * menace * opened

    @cached_property
    def _guards(self) -> list[Maneuver]:
        """Returns the All-Out Defenses that are still open, best first."""
        context = self.context
        every = () if context.turn.maneuver else maneuvers(context.game)
        guards = (m for m in every if m.family == ALL_OUT_DEFENSE and context.open_to(m))
        return sorted(guards, key=lambda guard: (self._open(guard), not guard.second_defense))

    def guard(self) -> TurnPlan | None:
        """Returns the best All-Out Defense that is still open, without working out its worth."""
        if not self._guards:
            return None
        best = self._guards[0]
        chosen, words = best.id, f"defend all-out ({best.variant})"
        if best.id == SWEEP or self._sweeps:
            chosen, words = SWEEP, "sweep their blades aside"
        return TurnPlan(
            commands=(maneuver_command(chosen),), words=words, reason="nothing to strike"
        )

    def worth_of_guard(self) -> float:
        """Returns the harm that `guard` would spare it."""
        if not self._guards:
            return 0
        swept = self._total_threat / len(self.context.threats) if self._sweeps else 0
        return swept - self.cost(self._guards[0])

    @cached_property
    def _sweeps(self) -> bool:
        """Returns whether it can sweep, and is nearly a match for every blade, as it must be with
        no other defense.
        """
        if all(guard.id != SWEEP for guard in self._guards):
            return False
        game = self.context.game
        arms = (ready_modes(game, foe) for foe in self.context.threats)
        blades = ([m.skill for w, m in modes if not (w.natural or w.is_shield)] for modes in arms)
        skills = [max(each) for each in blades if each]
        target = sweep_target(game, self.context.me) if len(skills) >= _SWEEP_AGAINST else None
        return target is not None and target.value >= max(skills) - _SWEEP_SHORTFALL

    def holding_out(self) -> TurnPlan | None:
        """Returns a plan to defend instead of attacking, only if waiting will help, or None."""
        context = self.context
        beside = [friend for friend in context.friends if context.yards_to(friend) <= 3]
        outnumbered = len(context.threats) > 1 + len(beside)
        reeling = bool(context.threats) and shock(context.me) <= -3
        plan = self.guard() if outnumbered or reeling else None
        if plan is None or not (
            reeling or context.friends or plan.commands == (maneuver_command(SWEEP),)
        ):
            return None
        reason = "outnumbered" if outnumbered else "until the shock passes"
        return replace(plan, reason=reason, worth=self.worth_of_guard())
