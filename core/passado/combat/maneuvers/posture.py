"""Changing posture: by the maneuver, with a step, or for free."""

from collections.abc import Iterator

from passado.combat.base.maneuver import Maneuver, Pace, find_maneuver
from passado.combat.body.body_types import has_hands, stands_like_a_person
from passado.combat.body.holds import in_close_combat_or_hold
from passado.combat.movement.flying import is_airborne
from passado.combat.planning.choose_maneuver import acting, exert, incapacity, turn_lost
from passado.combat.planning.move_allowance import hexes_in
from passado.combat.planning.move_planner import HALTED, Planner
from passado.combat.space.occupancy import place
from passado.conditions.crippled import lame
from passado.conditions.grappled import PINNED
from passado.engine.command import Action, Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.errors import Refused
from passado.model.figure import Figure, Posture
from passado.model.turn import Stride

_VERBS = {
    Posture.STANDING: ("Stand", "stands up"),
    Posture.CROUCHING: ("Crouch", "crouches"),
    Posture.KNEELING: ("Kneel", "kneels"),
    Posture.SITTING: ("Sit", "sits"),
    Posture.CRAWLING: ("Crawl", "gets on all fours"),
    Posture.PRONE: ("Lie prone", "lies prone"),
    Posture.FACE_UP: ("Lie face up", "lies face up"),
}
_OF_A_BEAST = {
    **_VERBS,
    Posture.KNEELING: ("Sink low", "sinks low"),
    Posture.CRAWLING: ("Crawl", "crawls on its belly"),
    Posture.FACE_UP: ("Roll onto its back", "rolls onto its back"),
}
_OTHER_HEX = ":other-hex"


def _words(figure: Figure, posture: Posture) -> tuple[str, str]:
    """Returns the label and the log's verb for taking a posture, as they suit a figure's body."""
    if has_hands(figure.sheet):
        return _VERBS[posture]
    if posture is Posture.KNEELING and not figure.posture.upright:
        return "Get halfway up", "gets halfway up"
    return _OF_A_BEAST[posture]


def _cannot_take(figure: Figure, posture: Posture) -> str | None:
    if posture.upright and lame(figure):
        return "a leg is crippled"
    if posture.upright and figure.posture.lying:
        return "kneel, sit or crawl first" if has_hands(figure.sheet) else "get halfway up first"
    return None


def _postures(game: Game, figure: Figure) -> Iterator[Option]:
    for posture in _VERBS:
        if posture not in (figure.posture, Posture.CROUCHING):
            (label, _), reason = _words(figure, posture), _cannot_take(figure, posture)
            yield Option(id=posture, label=label, reason=reason)
            if (
                figure.sprawl
                and not posture.sprawled
                and not reason
                and not in_close_combat_or_hold(figure)
            ):
                yield Option(id=posture + _OTHER_HEX, label=f"{label}, in the other hex")


def posture_sentence(figure: Figure, posture: Posture) -> str:
    """Returns the sentence for a figure that is about to take a posture."""
    _, verb = _words(figure, posture)
    return f"{figure.name} {verb}."


def _change(game: Game, figure_id: str, choice: str) -> None:
    figure = game[figure_id]
    posture = Posture(choice.removesuffix(_OTHER_HEX))
    place(game, figure_id, figure.sprawl if choice.endswith(_OTHER_HEX) else None, posture=posture)
    game.note(posture_sentence(figure, posture), figure_id)


def _must_land(game: Game, figure: Figure) -> str | None:
    return "it must land first" if is_airborne(game, figure) else None


CHANGE_POSTURE = Maneuver(
    id="change-posture",
    name="Change Posture",
    summary="One change of posture. Getting up from the ground takes two.",
    pace=Pace.NONE,
    bar=_must_land,
    choices=_postures,
    perform=_change,
)


def _rise(figure: Figure) -> Stride:
    return Stride(kind="rise", hex=figure.hex, facing=figure.facing, cost=0)


def _shifts(game: Game, figure: Figure) -> Iterator[tuple[Posture, bool, str | None]]:
    """Yields each posture that needs no maneuver, whether it takes the step, and any bar."""
    unable = incapacity(figure) or (f"{figure.name} is pinned" if figure.has(PINNED) else None)
    unable = unable or _must_land(game, figure)
    if figure.posture is Posture.CROUCHING:
        yield Posture.STANDING, False, unable
    if figure.posture is Posture.STANDING:
        late = "it has moved more than a step" if hexes_in(game.turn.path) > 1 else None
        yield Posture.CROUCHING, False, unable or late
    if figure.posture in (Posture.STANDING, Posture.KNEELING):
        posture = Posture.KNEELING if figure.posture is Posture.STANDING else Posture.STANDING
        planner = Planner(game)
        no_step = hexes_in(game.turn.path) or not planner.fitting((*game.turn.path, _rise(figure)))
        spent = "it takes the whole of a step" if no_step else None
        yield (
            posture,
            True,
            unable or _cannot_take(figure, posture) or planner.why_immobile or spent,
        )


class Shift(Command):
    """The acting figure crouches or straightens up for free, or kneels or rises as its step."""

    kind = "shift"
    posture: Posture

    def run(self, game: Game) -> Procedure[None]:
        figure = acting(game)
        if figure.partner:
            raise Refused(f"{figure.name} cannot change posture while riding or ridden.")
        shift = next((s for s in _shifts(game, figure) if s[0] is self.posture), None)
        if shift is None:
            raise Refused(f"That takes a {find_maneuver(game, CHANGE_POSTURE.id).name} maneuver.")
        _, takes_step, reason = shift
        if reason:
            raise Refused(f"{figure.name} cannot {_VERBS[self.posture][0].lower()}: {reason}.")
        with game.requiring(lambda: turn_lost(game, figure.id)):
            yield from exert(game, figure.id)
            if takes_step:
                game.change_turn(path=(*game.turn.path, _rise(game[figure.id])))
            if takes_step or (self.posture is Posture.CROUCHING and hexes_in(game.turn.path)):
                game.mark_used(HALTED)
            _change(game, figure.id, self.posture)


def posture_actions(game: Game, figure: Figure) -> Iterator[Action]:
    if game.state.actor is figure and not figure.partner:
        for posture, takes_step, reason in _shifts(game, figure):
            if posture is not Posture.STANDING and not stands_like_a_person(figure.sheet):
                continue
            yield Action(
                id=f"shift:{posture}",
                label=_VERBS[posture][0],
                cost="step" if takes_step else "",
                group="Free actions",
                reason=reason,
                command=Shift(posture=posture),
            )
