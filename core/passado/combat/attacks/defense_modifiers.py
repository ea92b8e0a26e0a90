"""The numbers of a defense: which a figure has, what each rolls against, and why one is barred."""

from collections.abc import Iterator, Sequence

from passado.combat.attacks.attack_modifiers import OFF_HAND, in_off_hand
from passado.combat.attacks.feint import feint_penalty
from passado.combat.attacks.retreat import has_retreated_from
from passado.combat.base.attack_types import DECEPTION, Defense, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    DEFENSE_BARS,
    DEFENSE_TARGET,
    FIELD_OF_VISION,
    RESTING_DEFENSE,
    Vision,
)
from passado.combat.base.maneuver import DefenseKind, find_maneuver
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_target
from passado.combat.body.held_items import shield_of, unusable, wielded
from passado.combat.planning.reach import arc, shield_side, shielded
from passado.combat.space.occupancy import on_bad_footing
from passado.combat.space.sight import sight
from passado.conditions.close_combat import cramped
from passado.conditions.grappled import PINNED, free_hands
from passado.engine.game import Game, per_state
from passado.geometry import Arc
from passado.model.figure import Figure, Posture
from passado.model.sheet import Mode, Part, Weapon
from passado.model.target import Target

SHIELD = "shield"

Means = tuple[DefenseKind, Weapon | None, Mode | None]


@per_state
def means_of_defense(game: Game, figure: Figure) -> Sequence[Means]:
    """Returns a figure's defenses: one parry for each weapon, then Block, Dodge and bare hands."""
    parries: dict[str, Means] = {}
    modes = [(weapon, mode) for weapon, mode in wielded(figure) if mode.parry is not None]
    for weapon, mode in sorted(modes, key=lambda pair: -(pair[1].parry or 0)):
        # All of a figure's own limbs make one bare-handed parry.
        key = "" if weapon.natural else weapon.id
        if key not in parries and not (weapon.natural and unusable(game, figure, weapon)):
            parries[key] = DefenseKind.PARRY, weapon, mode
    bare = [parries.pop("")] if "" in parries else []
    shield = shield_of(figure)
    block: list[Means] = [(DefenseKind.BLOCK, shield, None)] if shield and shield.block else []
    return [*parries.values(), *block, (DefenseKind.DODGE, None, None), *bare]


def _own_score(game: Game, figure: Figure, means: Means) -> Target:
    kind, weapon, mode = means
    edition = EDITION.of(game)
    base = (mode.parry if mode else weapon.block) if weapon else edition.dodge(figure)
    target = Target.of(kind.title(), base or 0)
    if weapon and in_off_hand(game, figure, weapon):
        target = target.plus(-2, "off hand", OFF_HAND)
    return edition.parry(figure, mode, target) if mode else target


def _with_shield(game: Game, figure: Figure, target: Target) -> Target:
    return target.plus(EDITION.of(game).shield_bonus(figure), "shield", SHIELD)


def resting_defense(game: Game, figure: Figure, means: Means) -> Target:
    """Returns a defense as the sheet would print it: to the front, with no situation."""
    target = _with_shield(game, figure, _own_score(game, figure, means))
    kind, weapon, mode = means
    if weapon and weapon.natural and mode and mode.parry:
        target = EDITION.of(game).resting_bare_parry(figure, mode.parry, target)
    return RESTING_DEFENSE.apply(game, (figure, kind), target)


def resting_defenses(game: Game, figure: Figure) -> dict[DefenseKind, Target]:
    """Returns the best Dodge, Parry and Block that a figure has in hand, as its sheet would print
    them.
    """
    best: dict[DefenseKind, Target] = {}
    for means in means_of_defense(game, figure):
        kind, weapon, _ = means
        if kind not in best and not (weapon and unusable(game, figure, weapon)):
            best[kind] = resting_defense(game, figure, means)
    return best


@per_state
def _struck(game: Game, strike: Strike) -> Arc:
    return arc(game.state, strike)


@per_state
def shield_counts(game: Game, strike: Strike) -> bool:
    if strike.target_weapon:
        return False
    return shielded(game.state, strike) and EDITION.of(game).shield_stops(strike.mode)


@per_state
def _base_score(
    game: Game,
    figure: Figure,
    kind: DefenseKind,
    weapon: Weapon | None,
    mode: Mode | None,
    with_shield: bool,
) -> Target:
    """Returns a defense with the modifiers that are the same against every attack."""
    target = _own_score(game, figure, (kind, weapon, mode))
    if with_shield:
        target = _with_shield(game, figure, target)
    return _with_all_out_defense(game, figure, kind, target)


def _with_all_out_defense(game: Game, figure: Figure, kind: DefenseKind, target: Target) -> Target:
    increased = kind in find_maneuver(game, figure.maneuver).increased
    return target.plus(2 if increased else 0, "All-Out Defense")


def defense_target(game: Game, defense: Defense) -> Target:
    """Returns what a defense rolls against, with all of its modifiers."""
    figure, strike = game[defense.defender], defense.strike
    covered = shield_counts(game, strike)
    target = _base_score(game, figure, defense.kind, defense.weapon, defense.mode, covered)
    if strike.mode.melee and (defense.retreat or has_retreated_from(figure, strike.attacker)):
        target = target.plus(EDITION.of(game).retreat_bonus(figure, defense), "retreat")
    target = _from_arc(_vision(game, figure), _struck(game, strike), defense.kind, target)
    if strike.mode.flail and defense.weapon:
        target = target.plus(-4 if defense.kind is DefenseKind.PARRY else -2, "flail")
    if strike.mode.melee:
        target = target.plus(feint_penalty(game[strike.attacker], figure.id), "feint", DECEPTION)
    elif defense.kind is DefenseKind.PARRY and strike.mode.missile.thrown:
        target = target.plus(-2 if strike.weapon.weight <= 1 else -1, "thrown weapon")
    if strike.unseen or sight(game, figure, game[strike.attacker]).blind:
        target = target.plus(-4, "unseen attacker")
    target = defense_roll_target(game, figure, target).plus(defense.modifier, "GM")
    return DEFENSE_TARGET.apply(game, defense, target)


