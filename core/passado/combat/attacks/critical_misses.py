"""The results of a critical miss or parry. Each edition's miss table picks from these."""

from dataclasses import replace

from passado.combat.attacks.damage import minimum_damage, roll_hit
from passado.combat.attacks.resolve_melee import even_odds
from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against, roll_for, roll_target
from passado.combat.body.held_items import STUCK, Stuck, drop, let_go, unready
from passado.combat.body.hit_locations import find
from passado.combat.body.limbs_at_risk import striking_limb, wielding_limb
from passado.combat.movement.flying import is_airborne
from passado.combat.space.occupancy import can_cross
from passado.combat.status.crippling import cripple
from passado.combat.status.put_out import fall
from passado.conditions.off_balance import unbalance
from passado.dice import ONE_DIE, THREE_DICE
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.engine.rolls import RollTotal
from passado.model.sheet import Damage, Mode, Part, Weapon
from passado.records import record
from passado.wording import counted

HALF_AN_HOUR = 1800
BREAKS = (3, 4, 17, 18)


@record
class CriticalMiss:
    """A fumbled attack or parry that is being resolved."""

    game: Game
    figure: str
    foe: str
    weapon: Weapon
    mode: Mode
    parrying: bool = False
    roll: RollTotal | None = None
    """The roll on the critical miss table, once it is made."""

    def rolled(self) -> Procedure["CriticalMiss"]:
        """Rolls on the table, and returns a copy with that roll."""
        question = Roll(key="fumble", figure=self.figure, title="Critical miss", dice=THREE_DICE)
        return replace(self, roll=(yield from self.game.roll(question)))

    @property
    def total(self) -> int:
        assert self.roll
        return min(max(self.roll.total, 3), 18)

    def log(self, text: str) -> None:
        """Logs the figure's name followed by a text, in which {weapon} stands for its weapon."""
        text = text.replace("{weapon}", self.weapon.noun)
        working = f"critical miss table: {self.roll.working}" if self.roll else ""
        name = self.game[self.figure].name
        self.game.note(f"{name}{text}.", self.figure, self.roll, working=working, kind="condition")

    def again(self, why: str) -> Procedure["CriticalMiss"]:
        """Logs a text, and returns a copy with a new roll on the table."""
        self.log(why)
        return (yield from self.rolled())


def shatter(miss: CriticalMiss) -> None:
    miss.log("’s {weapon} breaks")
    let_go(miss.game, miss.figure, miss.weapon.id)


def breaks(miss: CriticalMiss) -> Procedure[None]:
    """Breaks the weapon. A solid or fine one or a gun rolls again, and may be only dropped."""
    weapon = miss.weapon
    solid = all(m.damage and m.damage.type == "cr" and not m.flail for m in weapon.modes)
    if solid or miss.mode.firearm or weapon.quality in ("fine", "very fine"):
        miss = yield from miss.again("’s {weapon} takes a hard knock")
        if miss.total not in BREAKS:
            drops(miss)
            return
    shatter(miss)


def drops(miss: CriticalMiss) -> None:
    if miss.weapon.quality == "cheap":
        shatter(miss)
    else:
        miss.log(" drops the {weapon}")
        drop(miss.game, miss.figure, miss.weapon.id)


def twists(miss: CriticalMiss) -> None:
    grip = miss.game[miss.figure].grip(miss.weapon.id)
    miss.log("’s {weapon} twists in the hand, and needs an extra Ready")
    unready(miss.game, miss.figure, miss.weapon.id, 1 + (grip.unready if grip else 0))


def loses_balance(miss: CriticalMiss) -> None:
    miss.log(" is off balance until the next turn")
    unbalance(miss.game, miss.figure)


def falls(miss: CriticalMiss) -> None:
    if not miss.mode.melee:
        loses_balance(miss)
        return
    miss.log(" falls down")
    fall(miss.game, miss.figure)


def strains(miss: CriticalMiss) -> Procedure[None]:
    game, figure = miss.game, miss.game[miss.figure]
    limb = striking_limb(game, figure, miss.weapon)
    if limb.side is None:
        loses_balance(miss)
        return
    miss.log(f" strains the {limb.name}, which is useless for half an hour")
    yield from cripple(game, figure.id, limb, "strained", HALF_AN_HOUR, lets_go=False)


