"""The moments of combat at which an edition or an optional rule can take part."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from passado.combat.base.attack_types import (
    Defended,
    Defense,
    Intervention,
    Strike,
    Swing,
    Threat,
    Verdict,
)
from passado.combat.base.maneuver import DefenseKind, Maneuver
from passado.engine.command import Action
from passado.engine.hooks import Adjust, Offer, React, Replace
from passado.engine.questions import Option
from passado.model.base import record
from passado.model.figure import Figure
from passado.model.sheet import Damage
from passado.model.target import Target


@record
class Allowance:
    """How far a maneuver lets a figure go."""

    maneuver: Maneuver
    move: int
    points: int = 0
    hexes: int = 0
    """Hexes that can be moved whatever they cost."""
    sprint: int = 0
    """More points, while the path runs forward on good ground."""
    extra_hexes: int = 0
    """Hexes that can be added to the end for nothing."""
    free_turn: Literal["any", "earned", "none"] = "any"


@dataclass(frozen=True)
class Feinting:
    """One side of a feint."""

    figure: Figure
    resisting: bool


# The turn. Subjects that are text are figure ids.
TURN_BEGINS = React[str]()
TURN_ENDS = React[str]()
SITS_OUT = Offer[Figure, str]()
"""Reasons why a figure takes no turns of its own just now."""
SECOND_ENDS = React[None]()
HOLDS_CLOCK = Offer[None, str]()
"""Reasons why the next second must not begin yet."""
FIGHT_ENDS = React[str]()
EXERTING = React[str]()
"""A figure is about to move, act or defend, and may give out first."""
MANEUVER_BARS = Offer[tuple[Figure, Maneuver], str]()
ACTIONS = Offer[Figure, Action]()
"""What the dock offers for a figure beside its maneuvers, on its turn or off it."""
ALLOWANCE = Adjust[Figure, Allowance]()
FARTHER = Offer[Figure, Action]()
"""Actions that would let the acting figure move farther."""
BARGING = React[tuple[str, str]]()
"""A big figure is in a smaller one's hex, on its way through."""
WAIT_OPTIONS = Offer[Figure, Option]()

# The attack.
SIZING_UP = React[tuple[str, str]]()
"""Attacker and defender, before the attack is chosen. A preview runs it too."""
ATTACK_HINTS = Offer[Strike, str]()
ATTACK_OPTIONS = Offer[Strike, Option]()
SHOT_OPTIONS = Offer[Strike, Option]()
"""For a missile, in place of `ATTACK_OPTIONS`."""
ATTACK_BARS = Offer[Strike, str]()
ATTACK_DECLARED = React[Strike]()
ATTACK_TARGET = Adjust[Strike, Target]()
SHOT_TARGET = Adjust[Strike, Target]()
"""For a missile: after `ATTACK_TARGET`, or in its place if the mark is a hex."""
COUNTS_MARGIN = Offer[Strike, bool]()
"""A rule that will compare the attack roll's margin says so, and it is then asked for in full."""
ANSWER_ATTACK = Replace[Swing, Verdict]()
"""Takes the place of the defense. It sees missed attacks too."""
ATTACK_DAMAGE = Adjust[Strike, Damage]()
ATTACK_FUMBLED = React[Strike]()
ATTACK_MADE = React[Verdict]()
FEINT_TARGET = Adjust[Strike, Target]()
FEINT_SKILLS = Adjust[Feinting, Mapping[str, Target]]()
"""What one side may roll against, by weapon id or "DX". It takes the best."""

# The defense.
RESTING_DEFENSE = Adjust[tuple[Figure, DefenseKind], Target]()
"""A defense as the sheet would print it: to the front, with nothing of the situation."""
DEFENSE_BARS = Offer[Defense, str]()
DEFENSE_COSTS = Offer[Defense, str]()
"""What a defense gives up even when it works."""
RETREAT_BARS = Offer[Figure, str]()
DEFENSE_EXTRAS = Offer[Strike, Option]()
INTERVENTIONS = Offer[Strike, Intervention]()
DEFENSE_DECLARED = React[Defense]()
DEFENSE_TARGET = Adjust[Defense, Target]()
UNDEFENDED = Replace[Strike, Verdict]()
"""A last chance against a hit that met no active defense."""
DEFENSE_MADE = React[Defended]()
EVADE_AREA = Replace[Threat, Callable[[], None]]()
"""Comes before an area is struck, and gives whatever is left to do afterward."""
