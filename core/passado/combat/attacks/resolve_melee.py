"""One blow, from the attack roll to the wound."""

from dataclasses import replace
from functools import partial

from passado.combat.attacks.attack_modifiers import attack_target
from passado.combat.attacks.defense import defend
from passado.combat.attacks.landing import land_hit
from passado.combat.base.attack_types import AttackResult, Location, RolledAttack, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    ANSWER_ATTACK,
    ATTACK_FUMBLED,
    ATTACK_MADE,
    COUNTS_MARGIN,
    DEFENSE_MADE,
)
from passado.combat.body.held_items import unready
from passado.combat.body.hit_locations import matching_location, random_table, trunk
from passado.combat.planning.reach import true_arc
from passado.combat.space.sight import BLIND_CAP
from passado.dice import ONE_DIE, THREE_DICE
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Roll
from passado.engine.rolls import Checked
from passado.geometry import Arc
from passado.model.events import Rolled
from passado.model.sheet import Part

_ALWAYS_MISSES = 17
_NATURAL_VERBS = {Part.HAND: "punches", Part.FOOT: "kicks", Part.FACE: "bites"}


def roll_melee_attack(game: Game, strike: Strike) -> Procedure[AttackResult]:
    """Rolls an attack and its defense, and returns the result. No damage is done yet."""
    if strike.sure:
        return hit_without_a_roll(game, strike, technique_sentence(game, strike))
    roll = yield from game.check(lambda: _attack_check(game, strike))
    _log_attack(game, strike, roll)
    if outcome := (yield from ANSWER_ATTACK.run(game, RolledAttack(strike, roll))):
        return outcome
    if (landed := on_target(game, strike, roll)) is None:
        other = partial(hit_partner, game, strike) if finds_partner(game, strike, roll) else None
        return AttackResult(strike, "missed", critical=roll.fumble, afterward=other)
    return (yield from defend_against_hit(game, (yield from roll_location(game, landed)), roll))


def hit_without_a_roll(game: Game, strike: Strike, deed: str) -> AttackResult:
    """Logs an attack that cannot miss. It counts as an attack roll, which begins a result."""
    game.emit(Rolled(key="attack"))
    game.note(f"{deed}.", strike.attacker)
    return AttackResult(strike, "hit")


def _missed_by_one(game: Game, strike: Strike, roll: Checked) -> bool:
    """Returns whether an attack missed by 1 and hits the torso instead.

    A 17 or an 18 never does.
    """
    by_one = roll.margin == -1 and roll.target.value < _ALWAYS_MISSES - 1
    return by_one and not roll.fumble and grazes(game, strike)


def near_miss_counts(game: Game, strike: Strike) -> bool:
    """Returns whether a miss by 1 hits something: the torso, or the foe's mount or rider."""
    return grazes(game, strike) or bool(game[strike.defender].partner and not strike.technique)


def finds_partner(game: Game, strike: Strike, roll: Checked) -> bool:
    """Returns whether an attack that missed a rider or a mount goes to the other."""
    by_one = roll.margin == -1 and roll.target.value < _ALWAYS_MISSES - 1 and not roll.fumble
    return by_one and near_miss_counts(game, strike)


def hit_partner(game: Game, strike: Strike) -> Procedure[None]:
    if other := game[strike.defender].partner:
        game.note(f"A miss by 1 goes to {game[other].name}.", strike.attacker)
        stray = replace(strike, defender=other, location=trunk(game, game[other]), strayed=True)
        yield from resolve_stray_hit(game, stray)


def on_target(game: Game, strike: Strike, roll: Checked) -> Strike | None:
    """Returns the strike as it lands, on the torso after some misses by 1, or None for a miss."""
    if _missed_by_one(game, strike, roll):
        body = trunk(game, game[strike.defender])
        game.note(f"A miss by 1 still finds the {body.name}.", strike.attacker)
        return replace(strike, location=body, strayed=True)
    return strike if roll.success else None


def defend_against_hit(game: Game, strike: Strike, roll: Checked) -> Procedure[AttackResult]:
    if roll.critical_success:
        return AttackResult(strike, "hit", critical=True)
    assert strike.location
    rolled = "made it" if roll.record.total is None else f"rolled {roll.record.total}"
    heading = f"{game[strike.attacker].name} {rolled} against {roll.target.value}"
    hits = "a hit" if strike.hits == 1 else f"{strike.hits} hits"
    what = f"{hits} to the {strike.location.name}"
    if technique := strike.technique:
        what = technique.name.lower()
        if technique.mark != "trunk":
            what += f", at the {aimed_at(strike)}"
    return (yield from defend(game, strike, f"{heading}: {what}"))


def aimed_at(strike: Strike) -> str:
    """Returns the name of the part or the weapon that it is aimed at."""
    if strike.target_weapon:
        return strike.target_weapon.noun
    return strike.location.name if strike.location else "body"


def technique_sentence(game: Game, strike: Strike) -> str:
    assert strike.technique
    deed = strike.technique.deed.format(foe=game[strike.defender].name, mark=aimed_at(strike))
    return f"{game[strike.attacker].name} {deed}"


def grazes(game: Game, strike: Strike) -> bool:
    """Returns whether a miss by 1 would hit the torso."""
    location = strike.location
    if location is None or strike.technique:
        return False
    grazing = EDITION.of(game).grazes_torso(location, strike.mode)
    return grazing and location != trunk(game, game[strike.defender])


def _attack_check(game: Game, strike: Strike) -> Check:
    whole, near = any(COUNTS_MARGIN.all(game, strike)), near_miss_counts(game, strike)
    return Check(
        key="attack",
        figure=strike.attacker,
        title=f"{game[strike.attacker].name} attacks {game[strike.defender].name}",
        target=attack_target(game, strike),
        leading=True,
        reads=lambda margin: margin if whole else near and margin == -1,
    )