def hurt_self(miss: CriticalMiss, damage: Damage, where: str, *, half: bool) -> Procedure[None]:
    game, edition = miss.game, EDITION.of(miss.game)
    location = find(game, game[miss.figure], where)
    hit = yield from roll_hit(game, miss.figure, miss.figure, damage, location)
    basic = max(minimum_damage(damage), hit.basic // 2) if half else hit.basic
    yield from edition.wound(game, replace(hit, basic=basic))


def hits_self(miss: CriticalMiss, *, half: bool) -> Procedure[None]:
    game, damage = miss.game, miss.mode.damage
    part = Part.ARM if (yield from even_odds(game, "limb")) else Part.LEG
    limb = wielding_limb(game, game[miss.figure], part, miss.weapon)
    if not (yield from even_odds(game, "side")):
        limb = replace(limb, side="left" if limb.side == "right" else "right")
    how = "turns in the hand" if miss.mode.melee else "lets fly too soon"
    miss.log(f"’s {{weapon}} {how}, and hits its wielder{' for half damage' if half else ''}")
    if damage:
        yield from hurt_self(miss, damage, limb.id, half=half)


def flings(miss: CriticalMiss) -> Procedure[None]:
    """Sends a swung weapon flying. A parry, a thrust or a shot only drops it."""
    if miss.parrying or not (miss.mode.swung and miss.mode.melee):
        drops(miss)
    else:
        yield from flies_off(miss)


def flies_off(miss: CriticalMiss) -> Procedure[None]:
    game, figure, damage = miss.game, miss.game[miss.figure], miss.mode.damage
    yards = yield from game.roll(Roll(key="flung", figure=None, title="Yards", dice=ONE_DIE))
    ahead = yield from even_odds(game, "side")
    at = figure.hex
    for _ in range(yards.total):
        onward = at.neighbor(figure.facing + (0 if ahead else 3))
        at = onward if can_cross(game.state, at, onward) else at
    way = f"{counted(at.distance(figure.hex), 'yard')} {'ahead' if ahead else 'behind'}"
    landing = "and falls underfoot" if at == figure.hex else f"and lands {way}"
    miss.log(f"’s {{weapon}} flies from the hand, {landing}")
    drop(game, figure.id, miss.weapon.id, at)
    struck = next((f for f in game.state.figures_at(at) if f.id != figure.id and not f.out), None)
    if struck and damage:
        roll = yield from roll_for(
            game, struck.id, "duck", "to duck the weapon", against(game, "DX", Purpose.REACTION)
        )
        game.note(f"{struck.name} {'ducks' if roll.success else 'is in its way'}.", struck.id, roll)
        if not roll.success:
            yield from hurt_self(replace(miss, figure=struck.id), damage, Part.TORSO, half=True)


def fumble_defense(game: Game, defense: Defense) -> None:
    """Applies a fumbled Block, which unreadies the shield, or a fumbled Dodge, which is a fall."""
    figure = game[defense.defender]
    if defense.weapon:
        unready(game, figure.id, defense.weapon.id)
        text = f"{figure.name}’s {defense.weapon.noun} is knocked out of line."
        game.note(text, figure.id, kind="condition")
    elif not figure.posture.lying:
        fall(game, figure.id)
        game.note(f"{figure.name} falls down.", figure.id, kind="condition")


def risk_breakage(game: Game, strike: Strike, weapon: Weapon) -> Procedure[None]:
    """Rolls to see if the defender's weapon breaks, if it met one heavy enough to break it."""
    figure_id, breaks_on = strike.defender, EDITION.of(game).breaks_on(game, strike, weapon)
    if breaks_on < 1:
        return
    name = weapon.noun
    question = Roll(key="breakage", figure=figure_id, title=f"Does the {name} break?", dice=ONE_DIE)
    roll = yield from game.roll(question)
    broken = roll.total <= breaks_on
    game.note(
        f"{game[figure_id].name}’s {name} {'breaks under' if broken else 'stands up to'} the blow.",
        figure_id,
        roll,
        working=f"breaks on {breaks_on} or less: {roll.working}",
        kind="condition" if broken else "action",
    )
    if broken:
        let_go(game, figure_id, weapon.id)


def stick_in_wound(game: Game, strike: Strike, injury: int) -> None:
    """Leaves a weapon such as a pick stuck in the wound, if it did injury."""
    if not (strike.mode.sticks and injury and game[strike.attacker].grip(strike.weapon.id)):
        return
    name = strike.weapon.noun
    unready(game, strike.attacker, strike.weapon.id)
    data = Stuck(weapon=strike.weapon.id, victim=strike.defender, injury=injury)
    game.add_effect(strike.attacker, STUCK.make(data, label=f"{name} stuck"), stack=True)
    text = f"{game[strike.attacker].name}’s {name} sticks in the wound."
    game.note(text, strike.attacker, kind="condition")


def recover_from_kick(game: Game, figure_id: str) -> Procedure[None]:
    """Has a figure whose kick missed roll to stay up. One in the air has no footing to lose."""
    if not is_airborne(game, game[figure_id]):
        yield from keep_footing(game, figure_id)


def keep_footing(game: Game, figure_id: str, penalty: int = 0) -> Procedure[None]:
    """Has a figure roll DX, and fall if it fails."""
    if game[figure_id].posture.lying:
        return
    roll = yield from roll_for(
        game,
        figure_id,
        "balance",
        "to stay up",
        lambda f: roll_target(game, f, "DX", Purpose.REACTION, Purpose.BALANCE).plus(
            penalty, "kicking"
        ),
    )
    name = game[figure_id].name
    game.note(f"{name} {'stays up' if roll.success else 'falls'}.", figure_id, roll)
    if not roll.success:
        fall(game, figure_id)
