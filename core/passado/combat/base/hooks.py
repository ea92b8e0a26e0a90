"""The moments at which an edition, an optional rule, a trait or a condition takes part."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from fractions import Fraction
from operator import attrgetter, itemgetter
from typing import Literal, NamedTuple

from passado.combat.base.attack_types import (
    AttackResult,
    Defense,
    Hit,
    Intervention,
    RolledAttack,
    RolledDefense,
    Strike,
    Threat,
    Wound,
)
from passado.combat.base.injury_types import (
    DR,
    Anatomy,
    Armored,
    Dying,
    Injury,
    Mortality,
    Wounding,
    WoundRoll,
)
from passado.combat.base.maneuver import DefenseKind, Maneuver
from passado.combat.base.roll_types import Hazard, SuccessRoll
from passado.combat.base.sight_types import Looking, Sight
from passado.engine.command import Action
from passado.engine.game import Game, Procedure
from passado.engine.hooks import Adjust, Notify, Offer, React, Replace
from passado.engine.questions import Option
from passado.model.battlefield import Terrain
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.sheet import AttackEffect, Damage, Mode, Weapon
from passado.model.target import Target
from passado.model.turn import Stride
from passado.records import record


@record(kw_only=True)
class Allowance:
    """How far a maneuver lets a figure go."""

    maneuver: Maneuver
    move: int
    points: int = 0
    hexes: int = 0
    """Hexes that can be moved whatever they cost."""
    sprint: int = 0
    """The extra points for a path that runs forward on good ground."""
    high_speed: str = ""
    """The medium in which Enhanced Move gives those points, on bad ground too."""
    extra_hexes: int = 0
    """The hexes that can be added to the end for free."""
    free_turn: Literal["any", "earned", "none"] = "any"


@record
class Feinting:
    """One side of a feint."""

    figure: Figure
    resisting: bool


class Wielding(NamedTuple):
    """A figure, and one way of using one of its weapons."""

    figure: Figure
    weapon: Weapon
    mode: Mode


class Wounded(NamedTuple):
    """A hit that has been applied, and what it did."""

    hit: Hit
    wound: Wound


@record
class ReadyTask:
    """Something that a Ready maneuver can do."""

    option: Option
    run: Callable[[Game, str], Procedure[None] | None]
    """Takes the game and the figure's id."""
    urgent: bool = False
    """A suggested turn does it before anything else."""


@record(kw_only=True)
class QuickLoad:
    """A roll that saves one second of reloading. If it fails, the turn becomes a Ready."""

    id: str
    """It is among the turn's `used` once the roll is made."""
    label: str
    deed: str
    """What a success does, such as "has an arrow out"."""
    target: Target
    last: bool = False
    """Whether it is the last second of reloading, which a failure still does. If not, it is the
    first, and a failure wastes it."""


class Landing(NamedTuple):
    """A swing or a drop that ends in a foe's hex."""

    mover: str
    foe: str
    speed: int
    from_above: bool


class Ended(NamedTuple):
    """A condition that has just ended, and the figure that had it."""

    figure: Figure
    effect: Effect


class Vision(IntEnum):
    """How far round a figure can see an attack coming."""

    FRONT = 0
    PERIPHERAL = 1
    ALL_ROUND = 2


# Each of these finds a figure in a hook's subject, for its traits and conditions to take part.
def _itself(figure: Figure | str) -> Figure | str:
    return figure


def _with_only_that(ended: Ended) -> Figure:
    return ended.figure.but(effects=(ended.effect,))


_first, _second = itemgetter(0), itemgetter(1)
_figure, _victim = attrgetter("figure"), attrgetter("victim")
_attacker, _defender = attrgetter("attacker"), attrgetter("defender")
_striker, _struck = attrgetter("strike.attacker"), attrgetter("strike.defender")