def _log_attack(game: Game, strike: Strike, roll: Checked) -> None:
    if strike.technique:
        game.note(
            technique_sentence(game, strike) + attack_ending(game, strike, roll),
            strike.attacker,
            roll,
        )
        return
    weapon, location = strike.weapon, strike.location
    foe = game[strike.defender].name
    if location and location.part is not Part.TORSO:
        foe += f"’s {location.name}"
    if weapon.natural:
        plain = weapon.id in ("punch", "kick", "bite") and _NATURAL_VERBS.get(weapon.natural)
        deed = f"{plain} at {foe}" if plain else f"strikes at {foe} with its {weapon.noun}"
    else:
        verb = "bashes" if weapon.is_shield else "swings" if strike.mode.swung else "thrusts"
        deed = f"{verb} at {foe} with the {weapon.noun}"
    game.note(
        f"{game[strike.attacker].name} {deed}{attack_ending(game, strike, roll)}",
        strike.attacker,
        roll,
    )


def attack_ending(game: Game, strike: Strike, roll: Checked) -> str:
    """Returns the end of an attack's sentence, such as ", and misses." """
    if roll.success:
        return ": a critical hit!" if roll.critical else "."
    if _missed_by_one(game, strike, roll):
        return ", a little wide."
    return ", and fumbles!" if roll.critical else ", and misses."


def roll_location(game: Game, strike: Strike) -> Procedure[Strike]:
    """Returns the strike with a hit location, rolling one if it has none."""
    if strike.location:
        return strike
    behind = true_arc(game.state, strike) is Arc.BACK
    what = "blow" if strike.mode.melee else "shot"
    location = yield from random_location(
        game, strike.attacker, strike.defender, from_behind=behind, what=what
    )
    return replace(strike, location=location)


def random_location(
    game: Game,
    roller: str | None,
    victim: str | None = None,
    *,
    from_behind: bool = False,
    what: str = "blow",
) -> Procedure[Location]:
    figure = game[victim] if victim else None
    table = random_table(game, figure)
    roll = yield from game.roll(
        Roll(key="location", figure=roller, title="Hit location", dice=THREE_DICE, reads=table.get)
    )
    row = table[min(max(roll.total, 3), 18)]
    location = row[0]
    if len(row) > 1:

        def share(total: int) -> int:
            return (min(max(total, 1), 6) - 1) * len(row) // 6

        which = Roll(key="side", figure=None, title="Which one", dice=ONE_DIE, reads=share)
        location = row[share((yield from game.roll(which)).total)]
    if from_behind:
        back = EDITION.of(game).from_behind(location)
        own = matching_location(game, figure, back) if figure else back
        location = own if own.part is back.part else location
    game.note(f"The {what} falls on the {location.name}.", roller, roll)
    return location


def even_odds(game: Game, key: str) -> Procedure[bool]:
    """Rolls a die, and returns True on 1 to 3."""
    roll = yield from game.roll(
        Roll(key=key, figure=None, title="Even odds", dice=ONE_DIE, reads=lambda total: total <= 3)
    )
    return roll.total <= 3


def stray_roll(game: Game, strike: Strike) -> Procedure[bool]:
    """Rolls for a stray blow or shot, and returns whether it flies at the bystander."""
    if attack_target(game, strike).value < 3:
        return False
    name, what = game[strike.defender].name, "stray blow" if strike.mode.melee else "stray shot"
    roll = yield from game.check(
        lambda: Check(
            key="stray",
            figure=strike.attacker,
            title=f"Does the {what} hit {name}?",
            target=attack_target(game, strike).capped(BLIND_CAP, what),
            criticals=lambda total, score: False,
        )
    )
    game.note(
        f"The {what} {'flies at' if roll.success else 'misses'} {name}.", strike.defender, roll
    )
    return roll.success


def resolve_stray_hit(game: Game, strike: Strike) -> Procedure[bool]:
    """Has a bystander defend or be hit, and returns whether the blow or shot ends there."""
    assert strike.location
    what = "blow" if strike.mode.melee else "shot"
    outcome = yield from defend(game, strike, f"A stray {what}, to the {strike.location.name}")
    for defended in outcome.defenses:
        yield from DEFENSE_MADE.run(game, defended)
    if outcome.result == "hit":
        yield from land_hit(game, outcome)
    return outcome.dodge is None


def apply_attack_result(game: Game, outcome: AttackResult) -> Procedure[None]:
    """Applies an attack's result: damage or a fumble, unreadiness, and the hooks."""
    strike, edition = outcome.strike, EDITION.of(game)
    if turns := edition.ready_turns(game[strike.attacker], strike.weapon, strike.mode):
        unready(game, strike.attacker, strike.weapon.id, turns)
        name = game[strike.attacker].name
        text = f"{name}’s {strike.weapon.noun} is unready after the blow."
        game.note(text, strike.attacker, kind="condition")
    for defended in outcome.defenses:
        yield from DEFENSE_MADE.run(game, defended)
    if outcome.result == "hit":
        apply_hit = (strike.technique and strike.technique.apply_hit) or land_hit
        yield from apply_hit(game, outcome) or ()
    elif outcome.critical:
        yield from ATTACK_FUMBLED.run(game, strike)
    if strike.technique and strike.technique.afterward:
        strike.technique.afterward(game, outcome)
    if outcome.afterward:
        yield from outcome.afterward() or ()
    yield from ATTACK_MADE.run(game, outcome)
