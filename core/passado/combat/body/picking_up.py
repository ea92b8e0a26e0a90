"""Taking up a weapon that somebody else has dropped or thrown."""

from itertools import count

from passado.combat.base.edition import EDITION
from passado.combat.body.ammunition import seconds_loaded, set_load, shots_left
from passado.combat.body.damage_by_st import swing, thrust
from passado.combat.body.fuses import FUSE
from passado.combat.body.gun_faults import FAULT
from passado.conditions.envenomed import ENVENOMED
from passado.conditions.registry import concerns_weapon
from passado.dice import Dice
from passado.engine.game import Game
from passado.model.battlefield import Dropped
from passado.model.events import DroppedChanged, SheetChanged
from passado.model.sheet import Mode, Sheet, Weapon


def _for_strength(mode: Mode, old: Sheet, new: Sheet) -> Mode:
    """Returns a mode with its damage and range changed to a new wielder's ST.

    A bow keeps its own.
    """
    missile, damage = mode.missile, mode.damage
    if missile.thrown and not mode.melee:
        half, most = (
            r and r * new.st // max(1, old.st) for r in (missile.half_range, missile.max_range)
        )
        mode = mode.but(missile=missile.but(half_range=half, max_range=most))
    if not (damage and mode.muscle_powered and (mode.melee or missile.thrown or mode.swung)):
        return mode
    table = swing if mode.swung else thrust
    was, now = (table(min(sheet.st, 3 * mode.min_st or sheet.st)) for sheet in (old, new))
    dice = damage.dice
    dice = Dice(max(1, dice.count - was.count + now.count), dice.adds - was.adds + now.adds)
    return mode.but(damage=damage.but(dice=dice))


def as_found(game: Game, figure_id: str, dropped: Dropped) -> Weapon:
    """Returns a dropped weapon as it would be on the finder's sheet."""
    old, new = game[dropped.owner].sheet, game[figure_id].sheet
    weapon, taken = old.weapon(dropped.weapon), {weapon.id for weapon in new.weapons}
    ids = (weapon.id if copy == 1 else f"{weapon.id}-{copy}" for copy in count(1))
    modes = tuple(_for_strength(mode, old, new) for mode in weapon.modes)
    weapon = weapon.but(id=next(each for each in ids if each not in taken), modes=modes)
    return EDITION.of(game).retrained(new, weapon)


def claim(game: Game, figure_id: str, dropped: Dropped) -> None:
    """Moves a weapon from the ground to the finder's sheet, as loaded or as faulty as it was."""
    weapon, sheet = as_found(game, figure_id, dropped), game[figure_id].sheet
    owner = game[dropped.owner]
    theirs = owner.sheet.weapon(dropped.weapon)
    weapons = sorted([*sheet.weapons, weapon], key=lambda each: each.natural is not None)
    game.emit(SheetChanged(figure=figure_id, sheet=sheet.but(weapons=tuple(weapons))))
    game.emit(DroppedChanged(dropped=tuple(d for d in game.state.dropped if d != dropped)))
    if (left := shots_left(owner, theirs)) is not None:
        set_load(game, figure_id, weapon, left, seconds_loaded(owner, theirs))
    for effect in (*owner.all(FAULT), *owner.all(FUSE), *owner.all(ENVENOMED)):
        if concerns_weapon(effect, {theirs.id}):
            moved = effect.but(data=effect.data | {"weapon": weapon.id})
            game.add_effect(figure_id, moved, stack=True)
    game.remove_effects(owner.id, lambda effect: concerns_weapon(effect, {theirs.id}))
