"""Which of a figure's own limbs is at risk when it strikes or parries."""

from passado.combat.base.attack_types import AttackResult, Location
from passado.combat.body.hit_locations import find
from passado.conditions.grappled import free_hands
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option
from passado.model.figure import Figure
from passado.model.sheet import Part, Weapon


def wielding_limb(game: Game, figure: Figure, part: Part, weapon: Weapon) -> Location:
    """Returns a figure's arm, hand, leg or foot on the side that wields a weapon."""
    grip = figure.grip(weapon.id)
    hands = [grip.hand] if grip else free_hands(figure) if weapon.natural is Part.HAND else []
    left = figure.sheet.left_handed != (hands[:1] == ["off"])
    return find(game, figure, f"{'left' if left else 'right'}-{part}")


def striking_part(game: Game, figure: Figure, weapon: Weapon) -> Location:
    if weapon.natural in (Part.HAND, Part.FOOT):
        return wielding_limb(game, figure, weapon.natural, weapon)
    return find(game, figure, Part.FACE if weapon.natural in (None, Part.FACE) else Part.TORSO)


def striking_limb(game: Game, figure: Figure, weapon: Weapon) -> Location:
    if weapon.natural in (None, Part.HAND, Part.FOOT):
        return wielding_limb(
            game, figure, Part.LEG if weapon.natural is Part.FOOT else Part.ARM, weapon
        )
    return striking_part(game, figure, weapon)


def arm_instead(game: Game, outcome: AttackResult) -> Procedure[Location]:
    """Returns where a hit lands.

    After a failed bare-handed parry, a weapon may take that arm instead.
    """
    strike = outcome.strike
    aimed = strike.location
    assert aimed
    parried_with = (defended.defense.weapon for defended in outcome.defenses)
    hand = next((weapon for weapon in parried_with if weapon and weapon.natural), None)
    if hand is None or strike.weapon.natural or not strike.mode.melee:
        return aimed
    arm, attacker = (
        wielding_limb(game, game[strike.defender], Part.ARM, hand),
        game[strike.attacker],
    )
    question = Choose(
        key="arm-instead",
        figure=attacker.id,
        title=f"{attacker.name} may hit the parrying arm",
        options=(
            Option(id="aimed", label=f"The {aimed.name}"),
            Option(id="arm", label=f"The {arm.name}"),
        ),
        default="aimed",
        automatic=attacker.tag.defends_itself or arm == aimed,
    )
    return arm if (yield from game.choose(lambda: question)).option == "arm" else aimed
