"""Every technique, and what each is aimed at."""

from passado.combat.base.attack_types import Location, Technique
from passado.combat.body.hit_locations import find, trunk
from passado.combat.body.limbs_at_risk import wielding_limb
from passado.combat.close import constricting, disarming, grapple, slam, worrying, wrestling
from passado.engine.game import Game
from passado.errors import Refused
from passado.model.figure import Figure
from passado.model.sheet import Part, Weapon

RANDOM = "random"

TECHNIQUES = {
    technique.id: technique
    for technique in (
        wrestling.BREAK_FREE,
        constricting.CONSTRICT,
        worrying.WORRY,
        wrestling.TAKEDOWN,
        wrestling.PIN,
        wrestling.STRANGLE,
        disarming.WREST,
        grapple.GRAPPLE,
        slam.SHOVE,
        slam.SLAM,
        slam.FLYING_TACKLE,
        slam.SHIELD_RUSH,
        slam.TRAMPLE,
        disarming.DISARM,
        disarming.BREAK_WEAPON,
        disarming.GRAB_WEAPON,
    )
}


def find_technique(technique_id: str) -> Technique:
    if technique_id not in TECHNIQUES:
        raise Refused(f"There is no technique {technique_id!r}; try {', '.join(TECHNIQUES)}.")
    return TECHNIQUES[technique_id]


def location_and_weapon(
    game: Game, technique: Technique | None, foe: Figure, named: str
) -> tuple[Location | None, Weapon | None]:
    """Returns the part and any weapon that an attack is aimed at, given the id of one of them."""
    if technique and technique.mark == "trunk":
        return trunk(game, foe), None
    if technique and technique.mark == "weapon":
        target_weapon = max(
            disarming.targetable_weapons(foe), key=lambda weapon: weapon.id == named
        )
        return wielding_limb(game, foe, Part.HAND, target_weapon), target_weapon
    if named == RANDOM:
        return None, None
    return (grapple.handhold if technique else find)(game, foe, named), None
