"""Auras: attacks that hit by themselves, whoever touches their owner or stands too near."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.attacks.areas import deal_area_damage
from passado.combat.attacks.landing import effects_of, land_hit
from passado.combat.attacks.spreads import area_of, contact_in
from passado.combat.base.attack_types import AttackResult, Location, Strike
from passado.combat.base.maneuver import ATTACK, DefenseKind
from passado.combat.body.hit_locations import trunk
from passado.combat.body.holds import holds_by, holds_on
from passado.combat.body.limbs_at_risk import striking_part
from passado.combat.effects.delivery import deliver
from passado.combat.powers.preparing import is_switched_on
from passado.engine.game import Game, Procedure
from passado.model.figure import Figure, Out
from passado.model.sheet import Mode, Weapon


def auras_of(figure: Figure) -> Iterator[tuple[Weapon, Mode]]:
    for weapon in figure.sheet.weapons:
        for mode in weapon.modes if weapon.natural else ():
            if mode.aura and mode.playable and is_switched_on(figure, weapon, mode):
                yield weapon, mode


def _reaches(game: Game, owner: str, victim: str, mode: Mode) -> bool:
    """Returns whether an aura can affect a figure. One that has the same aura is used to it."""
    present = all(
        key in game.state.figures and not game[key].has(Out.DEAD) for key in (owner, victim)
    )
    theirs = (other for _, other in auras_of(game[victim]))
    return present and all((m.damage, m.effects) != (mode.damage, mode.effects) for m in theirs)


def _strike(owner: str, victim: str, weapon: Weapon, mode: Mode, part: Location | None) -> Strike:
    return Strike(
        attacker=owner, defender=victim, weapon=weapon, mode=mode, maneuver=ATTACK, location=part
    )


def _touch(
    game: Game, owner: str, victim: str, part: Location, but: Mode | None = None
) -> Procedure[None]:
    for weapon, mode in auras_of(game[owner]):
        if mode is not but and mode.spread is None and _reaches(game, owner, victim, mode):
            game.note(f"{game[victim].name} touches {game[owner].name}’s {weapon.noun}.", victim)
            strike = _strike(owner, victim, weapon, mode, part)
            yield from land_hit(game, AttackResult(strike, "hit"))


def after_attack(game: Game, outcome: AttackResult) -> Procedure[None]:
    """Applies both fighters' auras, if their bodies have met in a hit or a bare-handed parry."""
    strike = outcome.strike
    if not (strike.weapon.natural and strike.mode.melee) or strike.target_weapon:
        return
    attacker, foe = game[strike.attacker], game[strike.defender]
    if not (any(auras_of(attacker)) or any(auras_of(foe))):
        return
    last = outcome.defenses[-1].defense if outcome.defenses else None
    if outcome.result == "hit":
        part = strike.location or trunk(game, foe)
    elif outcome.result == "defended" and last and last.kind is DefenseKind.PARRY and last.weapon:
        if not last.weapon.natural:
            return
        part = striking_part(game, foe, last.weapon)
    else:
        return
    yield from _touch(
        game, attacker.id, foe.id, part, strike.mode if outcome.result == "hit" else None
    )
    yield from _touch(game, foe.id, attacker.id, striking_part(game, attacker, strike.weapon))


def at_turn(game: Game, figure_id: str) -> Procedure[None]:
    """Applies a figure's auras to those in a hold with it, and to those within their radius."""
    figure = game[figure_id]
    if not (auras := list(auras_of(figure))):
        return
    others = [*(h.victim for h in holds_by(figure)), *(h.holder for h in holds_on(figure))]
    for other in dict.fromkeys(others):
        yield from _touch(game, figure_id, other, trunk(game, game[other]))
    for weapon, mode in auras:
        if mode.spread:
            strike = replace(_strike(figure_id, figure_id, weapon, mode, None), at=figure.hex)
            yield from _surround(game, strike)


def _is_under_it(victim: Figure, mode: Mode) -> bool:
    """Returns whether a figure already has all that an aura could do to it."""
    kinds = [each.affliction.kinds if each.affliction else () for each in mode.effects]
    return not mode.damage and all(each and all(map(victim.has, each)) for each in kinds)


def _surround(game: Game, strike: Strike) -> Procedure[None]:
    area, owner = area_of(game, strike), game[strike.attacker]
    assert area
    for victim in area.victims(game.state):
        if _is_under_it(victim, strike.mode) or not _reaches(
            game, owner.id, victim.id, strike.mode
        ):
            continue
        game.note(f"{victim.name} is within {owner.name}’s {strike.weapon.noun}.", victim.id)
        wound = yield from deal_area_damage(game, area, victim, 1, owner.id)
        contact = replace(contact_in(game, strike, area, victim), penetrating=wound.penetrating)
        yield from deliver(game, contact, effects_of(game, strike))
