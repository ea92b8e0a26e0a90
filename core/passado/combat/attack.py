"""The `Attack` command, which fills in what is left open and moves the figure into reach."""

from copy import copy
from dataclasses import replace
from itertools import groupby

from pydantic import Field

from passado.combat.attacks.attack_modifiers import attack_bars
from passado.combat.attacks.declare import declare, why_spoiled
from passado.combat.attacks.feint import feint, feint_bars
from passado.combat.attacks.ranged_modifiers import is_blind, target_hex, with_visible_location
from passado.combat.attacks.resolve_ranged import finish_attack, roll_attack
from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import Allowance
from passado.combat.base.maneuver import ATTACK, Maneuver, maneuvers
from passado.combat.body.held_items import missiles, reaches, unusable, wielded
from passado.combat.body.holds import pinned_by, touching
from passado.combat.close.contests import roll_technique_contest
from passado.combat.close.techniques import RANDOM as RANDOM
from passado.combat.close.techniques import find_technique, location_and_weapon
from passado.combat.close.wrestling import BREAK_FREE
from passado.combat.maneuvers.approach import Strides, approach
from passado.combat.maneuvers.move import take_strides, walk
from passado.combat.maneuvers.wait import interrupt, waiting_for_attack
from passado.combat.planning.choose_maneuver import acting, barred, commit, exert, turn_lost
from passado.combat.planning.move_allowance import why_too_far
from passado.combat.planning.move_planner import MovePlan, Planner
from passado.combat.planning.pathfinding import turning
from passado.combat.planning.reach import is_wild
from passado.engine.command import Command, on_map
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.geometry import Arc, Hex, arc_of, direction_to
from passado.model.damage_kinds import typed_kinds
from passado.model.sheet import Mode, Part, Weapon
from passado.model.turn import Blow
from passado.records import record
from passado.wording import capitalized

_CLOSE_BY = 3


class Attack(Command):
    """The acting figure attacks, or feints if that is its maneuver.

    A maneuver or weapon left out is the plainest that reaches. A maneuver that gives up
    defenses is never taken unasked.
    """

    kind = "attack"
    foe: str
    maneuver: str | None = None
    weapon: str | None = None
    mode: int | None = Field(default=None, ge=0)
    """The index of the weapon's mode."""
    location: str = "torso"
    """A hit location's id, or "random". For an attack on a weapon, that weapon's id."""
    technique: str | None = None
    """A technique's id, such as "slam", "grapple" or "disarm". None is a plain blow or shot."""
    options: dict[str, int] = {}
    """Attack options by id, each with its level: 1 for a plain switch."""
    modifier: int = 0
    approach: bool = True
    """Whether to move and turn as far as the maneuver allows, to bring the foe in front."""
    at: Hex | None = None
    """The hex that an explosive, a cone or an area is aimed at, if not the foe's own."""
    kinds: tuple[str, ...] = ()
    """Kinds of damage that this one blow has, such as "silver"."""

    def run(self, game: Game) -> Procedure[None]:
        attack_plan = AttackPlanner(game, self, self.maneuver).best()
        if attack_plan.refusal:
            raise Refused(f"{capitalized(attack_plan.refusal)}.")
        if not attack_plan.chosen:
            raise Refused(f"This takes {attack_plan.strike.maneuver.label}: choose it to attack.")
        strike, outcome, margin, planned_in = attack_plan.strike, None, None, game.state
        settled = self.but(maneuver=strike.maneuver.id, weapon=strike.weapon.id)
        with game.requiring(lambda: turn_lost(game, strike.attacker)):
            yield from exert(game, strike.attacker)
            if game.state is not planned_in:
                attack_plan = _replanned(game, attack_plan, settled)
            if not (yield from _close_in(game, attack_plan, settled)):
                return
            strike = attack_plan.strike
            rolled = game.state.rolls.get("attack", 0)
            with game.requiring(lambda: why_spoiled(game, strike, rolled), strike):
                yield from declare(game, strike)
                if strike.feint:
                    yield from feint(game, strike)
                elif strike.technique and strike.technique.contest:
                    margin = yield from roll_technique_contest(game, strike)
                else:
                    outcome = yield from roll_attack(game, strike)
        if margin is not None and strike.technique and strike.technique.settle:
            yield from strike.technique.settle(game, strike, margin) or ()
        if outcome:
            yield from finish_attack(game, outcome)


