"""An attack, or a spell, that has reached a figure."""

from passado.combat.base.attack_types import Hit, Location
from passado.combat.base.edition import EDITION
from passado.dice import Dice
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.sheet import Damage
from passado.records import record


@record(kw_only=True)
class Contact:
    attacker: str
    victim: str
    source: str
    """What the log calls it, such as "fire breath"."""
    location: Location
    origin: Hex | None = None
    from_front: bool = True
    large_area: bool = False
    halved: bool = False
    """Whether the victim is past its 1/2D range."""
    penetrating: int = 0
    """The attack's own damage that got through DR."""
    malediction: bool = False
    margin: int = 0
    """The attacker's margin of success, where the victim resists in a Quick Contest."""

    def hit(self, damage: Damage, basic: int) -> Hit:
        return Hit(
            victim=self.victim,
            basic=basic,
            damage=damage,
            location=self.location,
            origin=self.origin,
            from_front=self.from_front,
            large_area=self.large_area,
        )

    def dr(self, game: Game, divisor: float = 1) -> int:
        """Returns the DR where it has struck, against no type of damage in particular."""
        probe = self.hit(Damage(dice=Dice(0), type="", divisor=divisor), 0)
        return EDITION.of(game).predict(game, probe).dr
