"""Takes out of a fight's record, before the party's view is made, what must never be in it."""

from passado.combat.sequence.figure_names import STRANGER
from passado.engine.history import Step
from passado.model.events import Event, Joined, Note, Tagged
from passado.model.figure import Figure, Tag
from passado.model.state import State
from passado.wording import is_secret

_UNKNOWN_SIDE = "Unknown"


class Redaction:
    """Replaces secret names, and treats as an NPC throughout whoever is no player's figure now.

    A figure that was marked as a player's by mistake thus leaves nothing behind once unmarked.
    """

    def __init__(self, players: frozenset[str]) -> None:
        self._players = players
        self._secret_names: set[str] = set()

    def of_state(self, state: State) -> State:
        return state.but(
            figures={key: self._figure(figure) for key, figure in state.figures.items()},
            removed={key: self._figure(figure) for key, figure in state.removed.items()},
        )

    def of_step(self, step: Step) -> Step:
        return step.but(events=tuple(map(self._event, step.events)))

    def _event(self, event: Event) -> Event:
        if isinstance(event, Tagged):
            return event.but(tag=self._tag(event.figure, event.tag))
        if isinstance(event, Joined):
            return event.but(figure=self._figure(event.figure))
        if isinstance(event, Note) and self._secret_names:
            return event.but(text=self._text(event.text), working=self._text(event.working))
        return event

    def _figure(self, figure: Figure) -> Figure:
        return figure.but(tag=self._tag(figure.id, figure.tag))

    def _tag(self, figure_id: str, tag: Tag) -> Tag:
        # Only a fight from an earlier release has a secret in `name`.
        if is_secret(tag.name):
            self._secret_names.add(tag.name)
            tag = tag.but(name=STRANGER, secret_name=tag.name)
        player = tag.player and figure_id in self._players
        return tag.but(player=player, side=public_side(tag.side), home=public_side(tag.home))

    def _text(self, text: str) -> str:
        # The longest first, so that no number is left over from "!Imp 12".
        for name in sorted(self._secret_names, key=len, reverse=True):
            text = text.replace(name, STRANGER)
        return text


def public_side(side: str) -> str:
    """Returns what the players call a side."""
    return _UNKNOWN_SIDE if is_secret(side) else side