@record
class AttackPlan:
    """One way of making an attack: the strike, the strides before it, and why it is refused."""

    strike: Strike
    strides: Strides = ()
    refusal: str | None = None
    chosen: bool = True
    """False if its maneuver costs defenses and nobody has asked for it."""


class AttackPlanner:
    """Works out the ways in which the acting figure might carry out an `Attack` command."""

    def __init__(self, game: Game, command: Attack, only: str | None = None) -> None:
        """Prepares to plan. `only` is the id of the one maneuver to be asked about, if known."""
        self.game = game
        self.attacker, self.foe = acting(game), on_map(game, command.foe)
        if self.foe is self.attacker:
            raise Refused("A figure cannot attack itself.")
        if self.foe.id == self.attacker.partner:
            raise Refused("A rider and its mount cannot attack each other.")
        self.maneuvers = [maneuver for maneuver in maneuvers(game) if maneuver.blows]
        self._take(command)
        named = [maneuver for maneuver in self.maneuvers if maneuver.id == only]
        self._planner = Planner(game, named or self.maneuvers)
        self._approaches: dict[tuple[str, tuple[int, ...], bool], Strides | None] = {}
        self._moved: dict[Strides, Game] = {}

    def _take(self, command: Attack) -> None:
        attacker, self.command = self.attacker, command
        self.technique = find_technique(command.technique) if command.technique else None
        if not self.technique and pinned_by(attacker) == self.foe.id:
            self.technique = BREAK_FREE
        if technique := self.technique:
            self.arms = list(technique.arms(attacker, self.foe))
            if not self.arms:
                raise Refused(f"No {technique.name}: {technique.lacking}.")
            return
        arms = [*wielded(attacker), *missiles(attacker)]
        self.arms = sorted(arms, key=lambda pair: pair[0].natural is not None)
        if not self.arms:
            raise Refused(f"{attacker.name} has nothing to strike with.")

    def instead(self, command: Attack) -> "AttackPlanner":
        """Returns a planner for another attack on the same foe, which shares the paths found so
        far.
        """
        other = copy(self)
        other._take(command)
        return other

    def best(self) -> AttackPlan:
        """Returns the plan that the command names, or else the plainest that works."""
        command, turn = self.command, self.game.turn
        wanted = command.maneuver or turn.maneuver or (turn.only and turn.only[0])
        named = [maneuver for maneuver in self.maneuvers if maneuver.id == wanted]
        if command.maneuver and not named:
            raise Refused(f"The rules in force have no attack maneuver {command.maneuver!r}.")
        arms = [
            (weapon, mode)
            for weapon, mode in self.arms
            if command.weapon in (None, weapon.id)
            and (command.mode is None or weapon.modes[command.mode : command.mode + 1] == (mode,))
        ]
        if not arms:
            raise Refused(f"{self.attacker.name} has no such weapon in hand.")
        considered = named or [m for m in self.maneuvers if not m.blows[0].feint]
        if len(named) == len(arms) == 1:
            return self.plan_for(named[0], *arms[0])
        plainest = self._plainest(considered, arms)
        maneuver, weapon = plainest.maneuver, plainest.weapon
        best = self.plan_for(maneuver, weapon, plainest.mode)
        if best.refusal:
            # Another use of the weapon may suit the location or the options: a thrust, say.
            alike = (p for p in arms if p[0] is weapon and p[1].melee == plainest.mode.melee)
            others = (self.plan_for(maneuver, *pair) for pair in alike)
            best = next((other for other in others if not other.refusal), best)
        # A maneuver that is already chosen is not changed unless the command asks.
        return replace(best, chosen=bool(named) or (not turn.maneuver and maneuver.keeps_defenses))

    def _plainest(self, considered: list[Maneuver], arms: list[tuple[Weapon, Mode]]) -> Strike:
        """Returns the least awkward strike that works, preferring one that needs no move."""

        def awkwardness(way: tuple[Maneuver, Weapon, Mode]) -> tuple[bool, ...]:
            maneuver, weapon, mode = way
            return (
                not maneuver.keeps_defenses and bool(mode.spell),
                not mode.spell,
                weapon.natural is not None or weapon.is_shield,
                not mode.playable,
                not maneuver.keeps_defenses,
                maneuver.skill_cap is not None,
                not mode.melee and maneuver.to_shoot is None,
                _throws_melee_weapon(weapon, mode),
                weapon.natural is Part.FOOT,
            )

        yards = self.attacker.hex.distance(self.foe.hex)
        arms = [pair for pair in arms if not _is_unwise_throw(*pair, yards)] or arms
        ways = sorted(((m, *pair) for m in considered for pair in arms), key=awkwardness)
        for _, alike in groupby(ways, key=awkwardness):
            plans = (self.plan_for(*way, plain=True) for way in alike)
            if working := [attack_plan for attack_plan in plans if not attack_plan.refusal]:
                return min(working, key=lambda attack_plan: bool(attack_plan.strides)).strike
        return self.plan_for(*ways[0], plain=True).strike

    def plan_for(
        self, maneuver: Maneuver, weapon: Weapon, mode: Mode, *, plain: bool = False
    ) -> AttackPlan:
        """Returns the plan for a maneuver and weapon.

        `plain` ignores the command's location and options.
        """
        game, command, turn = self.game, self.command, self.game.turn
        blow = next(iter(turn.blows if turn.acted else maneuver.blows), None)
        inherited = blow.options if blow else {}
        location, target_weapon = location_and_weapon(
            game, self.technique, self.foe, "torso" if plain else command.location
        )
        strike = Strike(
            attacker=self.attacker.id,
            defender=self.foe.id,
            weapon=weapon,
            mode=mode,
            maneuver=maneuver,
            location=location,
            technique=self.technique,
            target_weapon=target_weapon,
            options={**({} if plain else command.options), **inherited},
            inherited=frozenset(inherited),
            modifier=command.modifier,
            kinds=command.kinds and typed_kinds(command.kinds),
            feint=blow is not None and blow.feint,
            at=self._hex_for(mode),
        )
        if reason := self._spent(blow, weapon) or barred(game, maneuver):
            return AttackPlan(strike, refusal=reason)
        allowance = self._planner.allowance(maneuver)
        if reason := why_too_far(game.state, allowance, turn, turn.path):
            ruled_out = f"{self.attacker.name}’s move rules out {maneuver.label}"
            return AttackPlan(strike, refusal=f"{ruled_out}: {reason}")
        if strike.feint and self.technique:
            return AttackPlan(strike, refusal="a feint is made with a plain blow")
        if reason := unusable(game, self.attacker, weapon, mode):
            return AttackPlan(strike, refusal=reason)
        if not mode.melee:
            return self._shot(strike, allowance)
        if (strides := self._approach(allowance, weapon, mode)) is None:
            close = touching(self.attacker, self.foe)
            why = "too close" if close else "out of reach"
            return AttackPlan(strike, refusal=f"{self.foe.name} is {why}")
        there = self.after(strides)
        unaimed = is_wild(there.state, strike) or (not self.technique and is_blind(there, strike))
        if unaimed and not target_weapon:
            strike = strike.but(location=None)
        refusal = next(attack_bars(there, strike), None) or next(feint_bars(there, strike), None)
        return AttackPlan(strike, strides, refusal)

    def _approach(self, allowance: Allowance, weapon: Weapon, mode: Mode) -> Strides | None:
        """Returns the strides into reach, which are the same for every mode of the same reach."""
        moves = self.command.approach
        key = allowance.maneuver.id, reaches(self.attacker, weapon, mode), moves
        if key not in self._approaches:
            found = approach(self._planner, allowance, self.foe, weapon, mode, moves=moves)
            self._approaches[key] = found
        return self._approaches[key]

    def _hex_for(self, mode: Mode) -> Hex | None:
        if mode.emanates:
            return self.attacker.hex
        return (self.command.at or self.foe.hex) if mode.covers_ground else None

    def _shot(self, strike: Strike, allowance: Allowance) -> AttackPlan:
        """Returns the plan for a shot. The shooter turns to face the target, but does not move."""
        game, shooter, mark = self.game, self.attacker, target_hex(self.game, strike)
        strides: Strides = ()
        turns = self.command.approach and not strike.mode.emanates and not shooter.mount
        if turns and arc_of(shooter.hex, shooter.facing, mark) is not Arc.FRONT:
            strides = turning(shooter.hex, shooter.facing, direction_to(shooter.hex, mark))
        if self._planner.why_immobile or why_too_far(
            game.state, allowance, game.turn, game.turn.path + strides
        ):
            strides = ()
        there = self.after(strides)
        strike = with_visible_location(there, strike)
        return AttackPlan(strike, strides, next(attack_bars(there, strike), None))

    def _spent(self, blow: Blow | None, weapon: Weapon) -> str | None:
        if blow is None:
            return f"{self.attacker.name} has no attack left this turn"
        if blow.foe not in (None, self.foe.id):
            return f"this blow must be aimed at {self.game[blow.foe or ''].name}"
        if blow.not_foe == self.foe.id:
            return "this blow must be aimed at another foe"
        return None if blow.weapon in (None, weapon.id) else "this blow is the other weapon’s"

    def after(self, strides: Strides) -> Game:
        """Returns a scratch game in which the attacker has taken some strides."""
        if strides not in self._moved:
            self._moved[strides] = there = self.game.scratch()
            if strides:
                take_strides(there, self.attacker.id, strides)
        return self._moved[strides].scratch()


