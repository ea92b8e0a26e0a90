"""Marking a weapon with a kind of damage, and the kinds that are worth offering."""

from passado.combat.base.hooks import SENSITIVITIES
from passado.engine.command import FigureCommand
from passado.engine.game import Game
from passado.errors import Refused
from passado.model.damage_kinds import USUAL_KINDS, markable, typed_kinds, with_kinds
from passado.model.events import SheetChanged
from passado.model.sheet import Sheet, Weapon


def kinds_that_matter(game: Game) -> tuple[str, ...]:
    """Returns the kinds of damage that some figure on the map is sensitive to."""
    figures = game.state.figures.values()
    of_bodies = (kind for figure in figures for kind in SENSITIVITIES.all(game, figure))
    of_armor = (kind for f in figures for layer in f.sheet.armor for kind in layer.dr_against)
    return markable((*of_bodies, *of_armor))


def kinds_to_offer(game: Game, *marked: str) -> tuple[str, ...]:
    """Returns the kinds for a menu, with those that matter in this fight first."""
    return markable((*kinds_that_matter(game), *marked, *USUAL_KINDS))


def weapon_kinds(weapon: Weapon) -> tuple[str, ...]:
    """Returns the kinds that a weapon or any of its modes has."""
    damages = (mode.damage for mode in weapon.modes if mode.damage)
    return markable(k for each in damages for k in with_kinds(each, weapon.kinds).kinds)


class MarkWeapon(FigureCommand):
    """Gives one of a figure's weapons a kind of damage for good, or takes one away."""

    kind = "mark-weapon"
    weapon: str
    mark: str
    on: bool = True

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        weapon = next((w for w in figure.sheet.weapons if w.id == self.weapon), None)
        if weapon is None:
            raise Refused(f"{figure.name} has no such weapon.")
        if not (kinds := typed_kinds([self.mark])):
            raise Refused("Name a kind of damage, such as silver or cold.")
        game.emit(SheetChanged(figure=figure.id, sheet=self._marked(figure.sheet, kinds)))
        counts = "now counts" if self.on else "no longer counts"
        text = f"{figure.name}’s {weapon.noun} {counts} as {', '.join(kinds)}."
        game.note(text, figure.id, kind="gm", secret=True)

    def _marked(self, sheet: Sheet, kinds: tuple[str, ...]) -> Sheet:
        def others(had: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(kind for kind in had if kind not in kinds)

        def changed(weapon: Weapon) -> Weapon:
            if self.on:
                return weapon.but(kinds=(*others(weapon.kinds), *kinds))
            modes = tuple(
                mode.but(damage=mode.damage and mode.damage.but(kinds=others(mode.damage.kinds)))
                for mode in weapon.modes
            )
            return weapon.but(kinds=others(weapon.kinds), modes=modes)

        weapons = tuple(changed(w) if w.id == self.weapon else w for w in sheet.weapons)
        return sheet.but(weapons=weapons, source=sheet.source and self._marked(sheet.source, kinds))