# The figure.
ROLL_TARGET = Adjust[SuccessRoll, Target](_figure)
"""Every success roll against a figure's own score. `success_rolls.roll_target` applies it."""
MOVE = Adjust[Figure, int](_itself)
EXERTION = Adjust[Figure, Fraction](_itself)
"""How many times the usual FP a figure loses to a long fight or a sprint."""
REST_SECONDS = Adjust[Figure, int](_itself)
"""The seconds of rest that give a figure back 1 FP."""
KNOCKBACK_ST = Adjust[Figure, int](_itself)
FIELD_OF_VISION = Adjust[Figure, Vision](_itself)
ALERTNESS = Offer[Figure, str](_itself)
"""What keeps a figure from freezing when it is surprised, and helps its side's initiative."""
ACTS_FIRST = Offer[Figure, str](_itself)
"""What puts a figure ahead of all who lack it in the turn order."""
FOREWARNED = Replace[str, bool](_itself)
"""A figure is about to be surprised. A handler returns True if it is not after all."""
STUN_BARS = Offer[Figure, str](_itself)
"""What keeps a figure from being stunned by anything."""
SURE_FOOTING = Offer[Figure, Terrain](_itself)
"""The bad ground on which a figure fights at no penalty."""
EITHER_HAND = Offer[Figure, str](_itself)
"""What lets a figure use its off hand at no penalty."""
MASTERY = Offer[Wielding, str](_figure)
"""What halves a figure's penalties for a Rapid Strike and for further parries with a weapon."""
WEAPON_DAMAGE = Adjust[Wielding, Damage](_figure)
"""A weapon's damage in a figure's hands, whatever the attack."""

# The senses. `combat.space.sight` asks these, for attacks, defenses and the players' view alike.
EYESIGHT = Adjust[Looking, Sight](attrgetter("observer"))
"""What the observer's eyes make of the light.

Better eyes lessen the penalty in `Phase.ADD`. Whatever blinds them returns a new `Sight` in
`Phase.CAP`, as `conditions.afflictions` does: `Sight(-10, "blinded", blind=True)`, or −6 for one
who is used to it. That covers attacks, defenses and the players' view, and leaves `OTHER_SENSES`
working.
"""
OTHER_SENSES = Offer[Looking, Sight](attrgetter("observer"))
"""What each sense that needs no eyes makes out. The best of these and the eyes counts."""
SEES_THROUGH_HAZE = Offer[Looking, str](attrgetter("observer"))
"""What lets the observer's eyes make out the target through smoke, fog or murk."""
INVISIBILITY = Offer[Figure, str](_itself)
"""The names of whatever makes a figure invisible."""
SEES_INVISIBLE = Offer[Figure, str](_itself)

# Injury. The `Adjust` hooks serve the odds too, so their handlers must change nothing.
ANATOMY = Adjust[Figure, Anatomy](_itself)
DAMAGE_RESISTANCE = Adjust[Armored, DR](_figure)
WOUNDING = Adjust[Hit, Wounding](_victim)
SENSITIVITIES = Offer[Figure, str](_itself)
"""The kinds of damage that a figure takes differently, which the GM is offered first."""
PAIN = Adjust[Figure, int](_itself)
"""How many times the usual shock a figure feels."""
WOUNDED = React[Wounded](attrgetter("hit.victim"))
"""Runs after all else that follows from a hit, even one that did no injury."""
MORTALITY = Adjust[Dying, Mortality](_figure)
WOUND_ROLLED = React[WoundRoll](_figure)
"""Runs once the roll's usual result has been applied."""
MARGIN_MATTERS = Offer[Figure, str](_itself)
"""What needs the exact margin of a figure's roll against death, which real dice must then give."""
IMMUNITY = Offer[tuple[Figure, Hazard], str](_first)
"""The names of whatever keeps a hazard from affecting a figure at all."""
INJURED = React[Injury](_victim)
"""A figure has lost HP, and has had the shock and any roll against death."""