def _throws_melee_weapon(weapon: Weapon, mode: Mode) -> bool:
    """Returns whether the attack throws away a weapon that could be used in melee."""
    return mode.missile.thrown and any(other.melee for other in weapon.modes)


def _is_unwise_throw(weapon: Weapon, mode: Mode, yards: int) -> bool:
    """Returns whether it throws a melee weapon at lower skill or from close by, which must be asked
    for.
    """
    better = any(other.skill > mode.skill for other in weapon.modes if other.melee)
    return _throws_melee_weapon(weapon, mode) and (better or yards <= _CLOSE_BY)


def _replanned(game: Game, attack_plan: AttackPlan, command: Attack) -> AttackPlan:
    """Plans an attack again after a roll.

    It is too late to raise, so a refusal goes in the plan.
    """
    try:
        return AttackPlanner(game, command).best()
    except Refused as refusal:
        return replace(attack_plan, refusal=str(refusal).removesuffix("."))


def _close_in(game: Game, attack_plan: AttackPlan, command: Attack) -> Procedure[bool]:
    """Moves into position, and returns whether the attack can follow at once."""
    strike = attack_plan.strike
    if attack_plan.refusal:
        game.note("The attack is called off.", strike.attacker, working=attack_plan.refusal)
        return False
    announced = game.turn.maneuver == strike.maneuver.id
    commit(game, strike.maneuver, acted=False)
    # A plain attack or feint gets its own sentence later.
    plain = strike.maneuver.id == ATTACK.id or all(blow.feint for blow in strike.maneuver.blows)
    if not (announced or plain):
        name = game[strike.attacker].name
        game.note(
            f"{name} chooses {strike.maneuver.label_for(strike.mode)}.",
            strike.attacker,
            for_npc=f"{name} chooses {strike.maneuver.name}.",
        )
    plan = MovePlan(game.turn.path, attack_plan.strides)
    if plan.strides and not (yield from walk(game, plan, lambda _: command)):
        return False
    if waiter := waiting_for_attack(game, game[strike.attacker], strike.defender):
        interrupt(game, waiter.id, command)
        return False
    return True
