"""The mana level of the place where a fight is."""

from enum import StrEnum
from typing import TypedDict

from passado.engine.command import Command
from passado.engine.game import Game
from passado.model.effect import EffectType
from passado.model.events import FightEffectsChanged
from passado.model.state import State

LOW_MANA_PENALTY = -5


class Mana(StrEnum):
    NONE = "no mana"
    LOW = "low mana"
    NORMAL = "normal mana"
    HIGH = "high mana"
    VERY_HIGH = "very high mana"


class _Level(TypedDict):
    level: str


_MANA = EffectType("mana", _Level, momentary=False)


def mana_of(state: State) -> Mana:
    stored = _MANA.of(state)
    return Mana(stored["level"]) if stored else Mana.NORMAL


class SetMana(Command):
    kind = "mana"
    anytime = True
    level: Mana

    def run(self, game: Game) -> None:
        others = tuple(effect for effect in game.state.effects if effect.kind != _MANA.id)
        game.emit(FightEffectsChanged(effects=(*others, _MANA.make({"level": self.level.value}))))
        game.note(f"This place has {self.level}.", secret=True)
