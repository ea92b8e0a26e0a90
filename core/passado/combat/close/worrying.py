"""What a bite or a claw does while it holds on: worrying its victim, and its further effects."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.attacks.landing import contact_of, land_hit
from passado.combat.base.attack_types import AttackResult, Strike, Technique
from passado.combat.base.maneuver import ATTACK, Pace
from passado.combat.body.hit_locations import trunk
from passado.combat.body.holds import holds_by, holds_on
from passado.combat.close.grapple import handholds
from passado.combat.close.unarmed import Arms
from passado.combat.effects.delivery import deliver
from passado.combat.planning.choose_maneuver import incapacity
from passado.conditions.grappled import Hold
from passado.engine.game import Game, Procedure
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon


def _held_with(figure: Figure, hold: Hold) -> tuple[Weapon, Mode] | None:
    """Returns the attack that took a hold, if one did and the sheet still has it."""
    weapon = next((each for each in figure.sheet.weapons if each.id == hold.weapon), None)
    return (weapon, weapon.modes[hold.mode]) if weapon and weapon.modes[hold.mode :] else None


def _arms(figure: Figure, foe: Figure) -> Arms:
    for hold in holds_on(foe, figure.id):
        if (arms := _held_with(figure, hold)) and arms[1].damage:
            yield arms


def _at_the_hold(game: Game, strike: Strike) -> Strike:
    foe = game[strike.defender]
    held = {h.name for h in holds_on(foe, strike.attacker) if h.weapon == strike.weapon.id}
    parts = (each for each in handholds(game, foe) if each.name in held)
    return replace(strike, technique=None, location=next(parts, trunk(game, foe)))


def _bars(game: Game, strike: Strike) -> Iterator[str]:
    if strike.maneuver.pace is Pace.FULL:
        yield "it cannot be done on the move"


def _worry(game: Game, outcome: AttackResult) -> Procedure[None]:
    return land_hit(game, AttackResult(_at_the_hold(game, outcome.strike), "hit"))


WORRY = Technique(
    id="worry",
    name="Worry",
    summary="Do its damage again to the part that it holds, with no attack roll and no defense.",
    deed="worries {foe}",
    arms=_arms,
    lacking="it takes a bite or a claw that has hold",
    rare=True,
    sure=True,
    bars=_bars,
    apply_hit=_worry,
)


def keep_hold(game: Game, figure_id: str) -> Procedure[None]:
    """Applies what a figure's bites and claws do by themselves, at the start of its turn."""
    for hold in holds_by(game[figure_id]):
        figure = game[figure_id]
        arms = _held_with(figure, hold)
        if arms is None or incapacity(figure) or hold not in holds_by(figure):
            continue
        weapon, mode = arms
        strike = Strike(
            attacker=figure_id,
            defender=hold.victim,
            weapon=weapon,
            mode=mode,
            maneuver=ATTACK,
            location=None,
        )
        strike = _at_the_hold(game, strike)
        if mode.worries_freely:
            game.note(f"{figure.name} worries {game[hold.victim].name}.", figure_id)
            yield from land_hit(game, AttackResult(strike, "hit"))
        else:
            contact = replace(contact_of(game, strike), penetrating=hold.penetrating)
            yield from deliver(game, contact, (each for each in mode.effects if each.while_held))