def plain_dodge(game: Game, figure: Figure, modifier: int = 0) -> Target:
    """Returns the Dodge for getting somewhere in time, which no shield or armor helps."""
    target = Target(name="Dodge", base=EDITION.of(game).dodge(figure))
    return present_defense(game, figure, DefenseKind.DODGE, target).plus(modifier, "GM")


def present_defense(game: Game, figure: Figure, kind: DefenseKind, resting: Target) -> Target:
    """Returns a defense with the modifiers of the figure's maneuver, posture and conditions."""
    return defense_roll_target(game, figure, _with_all_out_defense(game, figure, kind, resting))


def defense_roll_target(game: Game, figure: Figure, target: Target) -> Target:
    """Returns a defense with the modifiers of the figure's posture, footing and conditions."""
    if figure.posture not in (Posture.STANDING, Posture.CROUCHING):
        target = target.plus(-3 if figure.posture.sprawled else -2, figure.posture)
    if on_bad_footing(game, figure):
        target = target.plus(EDITION.of(game).bad_footing, "bad footing")
    return roll_target(game, figure, None, Purpose.DEFENSE, score=target)


@per_state
def _vision(game: Game, figure: Figure) -> Vision:
    return FIELD_OF_VISION.apply(game, figure, Vision.FRONT)


def _from_arc(vision: Vision, struck: Arc, kind: DefenseKind, target: Target) -> Target:
    if struck is Arc.BACK:
        target = target.plus(0 if vision is Vision.ALL_ROUND else -2, "from behind")
        return target.plus(-2 if kind is DefenseKind.PARRY else 0, "behind the back")
    if struck is not Arc.FRONT and vision is Vision.FRONT:
        return target.plus(-2, "from the side")
    return target


@per_state
def why_no_defense(game: Game, strike: Strike) -> str | None:
    """Returns why the defender gets no active defense at all, or None."""
    figure = game[strike.defender]
    maneuver = find_maneuver(game, figure.maneuver)
    if figure.out:
        return "out of the fight"
    if figure.has(PINNED):
        return PINNED.label
    if strike.mode.malediction:
        return "a malediction cannot be avoided"
    if not maneuver.defenses:
        return f"no defense after {maneuver.name}"
    if _struck(game, strike) is Arc.BACK and _vision(game, figure) is Vision.FRONT:
        return "struck from behind"
    return None


def defense_bar(game: Game, defense: Defense) -> str | None:
    """Returns why a defense cannot be made, or None if it can."""
    return why_no_defense(game, defense.strike) or next(_bars(game, defense), None)


def _no_room_for(weapon: Weapon, mode: Mode | None) -> str | None:
    """Returns why a weapon cannot defend in close combat, or None. No `mode` means a block."""
    if mode is None:
        return "no block in close combat"
    short = weapon.natural or any(0 in each.reach for each in weapon.modes)
    return None if short else f"the {weapon.noun} is too long for close combat"


def present_defenses(game: Game, figure: Figure) -> dict[DefenseKind, tuple[Means, Target]]:
    """Returns a figure's best usable defense of each kind, with its present modifiers."""
    best: dict[DefenseKind, tuple[Means, Target]] = {}
    if figure.out or figure.has(PINNED):
        return best
    for means in means_of_defense(game, figure):
        kind, weapon, mode = means
        crowded = weapon and cramped(figure) and _no_room_for(weapon, mode)
        if kind not in best and not crowded and not (weapon and unusable(game, figure, weapon)):
            resting = resting_defense(game, figure, means)
            best[kind] = means, present_defense(game, figure, kind, resting)
    return best


def _bars(game: Game, defense: Defense) -> Iterator[str]:
    figure, weapon, mode = game[defense.defender], defense.weapon, defense.mode
    maneuver = find_maneuver(game, figure.maneuver)
    if defense.kind not in maneuver.defenses:
        yield f"no {defense.kind} after {maneuver.name}"
    attack = defense.strike.mode
    if (
        defense.kind is DefenseKind.BLOCK
        and attack.firearm
        and not (attack.blockable or attack.jet)
    ):
        yield "bullets and beams cannot be blocked"
    if defense.kind is DefenseKind.PARRY and attack.jet:
        yield "a jet cannot be parried"
    if weapon:
        if reason := unusable(game, figure, weapon, mode):
            yield reason
        if (target_weapon := defense.strike.target_weapon) and not (
            mode and weapon.id == target_weapon.id
        ):
            yield f"only the {target_weapon.noun} itself can meet it"
        if defense.strike.weapon.natural is Part.LEG and defense.strike.technique:
            yield "it can only be dodged"
        if cramped(figure) and (reason := _no_room_for(weapon, mode)):
            yield reason
        struck = _struck(game, defense.strike)
        grip = figure.grip(weapon.id)
        hands = [grip.hand] if grip else free_hands(figure)
        near = "off" if struck is shield_side(figure) else "main"
        if struck in (Arc.LEFT, Arc.RIGHT) and not {near, "both"} & set(hands):
            yield f"struck from the {'shield' if near == 'off' else 'weapon'} side"
        if struck is Arc.BACK and defense.kind is DefenseKind.BLOCK:
            yield "struck from behind"
        if mode and mode.fencing and defense.strike.mode.flail:
            yield "a fencing weapon cannot parry a flail"
    yield from DEFENSE_BARS.all(game, defense)
