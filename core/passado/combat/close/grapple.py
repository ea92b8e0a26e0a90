"""Taking hold of a foe, keeping it, and letting go."""

from collections.abc import Iterator

from passado.combat.attacks.attack_modifiers import LOCATION, location_penalty, posture_penalty
from passado.combat.attacks.fastening import OUT_OF_GRASP, follow
from passado.combat.attacks.resolve_melee import aimed_at
from passado.combat.base.attack_types import AttackResult, Location, Strike, Technique
from passado.combat.body.body_types import grasping_part, has_hands
from passado.combat.body.hit_locations import find, locations
from passado.combat.body.holds import (
    holds_by,
    holds_on,
    release,
    take_hold,
)
from passado.combat.close.contests import GRAPPLING_SKILLS
from passado.combat.close.unarmed import ONE_HAND, by_hand, grasp_bars, hands_to_use, skilled
from passado.combat.maneuvers.posture import posture_sentence
from passado.combat.movement.flying import is_airborne
from passado.combat.planning.choose_maneuver import acting
from passado.combat.space.occupancy import place
from passado.conditions.grappled import Hold
from passado.engine.command import Action, Command
from passado.engine.game import Game
from passado.errors import Refused
from passado.model.figure import Figure, Posture
from passado.model.sheet import Part
from passado.model.target import Target

_NECK = Location("neck", Part.NECK, -5)


def handholds(game: Game, foe: Figure) -> list[Location]:
    """Returns the parts that can be held.

    A human has a neck even where the edition cannot wound one.
    """
    parts = [each for each in locations(game, foe) if each.part not in OUT_OF_GRASP]
    lacks_neck = not foe.sheet.plan and all(each.part is not Part.NECK for each in parts)
    return [*parts, _NECK] if lacks_neck else parts


def handhold(game: Game, foe: Figure, location_id: str) -> Location:
    named = (each for each in handholds(game, foe) if each.id == location_id)
    return next(named, None) or find(game, foe, location_id)


def half_penalty(foe: Figure, location: Location) -> int:
    return location_penalty(foe, location) // 2


def _must_kneel(game: Game, strike: Strike) -> bool:
    attacker, foe = game[strike.attacker], game[strike.defender]
    low = not foe.posture.upright and foe.sheet.size < attacker.sheet.size + 2
    standing = attacker.posture.upright and not is_airborne(game, attacker)
    return strike.technique is GRAPPLE and low and standing


def _aim(game: Game, strike: Strike, target: Target) -> Target:
    attacker, foe, location = game[strike.attacker], game[strike.defender], strike.location
    if location:
        target = target.plus(half_penalty(foe, location), location.name, LOCATION)
    if _must_kneel(game, strike):
        to_come = posture_penalty(Posture.KNEELING) - posture_penalty(attacker.posture)
        target = target.plus(to_come, Posture.KNEELING)
    return target.plus(max(0, attacker.sheet.size - foe.sheet.size), "bigger")


def kneel_to_grapple(game: Game, strike: Strike) -> None:
    if strike.technique and _must_kneel(game, strike):
        text = posture_sentence(game[strike.attacker], Posture.KNEELING)
        place(game, strike.attacker, posture=Posture.KNEELING)
        game.note(text, strike.attacker)


def _bars(game: Game, strike: Strike) -> Iterator[str]:
    if strike.location and strike.location.part in OUT_OF_GRASP:
        yield f"the {strike.location.name} cannot be held"
    yield from grasp_bars(game[strike.attacker])


def seize(game: Game, outcome: AttackResult) -> None:
    """Takes hold of the part or the weapon that a grapple has hit."""
    strike, location = outcome.strike, outcome.strike.location
    attacker, foe, name = game[strike.attacker], game[strike.defender], aimed_at(strike)
    assert location
    hands = hands_to_use(attacker)[: 1 if strike.mode.usage == ONE_HAND else 2]
    gone = strike.target_weapon and not foe.grip(strike.target_weapon.id)
    if gone or not (hands and follow(game, strike)):
        game.note(f"{foe.name} is out of {attacker.name}’s grasp.", attacker.id)
        return
    already = [h for hold in holds_on(foe, attacker.id) if hold.name == name for h in hold.hands]
    hold = Hold(
        holder=attacker.id,
        victim=foe.id,
        name=name,
        part=location.part,
        limb=location.hand(foe.sheet) if location.grips else None,
        prize=strike.target_weapon.id if strike.target_weapon else None,
        hands=tuple(hand for hand in ("main", "off") if hand in (*hands, *already)),
    )
    take_hold(game, hold)
    how = "both hands" if len(hold.hands) == 2 else "one hand"
    how = how if has_hands(attacker.sheet) else f"its {grasping_part(attacker.sheet)}"
    what = f"hold of {foe.name}’s {name}" if hold.prize else f"{foe.name} by the {name}"
    game.note(f"{attacker.name} has {what}, with {how}.", foe.id, kind="condition")


GRAPPLE = Technique(
    id="grapple",
    name="Grapple",
    summary="Take hold of the foe, who is then at −4 DX with that part and cannot walk away.",
    deed="grabs at {foe}’s {mark}",
    arms=lambda figure, foe: by_hand("grapple", figure, skilled(figure, *GRAPPLING_SKILLS)),
    mark="part",
    bars=_bars,
    hints=lambda game, strike: ["Hold the torso to pin, or the neck to strangle."],
    aim=_aim,
    apply_hit=seize,
)


class LetGo(Command):
    """The acting figure lets go of a foe, which is a free action."""

    kind = "let-go"
    foe: str
    part: str
    """The name of what is held."""
    one_hand: bool = False
    """Whether it keeps hold with the other hand."""

    def run(self, game: Game) -> None:
        figure = acting(game)
        hold = next(
            (h for h in holds_by(figure) if (h.victim, h.name) == (self.foe, self.part)), None
        )
        if hold is None:
            raise Refused(f"{figure.name} has no such hold.")
        what = f"{game[hold.victim].name}’s {hold.name}"
        if self.one_hand and len(hold.hands) == 2:
            take_hold(game, hold.but(hands=("off",)))
            game.note(f"{figure.name} takes one hand off {what}.", figure.id)
        else:
            release(game, hold)
            game.note(f"{figure.name} lets go of {what}.", figure.id)


def letting_go(game: Game, figure: Figure) -> Iterator[Action]:
    """Yields the actions by which a figure can release each of its holds."""
    for hold in holds_by(figure):
        what = f"{game[hold.victim].name}’s {hold.name}"
        for one_hand in (False, True)[: len(hold.hands)]:
            yield Action(
                id=f"{'free-hand' if one_hand else 'let-go'}:{hold.victim}:{hold.name}",
                label=f"Take one hand off {what}" if one_hand else f"Let go of {what}",
                group="Let go",
                command=LetGo(foe=hold.victim, part=hold.name, one_hand=one_hand),
            )
