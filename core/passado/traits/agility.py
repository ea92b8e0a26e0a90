"""The traits that help a figure jump, fall, climb or swim."""

from collections.abc import Iterator

from passado.combat.movement.climbing import CLINGING_SPEED
from passado.combat.movement.falling import SOFT_LANDING
from passado.combat.movement.jumping import JUMP_FEET
from passado.combat.movement.swimming import AT_HOME_IN_WATER
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef

_MOST_DOUBLINGS = 10


def _lands_softly(trait: Trait, game: Game, figure: Figure) -> Iterator[str]:
    yield trait.name


def _doubles(trait: Trait, game: Game, figure: Figure, feet: float) -> float:
    return feet * (1 << min(trait.level, _MOST_DOUBLINGS))


def _clings(trait: Trait, game: Game, figure: Figure, speed: int) -> int:
    return max(speed, figure.sheet.basic_move // 2, 1)


def _swims(trait: Trait, game: Game, figure: Figure, at_home: bool) -> bool:
    return True


TRAITS = (
    TraitDef(id="catfall", name="Catfall", hooks=(SOFT_LANDING.own(_lands_softly),)),
    TraitDef(id="super-jump", name="Super Jump", leveled=True, hooks=(JUMP_FEET.own(_doubles),)),
    TraitDef(
        id="clinging",
        name="Clinging",
        also=("Spider-Climb", "Spider Climb"),
        hooks=(CLINGING_SPEED.own(_clings),),
    ),
    TraitDef(id="amphibious", name="Amphibious", hooks=(AT_HOME_IN_WATER.own(_swims),)),
)
