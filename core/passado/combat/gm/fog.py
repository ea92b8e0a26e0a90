"""Revealing and hiding ground by hand."""

from passado.combat.gm.edit_map import region
from passado.combat.gm.setup import overriding
from passado.engine.command import Command
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Terrain, Veil
from passado.model.events import FogChanged
from passado.wording import counted

_BOUNDS = (Terrain.WALL, Terrain.ROCK)
_DEEDS = {
    Veil.REVEALED: "reveals {} to the players",
    Veil.HIDDEN: "hides {} from the players",
    Veil.BY_SIGHT: "leaves {} to the party’s sight",
}


def room(field: Battlefield, start: Hex) -> list[Hex]:
    """Returns the hexes round a hex up to any wall or doorway, with the solid ones around."""
    solid = {at: Terrain.WALL for at, it in field.terrain.items() if it in _BOUNDS}
    inside = region(field.but(terrain=solid), start, "terrain")
    return sorted({*inside, *(to for at in inside for to in at.neighbors() if to in solid)})


class Reveal(Command):
    """Says whether the players are shown some hexes or, with none given, the whole map."""

    kind = "reveal"
    anytime = True
    veil: Veil = Veil.REVEALED
    hexes: tuple[Hex, ...] | None = None

    def run(self, game: Game) -> None:
        state = game.state
        if self.hexes is None:
            if state.veil is self.veil and not state.veils:
                return
            game.emit(FogChanged(everywhere=self.veil))
            what = "the whole map"
        else:
            on_map = (at for at in self.hexes if at in state.battlefield)
            changed = {
                at: self.veil for at in on_map if state.veils.get(at, state.veil) != self.veil
            }
            if not changed:
                return
            game.emit(FogChanged(hexes=changed))
            what = counted(len(changed), "hex", "hexes")
        overriding(game, f"The GM {_DEEDS[self.veil].format(what)}.", secret=True)
