"""What one blow would do to a fighter who is unhurt, outside any fight."""

from collections.abc import Iterable

from passado.analysis.bench import bench, run_with_successes
from passado.armory.notation import parse_damage
from passado.combat.base.attack_types import Hit, Location, Wound
from passado.combat.base.edition import EDITION
from passado.combat.body import hit_locations
from passado.combat.gm.setup import AddFigure
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.damage_kinds import is_beam, typed_kinds, with_kinds
from passado.model.events import Note
from passado.model.figure import Figure
from passado.model.sheet import DAMAGE_TYPES, Damage, Part, Sheet
from passado.model.state import Rules
from passado.records import record
from passado.wording import listed


@record
class WoundReport:
    wound: Wound
    location: Location
    working: str
    victim: Figure
    """The figure afterward, having made every roll that the wound called for."""
    move: int
    dodge: int


def basic_damage(text: str, kinds: Iterable[str] = ()) -> Damage:
    """Reads damage that has been rolled, such as "9 cut" or "12(2) piercing"."""
    damage, rest = parse_damage(text)
    if damage is None or damage.dice.count or rest:
        types = listed(list(DAMAGE_TYPES), "or")
        raise Refused(f"“{text[:40]}” is not a number and a type of damage ({types}), like 9 cut.")
    return with_kinds(damage, typed_kinds(kinds))


def wounding(sheet: Sheet, rules: Rules, damage: Damage, location: str = Part.TORSO) -> WoundReport:
    """Returns what some damage from the front does. Knockback is worked out, but nobody moves."""
    game = bench(rules, AddFigure(sheet=sheet, hex=Hex(0, 0)))
    edition, (victim,) = EDITION.of(game), game.state.order
    struck = hit_locations.find(game, game[victim], location)
    hit = Hit(
        victim=victim,
        basic=damage.dice.lowest,
        damage=damage,
        location=struck,
        tight_beam=is_beam(damage),
    )
    wound = run_with_successes(edition.wound(game, hit))
    told = next(e for e in game.events if isinstance(e, Note) and e.kind == "wound")
    after = game[victim]
    return WoundReport(
        wound, struck, told.working, after, edition.move(game, after), edition.dodge(after)
    )
