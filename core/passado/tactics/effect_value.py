"""What an attack's afflictions, bindings and later cycles are worth, where 1 is a foe's full HP."""

from dataclasses import replace

from passado.analysis.hits import effect_results, own_injuries
from passado.combat.attacks.landing import contact_of, effects_of
from passado.combat.base.attack_types import AttackResult, Strike
from passado.combat.planning.choose_maneuver import incapacity
from passado.conditions.bound import BOUND
from passado.conditions.weakened import WEAKENED
from passado.engine.game import Game
from passado.model.attack_effects import STUN, Affliction
from passado.model.figure import Figure
from passado.model.sheet import AttackEffect

_OUT_OF_ACTION = (
    *("paralysis", "sleep", "unconsciousness", "heart attack", "daze", "agony", "ecstasy"),
    *("choking", "seizure"),
)
_WORTH = {
    STUN: 0.35,
    "blindness": 0.6,
    "retching": 0.4,
    "hallucinating": 0.4,
    "terrible pain": 0.45,
}
_WORTH |= dict.fromkeys(_OUT_OF_ACTION, 1.0)
_IRRITANT = 0.2
_EACH_PENALTY = 0.06
_BOUND = 0.6
_LAYER = 0.03
_FP = 0.4
"""What a loss of FP is worth beside the same loss of HP."""
_SOON = 6
"""The seconds beyond which a later cycle is no help in the fight."""
_TYPICAL_PENETRATION = 4


def _of_affliction(foe: Figure, affliction: Affliction) -> float:
    if incapacity(foe):
        return 0
    new = (_WORTH.get(kind, _IRRITANT) for kind in affliction.kinds if not foe.has(kind))
    penalties = 0 if foe.has(WEAKENED) else -sum(by for _, by in affliction.penalties)
    return min(1, sum(new) + _EACH_PENALTY * penalties)


def _once_it_holds(foe: Figure, effect: AttackEffect) -> float:
    """Returns what an effect is worth if it is not resisted, apart from HP that it takes now."""
    worth, dose = _of_affliction(foe, effect.affliction) if effect.affliction else 0.0, effect.dose
    if effect.binding:
        worth += (
            _LAYER if foe.has(BOUND) else _BOUND * min(1, effect.binding.st / max(1, foe.sheet.st))
        )
    if effect.damage:
        mean = max(1, (effect.damage.dice.lowest + effect.damage.dice.highest) / 2) / foe.sheet.hp
        times = (dose.onset + cycle * dose.interval for cycle in range(min(dose.cycles, _SOON)))
        worth += mean * sum(0 < second <= _SOON for second in times) / 2
        worth += _FP * mean if effect.damage.type == "fat" and foe.sheet.fp else 0
    return worth


def worth_of_effects(game: Game, strike: Strike) -> float:
    """Returns the mean worth of a hit's effects, apart from the HP that they take at once."""
    foe = game[strike.defender]
    valued = [(e, worth) for e in effects_of(game, strike) if (worth := _once_it_holds(foe, e))]
    if not valued:
        return 0
    results = own_injuries(game, AttackResult(strike, "hit"))
    gets_in = float(sum(each.chance for each in results if each.penetrates))
    total = 0.0
    for penetrating, share in ((_TYPICAL_PENETRATION, gets_in), (0, 1 - gets_in)):
        contact = replace(contact_of(game, strike), penetrating=penetrating)
        for effect, worth in valued if share else ():
            holds = (p for rolled, p in effect_results(game, contact, effect) if rolled.takes_hold)
            total += share * worth * float(sum(holds))
    return total
