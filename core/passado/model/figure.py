"""A fighter on the map."""

from enum import StrEnum
from typing import Literal, TypedDict

from passado.geometry import Hex
from passado.model.base import Frozen
from passado.model.effect import Effect, EffectType, Expiry, Kind
from passado.model.memo import WithMemo
from passado.model.shape import shape
from passado.model.sheet import Sheet

SIDES = ("Blue", "Red", "Green", "Purple", "Gold", "Gray")

CLOSE_COMBAT = "close combat"


class Body(TypedDict):
    """The hexes that a multi-hex figure occupies."""

    facing: int
    offsets: list[list[int]]
    """Each hex, relative to the head."""


BODY = EffectType("body", Body, public_data=("facing", "offsets"))

Hand = Literal["main", "off", "both", "extra"]
"""What holds a weapon. A figure with Extra Arms has that many hands that are `extra`."""


class Posture(StrEnum):
    STANDING = "standing"
    CROUCHING = "crouching"
    KNEELING = "kneeling"
    SITTING = "sitting"
    CRAWLING = "crawling"
    PRONE = "prone"
    FACE_UP = "face up"

    @property
    def lying(self) -> bool:
        return self in _LYING

    @property
    def sprawled(self) -> bool:
        """Returns whether a figure in this posture takes two hexes."""
        return self in _SPRAWLED

    @property
    def upright(self) -> bool:
        return self in _UPRIGHT


_LYING = Posture.PRONE, Posture.FACE_UP
_SPRAWLED = *_LYING, Posture.CRAWLING
_UPRIGHT = Posture.STANDING, Posture.CROUCHING


class Cover(StrEnum):
    NONE = "none"
    PARTIAL = "partial"
    FULL = "full"


class Temperament(StrEnum):
    """How a figure fights when a turn is suggested for it."""

    RECKLESS = "reckless"
    STEADY = "steady"
    CAUTIOUS = "cautious"
    DISTANT = "keeps its distance"


class Morale(StrEnum):
    """When a figure's suggested turns give up the fight. One that cannot run surrenders."""

    STEADFAST = "fights to the end"
    BREAKS_WHEN_HURT = "flees when badly hurt"
    BREAKS_WITH_SIDE = "flees when half its side is gone"
    """It also flees when badly hurt."""
    TIMID = "flees when hurt"
    ESCAPES = "aims to escape"


class Drops(StrEnum):
    """When a figure is out of the fight. A mook goes sooner than the rules say."""

    BY_THE_RULES = "by the rules"
    AT_FAILED_ROLL = "at its first failed HT roll"
    AT_ZERO = "at 0 HP"


class Out(StrEnum):
    """The ids of the conditions that put a figure out of the fight, worst first."""

    DEAD = "dead"
    MORTALLY_WOUNDED = "mortally wounded"
    UNCONSCIOUS = "unconscious"
    COLLAPSED = "collapsed"


OUT_OF_THE_FIGHT = frozenset(Out)
FLED_ID, SURRENDERED_ID = "fled", "surrendered"
MOUNTED_ID, RIDDEN_ID = "mounted", "ridden"
_SADDLE_FEET = 3
_NOT_FIGHTING = OUT_OF_THE_FIGHT | {FLED_ID, SURRENDERED_ID}


class Grip(Frozen):
    """A weapon or shield in hand, and how it is held."""

    weapon: str
    hand: Hand = "main"
    unready: int = 0
    """Ready maneuvers needed before it can be used."""
    reach: int | None = None
    """The reach it is held at, for a weapon that needs a Ready to change it."""


class Tag(Frozen):
    """The GM's settings for a figure: its name, its side, and who controls it."""

    name: str
    secret_name: str = ""
    """The name that the GM typed with a leading `!`. Its `name` is then a numbered "Stranger"."""
    side: str = SIDES[0]
    side_guessed: bool = False
    """Passado picked its side. Such an NPC never lends its sight to the players' figures."""
    player: bool = False
    """A player's own figure. Nothing else opens a figure's sight or numbers to the players."""
    home: str = ""
    """The party's side, for a player's figure that is among NPCs of another. Empty otherwise."""
    player_rolls: bool = False
    """Whether its rolls wait for real dice, whoever throws them."""
    defends_itself: bool = False
    cover: Cover = Cover.NONE
    hidden: bool = False
    """Whether it is unknown to the other sides, and to the players unless it is theirs."""
    temperament: Temperament = Temperament.STEADY
    drops: Drops = Drops.BY_THE_RULES
    morale: Morale = Morale.STEADFAST
    faced: bool = False
    """Whether the GM chose its facing. If so, it does not turn to its foes during the setup."""
    known: bool = False
    """Whether the players have seen it since the fight began. Its name then no longer changes."""

    @property
    def npc(self) -> bool:
        return not self.player

    @property
    def lurks(self) -> bool:
        """Returns whether it is a hidden NPC, of which the players must learn nothing."""
        return self.hidden and self.npc

    @property
    def unmet(self) -> bool:
        return self.lurks and not self.known


