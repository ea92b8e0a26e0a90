"""Sweeping counter parry: one roll meets every foe's attack, and may unready their weapons."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TypedDict

from passado.combat.attacks.attack_modifiers import weapon_skill
from passado.combat.attacks.critical_misses import risk_breakage
from passado.combat.attacks.feint import feint_penalty
from passado.combat.attacks.resolve_melee import roll_location
from passado.combat.base.attack_types import AttackResult, RolledAttack, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    ACTIONS,
    ANSWER_ATTACK,
    ATTACK_HINTS,
    COUNTS_MARGIN,
    EXERTING,
    TURN_ENDS,
)
from passado.combat.base.maneuver import (
    ALL_OUT_DEFENSE,
    MANEUVERS,
    Maneuver,
    Maneuvers,
    add_variant,
)
from passado.combat.body.held_items import lose_hold, ready_modes, unready, wielded
from passado.combat.planning.reach import arc
from passado.combat.space.occupancy import distance
from passado.conditions.definition import Badge, ConditionDef
from passado.conditions.shock import shock
from passado.conditions.stunned import STUNNED, stun
from passado.engine.command import Action, FigureCommand, on_map
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, whole_margin
from passado.engine.rolls import Outcome
from passado.engine.ruleset import Phase, Rule, Setting
from passado.errors import Refused
from passado.geometry import Arc, arc_of
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon
from passado.model.target import Target
from passado.options import BETTER_BATTLES
from passado.wording import counted, listed, signed

SWEEP = "all-out-defense:sweep"


class _Sweep(TypedDict, total=False):
    foes: list[str]
    """The ids of the foes that it is meant for."""
    shock: int
    """The shock of the turn on which it was declared."""
    roll: list[int]
    """Once it is rolled: whether it succeeded, whether it was critical, and its margin."""


SWEEPING = ConditionDef(
    "sweeping",
    _Sweep,
    label="sweeping",
    momentary=True,
    visible=True,
    badge=Badge("sweeping", rank=82),
)
FENCING_ONLY = Setting("sweeping-counter-parry.fencing-only", "Fencing weapons only", default=True)


def _blade(game: Game, figure: Figure) -> tuple[Weapon, Mode] | None:
    suited = [
        (weapon, mode)
        for weapon, mode in ready_modes(game, figure)
        if not weapon.natural and mode.parry is not None and not mode.unbalanced
        if mode.fencing or not game.setting(FENCING_ONLY)
    ]
    return max(suited, key=lambda pair: pair[1].skill, default=None)


def _no_blade(game: Game, figure: Figure) -> str | None:
    kind = "fencing" if game.setting(FENCING_ONLY) else "balanced"
    return None if _blade(game, figure) else f"it takes a ready {kind} weapon"


def _sweepable(weapon: Weapon, mode: Mode) -> bool:
    return mode.melee and not (weapon.natural or weapon.is_shield or mode.flail)


def _threatens(game: Game, foe: Figure, figure: Figure) -> bool:
    edition = EDITION.of(game)
    reach = [max(mode.reach) for weapon, mode in wielded(foe) if _sweepable(weapon, mode)]
    near = bool(reach) and distance(foe, figure) <= edition.step(edition.move(game, foe)) + max(
        reach
    )
    return near and arc_of(figure.hex, figure.facing, foe.hex) is not Arc.BACK


def _counted(game: Game, figure: Figure) -> list[str]:
    """Returns the ids of the foes that a figure's sweep is meant for."""
    if sweep := SWEEPING.of(figure):
        return list(sweep["foes"])
    return [foe.id for foe in game.state.foes_of(figure) if _threatens(game, foe, figure)]


def _remember(game: Game, figure_id: str, news: _Sweep) -> None:
    figure = game[figure_id]
    so_far = SWEEPING.of(figure) or _Sweep(foes=_counted(game, figure))
    game.add_effect(figure_id, SWEEPING.make(so_far | news, ends=figure.until_next_turn()))


def _rolled(figure: Figure) -> Outcome | None:
    """Returns the outcome of a figure's sweep, or None if it has not been rolled."""
    sweep = SWEEPING.of(figure)
    if not sweep or "roll" not in sweep:
        return None
    success, critical, margin = sweep["roll"]
    return Outcome(bool(success), bool(critical), margin)


def _target(game: Game, figure: Figure, weapon: Weapon, mode: Mode) -> Target:
    target = weapon_skill(game, figure, weapon, mode)
    sweep, foes = SWEEPING.of(figure), len(_counted(game, figure))
    if sweep and "shock" in sweep:
        # The sweep belongs to the turn on which it was declared, and to that turn's shock.
        target = target.without("shock").plus(sweep["shock"], "shock")
    return target.plus(-2 * max(0, foes - 1), f"for {counted(foes, 'foe')}")


