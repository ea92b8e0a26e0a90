"""Exact odds of what one hit does at once, with its follow-up and linked effects."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from passado.analysis.odds import branches
from passado.combat.attacks.landing import contact_of, effects_of, has_plain_damage
from passado.combat.base.attack_types import AttackResult
from passado.combat.base.edition import EDITION
from passado.combat.base.injury_types import PossibleInjury
from passado.combat.effects.contact import Contact
from passado.combat.effects.delivery import RolledEffect, roll_effect
from passado.combat.effects.draining import is_at_mercy
from passado.engine.game import Game
from passado.model.sheet import AttackEffect

Injuries = dict[int, Fraction]


def effect_results(
    game: Game, contact: Contact, effect: AttackEffect
) -> Iterator[tuple[RolledEffect, Fraction]]:
    """Yields each way that an effect's rolls can come out, with its chance."""
    return branches(game.scratch(quiet=True), partial(roll_effect, contact=contact, effect=effect))


def own_injuries(game: Game, outcome: AttackResult) -> Iterator[PossibleInjury]:
    """Yields the results of a hit's own damage, if the edition deals that."""
    if has_plain_damage(outcome.strike.mode):
        return EDITION.of(game).injuries(game, outcome)
    return iter([PossibleInjury(0, False, Fraction(1))])


def _of_effects(
    game: Game, contact: Contact, effects: Sequence[AttackEffect], *, holds: bool
) -> Injuries:
    """Returns the chance of each loss of HP to some effects together."""
    if not effects:
        return {0: Fraction(1)}
    effect, own = effects[0], defaultdict[tuple[int, int], Fraction](Fraction)
    for rolled, chance in effect_results(game, contact, effect):
        injury, penetrating = 0, contact.penetrating
        if rolled.hit:
            dr, injury = EDITION.of(game).predict(game, rolled.hit)
            injury = 0 if rolled.hit.damage.type == "fat" else injury
            penetrating = int(rolled.hit.basic > dr) if effect.delivery == "direct" else penetrating
        elif effect.drain and rolled.takes_hold and (holds or not effect.drain.needs_hold):
            injury = effect.drain.hp
        own[injury, penetrating] += chance
    rest = {
        through: _of_effects(game, replace(contact, penetrating=through), effects[1:], holds=holds)
        for through in {through for _, through in own}
    }
    return _added(own, rest)


def _added(first: dict[tuple[int, int], Fraction], rest: dict[int, Injuries]) -> Injuries:
    """Returns the sum of two injuries, of which the second depends on whether the first got in."""
    total: Injuries = defaultdict(Fraction)
    for (injury, through), chance in first.items():
        for more, share in rest[through].items():
            total[injury + more] += chance * share
    return total


def hit_injuries(game: Game, outcome: AttackResult) -> Iterator[tuple[int, Fraction]]:
    """Yields each loss of HP to a hit, with its chance, for a victim who lives to suffer it all."""
    strike = outcome.strike
    effects = [each for each in effects_of(game, strike) if each.damage or each.drain]
    if not effects:
        return ((injury, chance) for injury, _, chance in own_injuries(game, outcome))
    own = defaultdict[tuple[int, int], Fraction](Fraction)
    for injury, penetrates, chance in own_injuries(game, outcome):
        own[injury, int(penetrates)] += chance
    contact = contact_of(game, strike)
    holds = strike.mode.grapples or is_at_mercy(game[strike.defender], strike.attacker)
    rest = {
        through: _of_effects(game, replace(contact, penetrating=through), effects, holds=holds)
        for through in {through for _, through in own}
    }
    return iter(_added(own, rest).items())