# The turn. Subjects that are text are figure ids.
TURN_BEGINS = React[str](_itself)
TURN_CLOSING = React[str](_itself)
"""A turn is being ended, and a handler may still give it a maneuver."""
TURN_ENDS = React[str](_itself)
SITS_OUT = Offer[Figure, str](_itself)
"""Reasons why a figure takes no turns of its own just now."""
EACH_SECOND = React[Figure](_itself)
"""A second begins, for each figure that is not dead. Seconds that are skipped count too."""
CONDITION_ENDS = Notify[Ended](_with_only_that)
"""Of the figure's conditions, only the one that has ended takes part."""
SECOND_ENDS = React[None]()
HOLDS_CLOCK = Offer[None, str]()
"""Reasons why the next second must not begin yet."""
FIGHT_ENDS = React[str](_itself)
EXERTING = React[str](_itself)
"""A figure is about to move, act or defend, and may faint or collapse first."""
MANEUVER_BARS = Offer[tuple[Figure, Maneuver], str](_first)
ACTIONS = Offer[Figure, Action](_itself)
"""What the dock offers for a figure beside its maneuvers, on its turn or off it."""
READY_TASKS = Offer[Figure, ReadyTask](_itself)
"""What a Ready can do for a figure, besides handling its weapons."""
QUICK_LOADS = Offer[Wielding, QuickLoad](_figure)
MANEUVERS_A_TURN = Adjust[Figure, int](_itself)
"""How many maneuvers a figure takes in each of its turns."""
ALLOWANCE = Adjust[Figure, Allowance](_itself)
EXTRA_MOVEMENT = Offer[Figure, Action](_itself)
"""Actions that would let the acting figure move farther."""
OVERRUN = React[tuple[str, str]](_first, _second)
"""A big figure passes through a smaller one's hex. The subject is their two ids."""
LANDS_ON_FOE = React[Landing](attrgetter("mover"), attrgetter("foe"))
FIRE_ENTERED = React[str](_itself)
"""The acting figure has moved into suppression fire, and may be about to go on."""
AREA_ENTERED = React[tuple[str, Sequence[Stride]]](_first)
"""The acting figure has taken some strides into a lasting area, and may be about to go on."""
WAIT_OPTIONS = Offer[Figure, Option](_itself)

# The attack.
OPPONENT_STUDIED = React[tuple[str, str]](_first, _second)
"""An attacker gets a good look at a defender, before the attack. A preview runs it too."""
ATTACK_HINTS = Offer[Strike, str](_attacker, _defender)
ATTACK_OPTIONS = Offer[Strike, Option](_attacker, _defender)
SHOT_OPTIONS = Offer[Strike, Option](_attacker)
"""A missile's options, in place of `ATTACK_OPTIONS`."""
ATTACK_BARS = Offer[Strike, str](_attacker, _defender)
ATTACK_DECLARED = React[Strike](_attacker, _defender)
ATTACK_TARGET = Adjust[Strike, Target](_attacker, _defender)
SHOT_TARGET = Adjust[Strike, Target](_attacker)
"""A missile's target: after `ATTACK_TARGET`, or in its place if the mark is a hex."""
SHOOTS_IN_CLOSE = Offer[Wielding, str](_figure)
"""What lets a weapon other than a gun or a crossbow shoot in close combat."""
COUNTS_MARGIN = Offer[Strike, bool](_attacker, _defender)
"""Whether a rule needs the attack roll's exact margin, which real dice must then give."""
ANSWER_ATTACK = Replace[RolledAttack, AttackResult](_struck)
"""Takes the place of the defense. It runs for missed attacks too."""
ATTACK_DAMAGE = Adjust[Strike, Damage](_attacker, _defender)
HIT_EFFECTS = Offer[Strike, AttackEffect](_attacker)
"""What a hit does beside the effects of its weapon's own."""
MISSILE_WARDS = Offer[Strike, str](_defender)
"""What makes a missile miss a figure, however well it is aimed."""
ATTACK_FUMBLED = React[Strike](_attacker)
ATTACK_MADE = React[AttackResult](_striker, _struck)
FEINT_TARGET = Adjust[Strike, Target](_attacker, _defender)
FEINT_SKILLS = Adjust[Feinting, Mapping[str, Target]](_figure)
"""What one side may roll against, by weapon id or "DX". It takes the best."""

# The defense.
RESTING_DEFENSE = Adjust[tuple[Figure, DefenseKind], Target](_first)
"""A defense as the sheet would print it: to the front, with nothing of the situation."""
DEFENSE_BARS = Offer[Defense, str](_defender, _striker)
DEFENSE_COSTS = Offer[Defense, str](_defender)
"""What a defense gives up even when it works."""
RETREAT_BARS = Offer[Figure, str](_itself)
DEFENSE_EXTRAS = Offer[Strike, Option](_defender, _attacker)
INTERVENTIONS = Offer[Strike, Intervention]()
DEFENSE_DECLARED = React[Defense](_defender, _striker)
DEFENSE_TARGET = Adjust[Defense, Target](_defender, _striker)
UNDEFENDED = Replace[Strike, AttackResult](_defender)
"""A last chance against a hit that met no active defense."""
DEFENSE_MADE = React[RolledDefense](attrgetter("defense.defender"))
EVADE_AREA = Replace[Threat, Callable[[], None]]()
"""Runs before an area is struck, and returns whatever is left to do afterward."""