class Figure(WithMemo):
    id: str
    sheet: Sheet
    tag: Tag
    hex: Hex
    facing: int = 0
    posture: Posture = Posture.STANDING
    sprawl: Hex | None = None
    """The second hex of a lying or crawling figure, if there was room for one."""
    altitude: int = 0
    """The yards that it is above the ground of its hex, flying or climbing."""
    hp: int
    fp: int
    grips: tuple[Grip, ...] = ()
    lost: tuple[str, ...] = ()
    """The ids of its weapons that are broken or on the ground."""
    effects: tuple[Effect, ...] = ()
    maneuver: str | None = None
    """The id of the maneuver that governs its defenses until its next turn."""
    turns: int = 0
    """How many turns it has begun."""

    @property
    def name(self) -> str:
        return self.tag.name

    @property
    def side(self) -> str:
        return self.tag.side

    @property
    def npc(self) -> bool:
        return self.tag.npc

    @property
    def hexes(self) -> tuple[Hex, ...]:
        """Returns the hexes that it occupies, with its own hex or its head's first."""
        if self.sheet.hexes == 1:
            return (self.hex,) if self.sprawl is None else (self.hex, self.sprawl)
        body = BODY.of(self)
        bent = body["offsets"] if body and body["facing"] == self.facing else None
        offsets = bent or shape(self.sheet.hexes, self.facing)
        return tuple(Hex(self.hex.q + q, self.hex.r + r) for q, r in offsets)

    @property
    def out(self) -> bool:
        """Returns whether it is dead, mortally wounded, unconscious or collapsed."""
        for effect in self.effects:  # noqa: SIM110  # `any` takes three times as long
            if effect.kind in _NOT_FIGHTING:
                return True
        return False

    @property
    def fled(self) -> bool:
        """Returns whether it has left the map by its edge."""
        return self.has(FLED_ID)

    @property
    def mount(self) -> str | None:
        """Returns the id of the figure that it rides, or None."""
        return self._partner(MOUNTED_ID) if self.effects else None

    @property
    def rider(self) -> str | None:
        return self._partner(RIDDEN_ID) if self.effects else None

    @property
    def partner(self) -> str | None:
        """Returns the id of its mount or of its rider, or None."""
        return self._partner(MOUNTED_ID, RIDDEN_ID) if self.effects else None

    def _partner(self, *kinds: str) -> str | None:
        for effect in self.effects:
            if effect.kind in kinds:
                return str(effect.data["partner"])
        return None

    @property
    def saddle(self) -> Hex:
        """Returns the hex in which a rider would sit on it."""
        return self.hexes[:2][-1]

    @property
    def lift(self) -> int:
        """Returns the feet by which flying, climbing or a mount raises it above the ground."""
        return 3 * self.altitude + (_SADDLE_FEET if self.mount else 0)

    @property
    def conditions(self) -> list[str]:
        """Returns the labels of its conditions, leaving out secret ones."""
        labels = [effect.label for effect in self.effects if effect.label and not effect.secret]
        if any(grip.unready for grip in self.grips):
            labels.append("unready")
        # The map shows close combat anyway, so it goes last, where a short label may cut it off.
        return sorted(dict.fromkeys(labels), key=CLOSE_COMBAT.__eq__)

    def effect(self, kind: Kind) -> Effect | None:
        """Returns its first effect of a kind, or None."""
        # Plain loops here and in `grip`: the rules ask thousands of times a turn.
        if self.effects:
            wanted = kind if isinstance(kind, str) else kind.id
            for effect in self.effects:
                if effect.kind == wanted:
                    return effect
        return None

    def all(self, kind: Kind) -> list[Effect]:
        """Returns its effects of a kind."""
        if not self.effects:
            return []
        wanted = kind if isinstance(kind, str) else kind.id
        return [effect for effect in self.effects if effect.kind == wanted]

    def has(self, kind: Kind) -> bool:
        if effects := self.effects:
            wanted = kind if isinstance(kind, str) else kind.id
            for effect in effects:
                if effect.kind == wanted:
                    return True
        return False

    def grip(self, weapon_id: str) -> Grip | None:
        for grip in self.grips:
            if grip.weapon == weapon_id:
                return grip
        return None

    def after_turns(self, turns: int | None) -> Expiry | None:
        """Returns the end of some more of its turns, or None if there is no number of them."""
        return Expiry(figure=self.id, turn=self.turns + turns, at="end") if turns else None

    def until_next_turn(self) -> Expiry:
        """Returns an expiry at the start of its next turn."""
        return Expiry(figure=self.id, turn=self.turns + 1, at="start")

    def through_next_turn(self) -> Expiry:
        """Returns an expiry at the end of its next turn."""
        return Expiry(figure=self.id, turn=self.turns + 1, at="end")
