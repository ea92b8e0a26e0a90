"""What close combat adds to every fight, as hooks."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.attack import Attack, AttackPlanner
from passado.combat.attacks.resolve_melee import resolve_stray_hit, roll_location, stray_roll
from passado.combat.base.attack_types import AttackResult, Strike
from passado.combat.base.hooks import (
    ACTIONS,
    ATTACK_BARS,
    ATTACK_DECLARED,
    ATTACK_HINTS,
    ATTACK_MADE,
    DEFENSE_TARGET,
    LANDS_ON_FOE,
    MANEUVER_BARS,
    OVERRUN,
    TURN_BEGINS,
)
from passado.combat.base.maneuver import ATTACK, DO_NOTHING, Maneuver
from passado.combat.body.holds import holds_by, holds_on, in_close_combat_or_hold, touching
from passado.combat.close.grapple import kneel_to_grapple, letting_go
from passado.combat.close.landing_on_foe import defense_against_drop, land_on_foe
from passado.combat.close.slam import overrun_slam
from passado.combat.close.techniques import TECHNIQUES
from passado.combat.close.wrestling import BREAK_FREE, choke
from passado.combat.maneuvers.aim_and_concentrate import AIM, CONCENTRATE
from passado.combat.maneuvers.wait import WAIT
from passado.conditions.close_combat import engaged
from passado.conditions.grappled import GRAPPLED, PINNED
from passado.engine.command import Action
from passado.engine.game import Game, Procedure
from passado.model.figure import Figure
from passado.wording import listed

_NEED_FREEDOM = (AIM.id, CONCENTRATE.id, WAIT.id)


def _maneuver_bars(game: Game, subject: tuple[Figure, Maneuver]) -> Iterator[str]:
    figure, maneuver = subject
    if not figure.has(GRAPPLED):
        return
    if figure.has(PINNED) and maneuver.id not in (DO_NOTHING.id, ATTACK.id):
        yield f"{figure.name} is pinned"
    if maneuver.id in _NEED_FREEDOM or any(blow.feint for blow in maneuver.blows):
        yield f"{figure.name} is grappled"


def _attack_bars(game: Game, strike: Strike) -> Iterator[str]:
    if strike.technique is not BREAK_FREE and game[strike.attacker].has(PINNED):
        yield f"{game[strike.attacker].name} is pinned"


def _actions(game: Game, figure: Figure) -> Iterator[Action]:
    if game.state.actor is not figure or not in_close_combat_or_hold(figure):
        return
    others = [*(h.holder for h in holds_on(figure)), *(h.victim for h in holds_by(figure))]
    foes = [game[key] for key in dict.fromkeys(others)]
    for foe in foes:
        for technique in TECHNIQUES.values():
            if (technique.contest or technique.sure) and any(technique.arms(figure, foe)):
                command = Attack(foe=foe.id, technique=technique.id)
                yield Action(
                    id=f"{technique.id}:{foe.id}",
                    label=f"{technique.name}: {foe.name}" if len(foes) > 1 else technique.name,
                    detail=technique.summary,
                    # Each has its own group, so that they are never folded into one menu.
                    group=f"{technique.id}:{foe.id}",
                    reason=AttackPlanner(game, command).best().refusal,
                    command=command,
                )
    yield from letting_go(game, figure)


def _bystanders(game: Game, strike: Strike) -> list[Figure]:
    """Returns the figures that an attack into a close combat may hit in place of its target."""
    attacker, foe = game[strike.attacker], game[strike.defender]
    if strike.technique or strike.at or not engaged(foe) or touching(attacker, foe):
        return []
    return [f for f in game.state.figures_at(foe.hex) if f.id != foe.id and not f.out]


def _hints(game: Game, strike: Strike) -> Iterator[str]:
    if strike.technique:
        yield from strike.technique.hints(game, strike)
    if others := _bystanders(game, strike):
        yield f"A miss or a dodge may hit {listed([other.name for other in others], 'or')}."


def _hit_bystanders(game: Game, outcome: AttackResult) -> Procedure[None]:
    strike = outcome.strike
    if outcome.result == "hit" or outcome.critical or not strike.mode.melee:
        return
    if outcome.result == "defended" and not outcome.dodge:
        return
    for other in _bystanders(game, strike):
        stray = replace(strike, defender=other.id, location=None, strayed=True)
        if other.id in game.state.figures and (yield from stray_roll(game, stray)):
            stray = yield from roll_location(game, stray)
            if (yield from resolve_stray_hit(game, stray)):
                return


HOOKS = (
    ACTIONS(_actions),
    MANEUVER_BARS(_maneuver_bars),
    TURN_BEGINS(choke),
    OVERRUN(overrun_slam),
    LANDS_ON_FOE(land_on_foe),
    DEFENSE_TARGET(defense_against_drop),
    ATTACK_BARS(_attack_bars),
    ATTACK_HINTS(_hints),
    ATTACK_DECLARED(kneel_to_grapple),
    ATTACK_MADE(_hit_bystanders),
)
