"""Sacrificial dodge: a friend steps in to take a hit."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from passado.combat.attacks.defense import record_defense
from passado.combat.attacks.defense_modifiers import plain_dodge
from passado.combat.base.attack_types import AttackResult, Intervention, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import EXERTING, INTERVENTIONS, RETREAT_BARS
from passado.combat.base.maneuver import DefenseKind, find_maneuver
from passado.combat.body.holds import in_close_combat_or_hold
from passado.combat.planning.choose_maneuver import RETREATED, incapacity
from passado.combat.space.occupancy import can_cross, obstacle, place, within_steps
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Choice, Option, chance_of
from passado.engine.ruleset import Rule
from passado.geometry import Arc, Hex, arc_of, direction_to
from passado.model.effect import EffectType, NoData
from passado.model.figure import Figure, Posture
from passado.options import MURPS

ID = "sacrificial-dodge"
_LONGEST_STEP = 10
"""The step of Move 100. Nobody farther off is asked for its Move."""
_DIVED = EffectType(ID, NoData)
"""Marks a figure that has dived in front of a friend since its turn."""


def _places(game: Game, strike: Strike, friend: Figure) -> tuple[Hex, ...]:
    """Returns the hexes next to the victim where a friend could step in front of the attack."""
    edition = EDITION.of(game)
    foe, victim = game[strike.attacker].hex, game[strike.defender].hex
    step = edition.step(edition.move(game, friend))
    if friend.hex.distance(victim) > step + 1:
        return ()
    near = within_steps(game.state, friend.hex, step)
    places = [
        at
        for at in victim.neighbors()
        if at.distance(foe) <= victim.distance(foe)
        and at in near
        and can_cross(game.state, victim, at)
        and not obstacle(game.state, at, friend.id)
    ]
    return tuple(sorted(places, key=lambda at: (at.distance(foe), at.distance(friend.hex))))


def _able(game: Game, strike: Strike, friend: Figure) -> bool:
    return (
        not incapacity(friend)
        and friend.posture is not Posture.SITTING
        and not (friend.has(RETREATED) or friend.has(_DIVED) or in_close_combat_or_hold(friend))
        and DefenseKind.DODGE in find_maneuver(game, friend.maneuver).defenses
        and arc_of(friend.hex, friend.facing, game[strike.attacker].hex) is not Arc.BACK
    )


def offer(game: Game, strike: Strike) -> Iterator[Intervention]:
    victim = game[strike.defender]
    at = victim.hex
    for friend in game.state.figures.values():
        if at.distance(friend.hex) > _LONGEST_STEP + 1:
            continue
        if friend.side != victim.side or friend.id in (victim.id, strike.attacker) or friend.out:
            continue
        if (places := _places(game, strike, friend)) and _able(game, strike, friend):
            score = plain_dodge(game, friend).value
            option = Option(
                id=f"{ID}:{friend.id}",
                label=f"{friend.name} takes the {'blow' if strike.mode.melee else 'shot'}",
                detail="sacrificial dodge, on plain Dodge",
                hexes=places,
                score=score,
                chance=float(chance_of(score)),
                rolls=True,
            )
            yield Intervention(option, friend.id, partial(_step_in, game, strike, friend.id))


def _step_in(
    game: Game, strike: Strike, friend: str, choice: Choice
) -> Procedure[AttackResult | None]:
    victim = game[strike.defender].name

    def too_late() -> str | None:
        able = friend in game.state.figures and _able(game, strike, game[friend])
        if able and choice.hexes[0] in _places(game, strike, game[friend]):
            return None
        return f"{game[friend].name} cannot get to {victim}."

    with game.requiring(too_late):
        yield from EXERTING.run(game, friend)
        roll = yield from game.check(
            lambda: Check(
                key="defense",
                figure=friend,
                title=f"{game[friend].name} dives in front of {victim}",
                target=plain_dodge(game, game[friend], choice.modifier),
                leading=True,
                criticals=EDITION.of(game).defense_is_critical,
            )
        )
        deed = "dives in front of" if roll.success else "is too late to shield"
        game.note(f"{game[friend].name} {deed} {victim}.", friend, roll)
        record_defense(game, friend, DefenseKind.DODGE)
        game.add_effect(friend, _DIVED.make({}, ends=game[friend].until_next_turn()))
        if roll.success:
            at = choice.hexes[0]
            place(game, friend, at, direction_to(at, game[strike.attacker].hex))
            return AttackResult(replace(strike, defender=friend, strayed=True), "hit")
    return None


def no_retreat(game: Game, figure: Figure) -> Iterator[str]:
    if figure.has(_DIVED):
        yield "no retreat after a sacrificial dodge"


RULE = Rule(
    id=ID,
    title="Sacrificial dodge",
    summary="A friend within a step may roll Dodge to take a hit in the victim’s place.",
    source=MURPS,
    rulings=(
        "It is offered after a hit that is not critical, before the victim defends. If it fails, "
        "the victim defends as usual.",
        "The friend steps to a hex beside the victim that is no farther from the attacker, and "
        "is hit in the same location with no other defense.",
        "It takes the place of that turn’s retreat, and gets no bonus from one or from a shield.",
        "The roll is to get there in time, so it is a plain Dodge. A deceptive attack or a feint "
        "fools only the victim, and does not lower it.",
    ),
    hooks=(INTERVENTIONS(offer), RETREAT_BARS(no_retreat)),
)