def offer_sweep(game: Game, _: None, offered: Maneuvers) -> Maneuvers:
    paces = [maneuver.pace for maneuver in offered if maneuver.family == ALL_OUT_DEFENSE]
    sweep = Maneuver(
        id=SWEEP,
        name="All-Out Defense",
        variant="Sweep",
        summary="One roll of weapon skill, at −2 for each foe after the first, meets every attack.",
        pace=max(paces, key=paces.count),
        bar=_no_blade,
    )
    return add_variant(offered, sweep)


def declare(game: Game, figure_id: str) -> None:
    figure = game[figure_id]
    if figure.maneuver != SWEEP or (blade := _blade(game, figure)) is None:
        SWEEPING.end(game, figure_id)
        return
    _remember(game, figure_id, {"shock": shock(figure)})
    foes = listed([game[foe].name for foe in _counted(game, figure)])
    whom = f" against {foes}" if foes else ", but no armed foe is near enough to count"
    working = str(_target(game, game[figure_id], *blade))
    game.note(f"{figure.name} stands ready to sweep{whom}.", figure_id, working=working)


def _can_recount(figure: Figure) -> bool:
    return figure.maneuver == SWEEP and _rolled(figure) is None


class CountFoe(FigureCommand):
    """Adds a foe to those that a figure's sweep is meant for, or drops one, until it is rolled."""

    kind = "sweep-count"
    foe: str
    counted: bool

    def run(self, game: Game) -> None:
        figure, foe = self.subject(game), on_map(game, self.foe)
        if not _can_recount(figure):
            raise Refused(f"{figure.name} has no sweep still to roll.")
        others = [other for other in _counted(game, figure) if other != foe.id]
        _remember(game, figure.id, {"foes": [*others, foe.id] if self.counted else others})
        change = "takes in" if self.counted else "leaves out"
        game.note(f"{figure.name}’s sweep {change} {foe.name}.", figure.id, kind="gm")


def offer_counts(game: Game, figure: Figure) -> Iterator[Action]:
    target = sweep_target(game, figure) if _can_recount(figure) else None
    if target is None:
        return
    foes = _counted(game, figure)
    edition = EDITION.of(game)
    for foe in game.state.foes_of(figure):
        if foe.id in foes or distance(foe, figure) <= edition.move(game, foe) + 2:
            yield Action(
                id=f"sweep:{foe.id}",
                label=foe.name,
                detail="Whether the sweep is meant for this foe.",
                group=f"Sweep at {target.value}",
                on=foe.id in foes,
                command=CountFoe(figure=figure.id, foe=foe.id, counted=foe.id not in foes),
            )


def _meets(game: Game, strike: Strike) -> bool:
    figure = game[strike.defender]
    if figure.maneuver != SWEEP or (sweep := SWEEPING.of(figure)) is None or figure.has(STUNNED):
        return False
    rolled = _rolled(figure)
    fumbled = rolled is not None and rolled.fumble
    return (
        strike.attacker in sweep["foes"]
        and (fumbled or _blade(game, figure) is not None)
        and _sweepable(strike.weapon, strike.mode)
        and arc(game.state, strike) is not Arc.BACK
    )


def sweep_target(game: Game, figure: Figure) -> Target | None:
    """Returns what a figure's sweep would be rolled against, or None without a fit weapon."""
    blade = _blade(game, figure)
    return blade and _target(game, figure, *blade)


def sweep_against(game: Game, strike: Strike) -> Outcome | Target | None:
    """Returns the outcome of the sweep that an attack meets, its target if unrolled, or None."""
    if not _meets(game, strike):
        return None
    figure = game[strike.defender]
    return _rolled(figure) or sweep_target(game, figure)


def hint(game: Game, strike: Strike) -> Iterator[str]:
    if not strike.feint and (sweep := sweep_against(game, strike)):
        result = f"was {sweep}" if isinstance(sweep, Outcome) else "is still to be rolled"
        yield f"This roll contests {game[strike.defender].name}’s sweep, which {result}."


def _roll_sweep(game: Game, figure_id: str, weapon: Weapon, mode: Mode) -> Procedure[Outcome]:
    roll = yield from game.check(
        lambda: Check(
            key="sweep",
            figure=figure_id,
            title=f"{game[figure_id].name} sweeps",
            target=_target(game, game[figure_id], weapon, mode),
            reads=whole_margin,
        )
    )
    _remember(game, figure_id, {"roll": [roll.success, roll.critical, roll.margin]})
    figure = game[figure_id]
    blades = counted(len(_counted(game, figure)), "blade")
    how = ", and fumbles" if roll.fumble else ", brilliantly" if roll.critical else ""
    game.note(f"{figure.name} sweeps at {blades}{how}.", figure_id, roll)
    if roll.fumble:
        lose_hold(game, figure_id, weapon)
    return Outcome(roll.success, roll.critical, roll.margin)


