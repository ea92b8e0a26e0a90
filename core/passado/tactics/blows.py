"""Choosing an attack: on whom, from where, with what, at which part, and how."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from passado.combat.aiming import attack_bars, attack_options, attack_target
from passado.combat.attack import RANDOM, Attack, Openings
from passado.combat.blows import Defense, Location, Strike
from passado.combat.feint import feint_target, resistance
from passado.combat.hands import unusable
from passado.combat.hooks import ATTACK_DECLARED
from passado.combat.maneuver import ATTACK, Maneuver, Pace
from passado.combat.reach import arc
from passado.engine.game import Game
from passado.engine.runner import play_out
from passado.errors import Refused
from passado.geometry import Arc
from passado.model.figure import Figure
from passado.model.sheet import Mode, Part, Weapon
from passado.tactics.appraisal import (
    best_defense,
    defense_score,
    expectation,
    feint_results,
    harm,
    landing,
)
from passado.tactics.danger import Danger
from passado.tactics.mind import Mind, Plan
from passado.tactics.temper import can_spare_effort

EFFORT = 0.05
"""What 1 FP is worth."""
_MARKS = (Part.VITALS, Part.SKULL, Part.NECK, Part.ARM, Part.LEG)
_CLEARLY = 1.1
"""Anything fancy must be better than the plain thing by this much."""
_MOST_LEVELS = 4
_BLAST = 5
"""Yards from an explosive's mark within which no friend may be."""

Arms = tuple[Weapon, Mode]


@dataclass(frozen=True)
class Blow:
    """An attack that the rules allow."""

    strike: Strike
    there: Game
    """With the attacker in position."""
    defense: Defense | None
    moves: bool
    worth: float = 0
    blows: float = 1
    """How many like it the turn would hold."""
    effort: int = 0


class Assault:
    """The acting figure's attacks on one foe, from where it stands."""

    def __init__(self, mind: Mind, foe: Figure, danger: Danger) -> None:
        self.mind, self.foe, self.danger = mind, foe, danger
        self._openings = Openings(mind.game, Attack(foe=foe.id))
        turn = mind.turn
        # A running blow is thought of only at the end of a move, which picks a better hex.
        running = bool(turn.path or turn.maneuver or turn.only)
        self._maneuvers = [
            m
            for m in self._openings.maneuvers
            if (running or m.pace is not Pace.FULL) and mind.open_to(m)
        ]

    def arms(self, *, melee: bool) -> list[Arms]:
        game, me = self.mind.game, self.mind.me
        return [
            (weapon, mode)
            for weapon, mode in self._openings.arms
            if mode.melee == melee and mode.damage and not unusable(game, me, weapon, mode)
        ]

    def plain(self, arms: list[Arms]) -> list[Blow]:
        """For each of the arms, a blow with the safest maneuver that reaches."""
        safest = sorted(self._maneuvers, key=lambda m: (not m.keeps_defenses, m.id != ATTACK.id))
        paces = {m.pace: m for m in reversed(safest) if not self._feints(m)} or {
            m.pace: m for m in safest
        }
        ways = [m for m in safest if m in paces.values()]
        tries = ((self._open(m, *pair) for m in ways) for pair in arms)
        return [blow for each in tries if (blow := next(filter(None, each), None))]

    def _feints(self, maneuver: Maneuver) -> bool:
        turn = self.mind.turn
        return any(blow.feint for blow in (turn.blows if turn.acted else maneuver.blows))

    def _open(self, maneuver: Maneuver, weapon: Weapon, mode: Mode) -> Blow | None:
        if mode.explodes and self._endangers_friends():
            return None
        opening = self._openings.opening(maneuver, weapon, mode, plain=True)
        if opening.refusal:
            return None
        there, strike = self._openings.after(opening.strides), opening.strike
        moves = any(stride.hex != self.mind.me.hex for stride in opening.strides)
        slow = self.mind.edition.ready_turns(self.mind.me, weapon, mode) and not strike.feint
        blows = 1 if self.mind.turn.acted or slow else len(maneuver.blows)
        return self._appraised(Blow(strike, there, best_defense(there, strike), moves, blows=blows))

    def _endangers_friends(self) -> bool:
        side = (self.mind.me, *self.mind.friends)
        return any(friend.hex.distance(self.foe.hex) <= _BLAST for friend in side)

    def _appraised(self, blow: Blow) -> Blow:
        strike = blow.strike
        if strike.feint:
            worth = self._after_feint(blow) / (1 if blow.blows > 1 else 2)
        else:
            worth = expectation(blow.there, strike, blow.defense) * blow.blows
        chosen = self.mind.turn.maneuver is not None
        risk = 0 if chosen else self.danger.cost(strike.maneuver)
        return replace(blow, worth=worth - risk - EFFORT * blow.effort)

    def _after_feint(self, blow: Blow) -> float:
        """What the attack that follows it is worth."""
        game, strike = blow.there, replace(blow.strike, feint=False)
        skill, resists = feint_target(game, blow.strike).value, resistance(game, self.foe).value
        attack, score = attack_target(game, strike).value, defense_score(game, strike, blow.defense)
        results = feint_results(skill, resists)
        lands = sum(share * landing(attack, score - penalty) for penalty, share in results)
        return lands * harm(game, strike)

    def _better(self, best: Blow, other: Blow) -> Blow:
        other = self._appraised(other)
        if other.worth <= max(best.worth, best.worth * _CLEARLY):
            return best
        return best if next(attack_bars(other.there, other.strike), None) else other

    def _marks(self) -> Iterator[Location]:
        weapon_side = "left" if self.foe.sheet.left_handed else "right"
        for location in self.mind.edition.locations:
            if location.part in _MARKS and location.side in (None, weapon_side):
                yield location

    def _aimed(self, blow: Blow) -> Blow:
        best, strike = blow, blow.strike
        for location in self._marks() if strike.location and not strike.feint else ():
            best = self._better(best, replace(blow, strike=replace(strike, location=location)))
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
                blows = blow.blows + _added(blow, strike) - _added(blow, blow.strike)
                effort = blow.effort + bool(option.cost)
                best = self._better(best, replace(blow, strike=strike, blows=blows, effort=effort))
        return blow if best is blow else self._with_options(best)

    def polished(self, blow: Blow) -> Blow:
        """With the maneuver, location and options that get the most from it."""
        strike = blow.strike
        others = (m for m in self._maneuvers if m is not strike.maneuver)
        for other in filter(None, (self._open(m, strike.weapon, strike.mode) for m in others)):
            if other.worth > max(blow.worth, blow.worth * _CLEARLY):
                blow = other
        return self._with_options(self._aimed(self._with_options(blow)))


