"""Gathering things up after a fight, and going on to the next, here or on another map."""

from passado.combat.body.ammunition import refill
from passado.combat.body.holds import end_broken_holds
from passado.combat.gm.add_from_roster import starting_grips
from passado.combat.gm.edit_map import UseMap
from passado.combat.planning.choose_maneuver import incapacity
from passado.combat.sequence.joining import held_back, raise_alarm
from passado.combat.sequence.turns import begin_fight, next_turn, sides_standing
from passado.combat.space.occupancy import make_room, place
from passado.conditions.crippled import lame
from passado.engine.command import Command
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.evening.rest import between_fights, companions
from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Dropped
from passado.model.events import ClockChanged, DroppedChanged, GripsChanged, Left
from passado.model.figure import Posture
from passado.model.state import State
from passado.wording import listed

_MIDDLE, _ROOM = Hex(0, 0), 12


def left_lying(state: State, side: str) -> list[Dropped]:
    """Returns the weapons of a side's living figures that are on the ground."""
    owners = {figure.id for figure in companions(state, side)}
    return [each for each in state.dropped if each.owner in owners]


class Regroup(Command):
    """Has a side pick up its own weapons, get to its feet, reload, and take its arms in hand."""

    kind = "regroup"
    side: str

    def run(self, game: Game) -> None:
        between_fights(game.state)
        able = [figure for figure in companions(game.state, self.side) if not incapacity(figure)]
        if not able:
            raise Refused(f"Nobody of the {self.side} side can pick anything up.")
        found = left_lying(game.state, self.side)
        game.emit(DroppedChanged(dropped=tuple(d for d in game.state.dropped if d not in found)))
        for figure in companions(game.state, self.side):
            mine = {each.weapon for each in found if each.owner == figure.id}
            lost = tuple(weapon for weapon in figure.lost if weapon not in mine)
            grips = starting_grips(figure.but(lost=lost)) if figure in able else ()
            game.emit(GripsChanged(figure=figure.id, grips=grips, lost=lost))
        for figure in able:
            for weapon in figure.sheet.weapons:
                refill(game, figure.id, weapon)
            if not (figure.posture is Posture.STANDING or figure.mount or lame(figure)):
                place(game, figure.id, posture=Posture.STANDING)
        things = (game[each.owner].sheet.weapon(each.weapon).noun for each in found)
        verb = "regroup" if able[1:] else "regroups"
        working = f"picked up: {', '.join(things)}" if found else ""
        game.note(f"{listed([figure.name for figure in able])} {verb}.", working=working)


class NextFight(Command):
    """Starts a new fight where everyone stands. If no foe is in view, the nearest ones join it."""

    kind = "next-fight"

    def run(self, game: Game) -> Procedure[None]:
        between_fights(game.state)
        begin_fight(game, anew=True, by_rooms=True)
        fighters = [f for f in game.state.figures.values() if f.side in sides_standing(game.state)]
        if len(sides_standing(game.state)) < 2:
            foes = [f for f in held_back(game.state) if f.side != fighters[0].side]
            if not foes:
                raise Refused("There is nobody to fight. Add foes from the roster first.")
            raise_alarm(game, min(foes, key=lambda f: min(f.hex.distance(x.hex) for x in fighters)))
        yield from next_turn(game)


class LeaveMap(Command):
    """Takes a side to an empty map with what it had dropped, and leaves everyone else behind."""

    kind = "leave-map"
    side: str

    def run(self, game: Game) -> None:
        between_fights(game.state)
        going = [figure.id for figure in companions(game.state, self.side)]
        if not going:
            raise Refused(f"Nobody of the {self.side} side is left to go on.")
        if left_lying(game.state, self.side) and not all(incapacity(game[key]) for key in going):
            Regroup(side=self.side).run(game)
        names = listed([game[key].name for key in going])
        game.note(f"{names} {'go' if going[1:] else 'goes'} on to another place.")
        for key in [key for key in game.state.figures if key not in going]:
            game.emit(Left(figure=key))
        end_broken_holds(game)
        game.emit(DroppedChanged(dropped=()))
        game.emit(ClockChanged(phase="setup", round=game.state.round, gone=()))
        UseMap(battlefield=Battlefield()).run(game)
        for key, at in zip(
            going, sorted(_MIDDLE.within(_ROOM), key=_MIDDLE.distance), strict=False
        ):
            place(game, key, at)
        for key in going:
            make_room(game, key)
