"""What a maneuver risks, and defending all-out."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property

from passado.combat.attacks.defense_modifiers import defense_roll_target, resting_defenses
from passado.combat.base.attack_types import Strike
from passado.combat.base.maneuver import ALL_OUT_DEFENSE, ATTACK, DefenseKind, Maneuver, maneuvers
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.body.held_items import ready_modes
from passado.combat.planning.choose_maneuver import incapacity
from passado.conditions.shock import shock
from passado.model.figure import Figure
from passado.model.sheet import Part
from passado.options.sweeping_counter_parry import SWEEP, prospect
from passado.tactics.attack_value import chance, harm, marks
from passado.tactics.context import Mind, Plan, taking

_RETREAT = 2
_MOST_THREATS = 6
_FARTHER_OFF = 0.6
"""The weight of a foe who would have to charge or shoot."""
_UNFORESEEN = 0.1
"""What an open guard risks even with no foe to be feared."""
_FALLEN = 0.6
"""The blows that would get through while it picked itself up."""
_ARMORED = 0.15
"""With less to fear than this from a plain blow, it must fear one at a gap."""
_CHARGE = 7
_SWEEP_AGAINST = 3
_SWEEP_SHORTFALL = 2


class Danger:
    """The harm that the acting figure can expect before its next turn."""

    def __init__(self, mind: Mind) -> None:
        self.mind = mind
        self._costs: dict[Hashable, float] = {}

    def _menace(self, foe: Figure) -> float:
        """Of its best blow, if that met no defense."""
        game, me = self.mind.game, self.mind.me
        arms = ready_modes(game, foe)
        strikes = [
            Strike(
                attacker=foe.id, defender=me.id, weapon=w, mode=m, maneuver=ATTACK, location=None
            )
            for w, m in [pair for pair in arms if not pair[0].natural] or arms
        ]

        def worth(strike: Strike) -> float:
            aim = strike.location.penalty if strike.location else 0
            return chance(strike.mode.skill + aim - 4 * foe.posture.sprawled) * harm(game, strike)

        best = max(map(worth, strikes), default=0)
        if best < _ARMORED:
            gaps = marks(game, foe, me)
            aimed = (replace(strike, location=gap) for strike in strikes for gap in gaps)
            best = max([best, *map(worth, aimed)])
        return best * (0.1 if incapacity(foe) else 1)

    @cached_property
    def _menaces(self) -> float:
        mind = self.mind
        near = {foe.id for foe in mind.threats}
        able = (f for f in mind.foes if mind.yards_to(f) <= _CHARGE or f in mind.shooters)
        return sum(
            self._menace(foe) * (1 if foe.id in near else _FARTHER_OFF)
            for foe in list(able)[:_MOST_THREATS]
        )

    @cached_property
    def _defenses(self) -> dict[str, int]:
        game, me = self.mind.game, self.mind.me
        resting = resting_defenses(game, me)
        # A parry is no use against missiles.
        far = self.mind.shooters and self.mind.yards_to(self.mind.foes[0]) > _CHARGE
        return {
            kind: defense_roll_target(game, me, target).value
            for kind, target in resting.items()
            if not (far and kind == DefenseKind.PARRY)
        }

    def _open(self, maneuver: Maneuver) -> float:
        """The chance that a hit gets past its defenses."""
        bonus = _RETREAT * maneuver.retreats // max(1, len(self.mind.threats))
        fails = sorted(
            1 - chance(score + bonus + 2 * (kind in maneuver.increased))
            for kind, score in self._defenses.items()
            if kind in maneuver.defenses
        )
        first, second, *_ = (*fails, 1.0, 1.0)
        return first * second if maneuver.second_defense else first

    def cost(self, maneuver: Maneuver) -> float:
        """Against keeping its ordinary defenses. It is negative for an All-Out Defense."""
        if maneuver.keeps_defenses and maneuver.family != ALL_OUT_DEFENSE:
            return 0
        key = maneuver.defenses, maneuver.retreats, maneuver.increased, maneuver.second_defense
        if key not in self._costs:
            self._costs[key] = self._cost(maneuver)
        return self._costs[key]

    def unguarded(self, foe: Figure) -> float:
        """The cost of having no defense against one foe."""
        return self.mind.temper.caution * self._menace(foe) * (1 - self._open(ATTACK))

    def toppling(self, strike: Strike, attack: int) -> float:
        """The cost of the fall that a missed kick risks."""
        me = self.mind.me
        if strike.weapon.natural is not Part.FOOT or me.posture.lying:
            return 0
        falls = (1 - chance(attack)) * (
            1 - chance(roll_target(self.mind.game, me, "DX", Purpose.REACTION).value)
        )
        return falls * _FALLEN * self._menaces

    def _cost(self, maneuver: Maneuver) -> float:
        mind = self.mind
        # One of a few against many is worth more than one of the many.
        odds = max(1, len(mind.foes) / (1 + len(mind.friends)))
        opened = self._open(maneuver) - self._open(ATTACK)
        menace = (self._menaces + _UNFORESEEN) * odds if opened > 0 else self._menaces
        return mind.temper.caution * menace * opened

    def guard(self) -> Plan | None:
        """The best All-Out Defense that is still open."""
        mind = self.mind
        guards = [
            m for m in maneuvers(mind.game) if m.family == ALL_OUT_DEFENSE and mind.open_to(m)
        ]
        if not guards or mind.turn.maneuver:
            return None
        best = min(guards, key=lambda guard: (self._open(guard), not guard.second_defense))
        worth = -self.cost(best)
        sweep = next((m for m in guards if m.id == SWEEP), None)
        if sweep and self._can_sweep_them():
            best, worth = sweep, worth + self._menaces / len(mind.threats)
        words = "sweep their blades aside" if best is sweep else f"defend all-out ({best.variant})"
        return Plan(
            commands=(taking(best.id),), words=words, reason="nothing to strike", worth=worth
        )

    def _can_sweep_them(self) -> bool:
        """A sweep is its only defense, so it must be near a match for each of the blades."""
        game = self.mind.game
        arms = (ready_modes(game, foe) for foe in self.mind.threats)
        blades = ([m.skill for w, m in modes if not (w.natural or w.is_shield)] for modes in arms)
        skills = [max(each) for each in blades if each]
        target = prospect(game, self.mind.me) if len(skills) >= _SWEEP_AGAINST else None
        return target is not None and target.value >= max(skills) - _SWEEP_SHORTFALL

    def holding_out(self) -> Plan | None:
        """Defending in place of a blow, when something will come of it. Else nobody would win."""
        mind = self.mind
        beside = [friend for friend in mind.friends if mind.yards_to(friend) <= 3]
        outnumbered = len(mind.threats) > 1 + len(beside)
        reeling = bool(mind.threats) and shock(mind.me) <= -3
        plan = self.guard() if outnumbered or reeling else None
        if plan is None or not (reeling or mind.friends or plan.commands == (taking(SWEEP),)):
            return None
        return replace(plan, reason="outnumbered" if outnumbered else "until the shock passes")