def assault_on(mind: Mind, foe: Figure, danger: Danger) -> Assault | None:
    try:
        return Assault(mind, foe, danger)
    except Refused:
        return None


def _added(blow: Blow, strike: Strike) -> float:
    """The blows that its options would add. One with another weapon counts for less."""
    if not strike.options.keys() - strike.inherited:
        return 0
    trial = blow.there.scratch()
    trial.change_turn(blows=())
    play_out(ATTACK_DECLARED.run(trial, strike), 5)
    added = (each for each in trial.turn.blows if not each.not_foe)
    return sum(1 if each.weapon in (None, strike.weapon.id) else 0.5 for each in added)


def plan_of(blow: Blow) -> Plan:
    strike, there = blow.strike, blow.there
    location, maneuver = strike.location, strike.maneuver
    options = {key: level for key, level in strike.options.items() if key not in strike.inherited}
    command = Attack(
        foe=strike.defender,
        maneuver=maneuver.id,
        weapon=strike.weapon.id,
        mode=strike.weapon.modes.index(strike.mode),
        location=location.id if location else RANDOM,
        options=options,
    )
    words = f"{_verb(strike)} {there[strike.defender].name}"
    if location and location.part is not Part.TORSO:
        words += f"’s {location.name}"
    labels = [o.label.lower() for o in attack_options(there, strike) if o.id in options]
    if maneuver.id != ATTACK.id and not (strike.feint and len(maneuver.blows) == 1):
        labels.insert(0, " ".join([maneuver.name, maneuver.variant.lower()]).strip())
    words += f" ({', '.join(labels)})" if labels else ""
    if blow.moves:
        words = f"{'step up' if maneuver.pace is Pace.STEP else 'charge'} and {words}"
    return Plan(
        commands=(command,),
        words=words,
        reason=_reason(blow),
        foe=strike.defender,
        worth=blow.worth,
        strike=strike,
    )


def _verb(strike: Strike) -> str:
    weapon, mode = strike.weapon, strike.mode
    if strike.feint:
        return "feint at"
    if not mode.melee:
        return f"throw the {weapon.name.lower()} at" if mode.missile.thrown else "shoot at"
    if weapon.natural:
        return weapon.id if weapon.id in ("punch", "kick", "bite") else "strike"
    return "bash" if weapon.is_shield else "swing at" if mode.swung else "thrust at"


def _reason(blow: Blow) -> str:
    strike = blow.strike
    if strike.feint:
        return "the defense is too good for a plain blow"
    if blow.defense is None and not strike.at:
        return "no defense is possible"
    if strike.mode.melee and arc(blow.there.state, strike) is not Arc.FRONT:
        return "from the side"
    if not strike.maneuver.keeps_defenses:
        return "worth the risk"
    return "the best blow in reach" if strike.mode.melee else "the best shot"