def _sweep_aside(game: Game, figure_id: str, weapon: Weapon, mode: Mode) -> None:
    turns = EDITION.of(game).ready_turns(game[figure_id], weapon, mode)
    unready(game, figure_id, weapon.id, max(1, turns))


def _apply_critical_sweep(game: Game, sweeper: str) -> None:
    """Applies a critical sweep: every counted foe is left unready, and stunned for a turn."""
    counted_foes = (game[foe] for foe in _counted(game, game[sweeper]))
    for foe in [foe for foe in counted_foes if not foe.out]:
        for weapon, mode in wielded(foe):
            if _sweepable(weapon, mode):
                _sweep_aside(game, foe.id, weapon, mode)
        stun(game, foe.id, None, foe.through_next_turn())
        text = f"{foe.name} is left unready by the sweep, and stunned for a turn."
        game.note(text, foe.id, kind="condition")


def contest(game: Game, swing: RolledAttack) -> Procedure[AttackResult | None]:
    """Settles an attack against a sweep, or returns None if the sweep does not meet it."""
    strike, attack = swing.strike, swing.roll
    if _meets(game, strike):
        yield from EXERTING.run(game, strike.defender)
    if not _meets(game, strike):
        return None
    sweeper, foe = game[strike.defender], game[strike.attacker]
    blade, rolled = _blade(game, sweeper), _rolled(sweeper)
    if rolled:
        sweep = rolled
    else:
        assert blade
        sweep = yield from _roll_sweep(game, sweeper.id, *blade)
    dazzle = (
        partial(_apply_critical_sweep, game, sweeper.id)
        if sweep.critical_success and not rolled
        else None
    )

    feint = feint_penalty(foe, sweeper.id)
    lead = sweep.margin + feint - attack.margin
    working = f"sweep {signed(sweep.margin)}{f' − {-feint} feint' if feint else ''}"
    working += f" against {signed(attack.margin)}"
    name = f"{foe.name}’s {strike.weapon.noun}"
    if attack.fumble:
        lose_hold(game, foe.id, strike.weapon)
        return AttackResult(strike, "missed", afterward=dazzle)
    beaten = sweep.fumble or (lead < 0 and not sweep.critical_success)
    if attack.critical_success or (attack.success and beaten):
        game.note(f"{name} gets through the sweep.", foe.id, working=working)
        strike = yield from roll_location(game, strike)
        return AttackResult(strike, "hit", attack.critical, afterward=dazzle)
    if sweep.critical_success or (lead > 0 and not beaten):
        _sweep_aside(game, foe.id, strike.weapon, strike.mode)
        text = f"{name} is swept aside, and is unready."
        game.note(text, foe.id, working=working, kind="condition")
    elif attack.success:
        game.note(f"{name} is turned, but stays ready.", foe.id, working=working)
    else:
        game.note(f"{name} escapes the sweep.", foe.id, working=working)

    def afterward() -> Procedure[None]:
        if blade and not beaten:
            yield from risk_breakage(game, strike, blade[0])
        if dazzle:
            dazzle()

    outcome = AttackResult(strike, "missed", afterward=afterward)
    return replace(outcome, result="defended") if attack.success else outcome


RULE = Rule(
    id="sweeping-counter-parry",
    title="Sweeping counter parry",
    summary=(
        "An All-Out Defense in which one roll of weapon skill, at −2 for each foe after the "
        "first, contests every foe’s attack. A win leaves that weapon unready, a tie stops the "
        "blow, and a loss lets it through."
    ),
    source=BETTER_BATTLES,
    settings=(FENCING_ONLY,),
    rulings=(
        "The foes are counted when the turn ends: armed enemies to the front or sides who are "
        "within a step and their reach. The GM can change the count until the sweep is rolled.",
        "It is rolled at the first attack, with the modifiers of an attack, and that margin "
        "stands until the sweeper’s next turn. It is the only defense against counted foes.",
        "Fists, flails, blows from behind and uncounted foes are met with ordinary defenses.",
        "A missed attack never hits, even when it wins the contest.",
        "A win or a tie against a weapon of three times the weight risks breaking the blade, as a "
        "parry does, even if that attack missed.",
        "A critical failure on either side drops that weapon, in place of the miss table.",
        "A critical sweep unreadies every counted foe, and stuns each for exactly one turn. "
        "A critical hit made against it still lands.",
    ),
    hooks=(
        MANEUVERS(offer_sweep, Phase.DEPENDENT),
        TURN_ENDS(declare),
        ACTIONS(offer_counts),
        ATTACK_HINTS(hint),
        COUNTS_MARGIN(lambda game, strike: [_meets(game, strike)]),
        ANSWER_ATTACK(contest),
    ),
)
