"""The attack card's menus for slams, grapples and attacks on weapons."""

from passado.combat.attack import Attack, AttackPlanner
from passado.combat.attacks.attack_modifiers import TOO_HARD
from passado.combat.base.attack_types import Strike
from passado.combat.close.disarming import targetable_weapons
from passado.combat.close.grapple import half_penalty, handholds
from passado.combat.close.techniques import TECHNIQUES
from passado.engine.command import Action
from passado.engine.game import Game
from passado.views.menus import Menu, entry
from passado.wording import capitalized, signed


def technique_menus(planner: AttackPlanner, strike: Strike) -> tuple[list[Menu], list[Menu]]:
    """Returns the technique menus for the card's choices, and those for its options.

    The full menu is among the choices once a technique is chosen. Each technique that follows from
    a hold also has a switch.
    """
    if strike.feint:
        return [], []
    command, current = planner.command, strike.technique
    plain = Attack(foe=command.foe, maneuver=command.maneuver, modifier=command.modifier)
    entries: list[Action] = [
        entry(plain, "strike", "Plain attack", not current, detail="A blow or a shot.")
    ]
    switches = []
    for technique in TECHNIQUES.values():
        wanted, on = plain.but(technique=technique.id), technique is current
        reason: str | None = technique.lacking
        if any(technique.arms(planner.attacker, planner.foe)):
            reason = planner.instead(wanted).best().refusal
            reason = None if reason == TOO_HARD else reason
        elif technique.rare:
            continue
        entries.append(
            entry(wanted, technique.id, technique.name, on, detail=technique.summary, reason=reason)
        )
        if (technique.contest or technique.sure) and not on and not reason:
            switches.append(
                Menu(technique.id, technique.name, (entries[-1],), detail=technique.summary)
            )
    if not current and all(each.reason for each in entries[1:]):
        return [], []
    if current:
        return [
            Menu("technique", current.name, tuple(entries), True, None, current.summary)
        ], switches
    detail = "Grapple, slam, shove or disarm, in place of a blow."
    return [], [*switches, Menu("technique", "Grapple, slam…", tuple(entries), detail=detail)]


def mark_menus(game: Game, command: Attack, strike: Strike) -> list[Menu]:
    """Returns the menu of what a technique can be aimed at, or [] if there is no choice."""
    assert strike.technique
    foe = game[strike.defender]
    entries = []
    if strike.target_weapon:
        for weapon in targetable_weapons(foe):
            on, label = weapon.id == strike.target_weapon.id, f"At the {weapon.noun}"
            entries.append(entry(command.but(location=weapon.id), weapon.id, label, on))
    elif strike.technique.mark == "part" and strike.location:
        for part in handholds(game, foe):
            penalty, on = half_penalty(foe, part), part == strike.location
            label = capitalized(part.name) + (f"  {signed(penalty)}" if penalty else "")
            entries.append(entry(command.but(location=part.id), part.id, label, on))
    chosen = next((each.label.partition("  ")[0] for each in entries if each.on), "Where")
    return [Menu("location", chosen, tuple(entries))] if len(entries) > 1 else []
