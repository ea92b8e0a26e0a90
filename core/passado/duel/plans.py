"""What a duel remembers: who fights whom, and how each means to go about it."""

from enum import StrEnum
from fractions import Fraction
from typing import Literal

from pydantic import Field

from passado.conditions.definition import Badge, ConditionDef
from passado.engine.game import Game
from passado.engine.ruleset import Setting
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.base import Frozen
from passado.model.effect import EffectType, NoData
from passado.model.events import FightEffectsChanged
from passado.model.state import State

ID = "cinematic-duel"
DUELING = ConditionDef(
    "dueling", NoData, label="dueling", visible=True, badge=Badge("dueling", rank=80)
)
DISARM = "weapon"
"""The `Style.target` that means the foe's weapon, in place of a hit location."""

BARE_HANDS = Setting(f"{ID}.unarmed", "Bare hands against a weapon are at −2", default=True)
REACH = Setting(f"{ID}.reach", "The longer reach is at +1", default=True)
NO_REPEATS = Setting(f"{ID}.no-repeats", "A stunt cannot be repeated, even at −2")


class Tempo(StrEnum):
    STEADY = "Steady"
    DEFENSIVE = "Defensive"
    COMPLETE_DEFENSE = "Complete Defense"
    OFFENSIVE = "Offensive"
    RUSHED = "Rushed Offensive"

    @property
    def factor(self) -> Fraction:
        """Returns what it multiplies a contest's time by."""
        return Fraction(("1", "2", "5", "1/2", "1/5")[list(Tempo).index(self)])


class Stunt(Frozen):
    words: str
    skill: str
    negated_with: str
    consequence: str = ""
    """What a failure brings in place of −1."""
    to: Hex | None = None
    """Where it takes the fighter, if it succeeds."""


class Trick(Frozen):
    """A hex to lead the foe to, or a ruse in words."""

    skill: str
    resisted_with: str
    hex: Hex | None = None
    words: str = ""


class Change(Frozen):
    """A different kind of fight, which a win brings about in place of a wound."""

    kind: Literal["fists", "pick-up", "over-edge", "unhorse", "other"]
    weapon: str = ""
    words: str = ""
    skill: str = ""

    @property
    def aim(self) -> str:
        aims = {
            "fists": "start a brawl",
            "pick-up": "get to a weapon",
            "unhorse": "unhorse the foe",
            "over-edge": "force the foe over the edge",
        }
        return aims.get(self.kind) or f"change the fight ({self.words.rstrip(' .')})"


class Style(Frozen):
    """How one fighter goes into a contest. The last four fields last for one contest only."""

    attack: str | None = None
    """The id of its attack, or None for the best."""
    defense: str | None = None
    tempo: Tempo = Tempo.STEADY
    mobile: bool = False
    vectors: bool = False
    target: str | None = None
    intensive: int = Field(default=0, ge=0, le=2)
    stunt: Stunt | None = None
    trick: Trick | None = None
    change: Change | None = None

    @property
    def afterward(self) -> "Style":
        """Returns the style without the choices that last for only one contest."""
        return self.but(intensive=0, stunt=None, trick=None, change=None)


class Pair(Frozen):
    styles: dict[str, Style]
    """The styles of exactly two figures, by id."""
    since: int
    """The second at whose end this contest began."""

    @property
    def fighters(self) -> tuple[str, str]:
        first, second = self.styles
        return first, second

    def foe_of(self, figure_id: str) -> str:
        return next(other for other in self.styles if other != figure_id)


class Duel(Frozen):
    pairs: tuple[Pair, ...] = ()
    quarry: dict[str, str] = {}
    """The foe that a fighter with several has chosen to hurt."""
    stunts: tuple[tuple[str, str, str], ...] = ()
    """Each stunt tried: by whom, on whom, and its words."""
    coordinated: dict[str, tuple[str, ...]] = {}
    """For each fighter ganged up on in this situation, the attackers who won their roll."""
    shock: dict[str, tuple[int, int]] = {}
    """A fighter's latest shock: the second, and the penalty."""

    def pairs_of(self, figure_id: str) -> list[Pair]:
        return [pair for pair in self.pairs if figure_id in pair.styles]

    def foes_of(self, figure_id: str) -> list[str]:
        return [pair.foe_of(figure_id) for pair in self.pairs_of(figure_id)]

    def quarry_of(self, figure_id: str) -> str:
        foes = self.foes_of(figure_id)
        return self.quarry[figure_id] if self.quarry.get(figure_id) in foes else foes[0]

    def find(self, one: str, other: str) -> Pair | None:
        return next((pair for pair in self.pairs if {one, other} == set(pair.styles)), None)

    def pair(self, one: str, other: str) -> Pair:
        if pair := self.find(one, other):
            return pair
        raise Refused("Those two are not dueling.")

    def with_pair(self, new: Pair) -> "Duel":
        same = (new if set(old.styles) == set(new.styles) else old for old in self.pairs)
        return self.but(pairs=tuple(same) if self.find(*new.fighters) else (*self.pairs, new))


_DUEL = EffectType(ID, Duel)


def duel_of(state: State) -> Duel:
    """Returns the duel, without pairs of which one has fallen, gone or changed sides."""
    duel = _DUEL.of(state)
    if duel is None:
        return _NO_DUEL

    def live(pair: Pair) -> bool:
        able = [state[key] for key in pair.styles if key in state.figures and not state[key].out]
        return len({figure.side for figure in able}) == 2

    under_way = ID in state.rules.options and state.phase == "fighting"
    return duel.but(pairs=tuple(pair for pair in duel.pairs if under_way and live(pair)))


def store_duel(game: Game, duel: Duel) -> None:
    """Stores the duel in the state, and updates who has the dueling condition."""
    others = (effect for effect in game.state.effects if effect.kind != ID)
    game.emit(FightEffectsChanged(effects=(*others, _DUEL.make(duel))))
    for figure in game.state.figures.values():
        if not duel.pairs_of(figure.id):
            DUELING.end(game, figure.id)
        elif not figure.has(DUELING):
            game.add_effect(figure.id, DUELING.make({}))


_NO_DUEL = Duel.model_construct()
