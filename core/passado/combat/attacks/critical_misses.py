"""What can go wrong with a blow or a parry. Each edition's miss table picks from these."""

from dataclasses import dataclass, replace

from passado.combat.attacks.damage import least, roll_hit
from passado.combat.attacks.resolve_melee import even_odds
from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against, roll_for, roll_target
from passado.combat.body.held_items import STUCK, Stuck, drop, let_go, unready
from passado.combat.body.hit_locations import find
from passado.combat.body.limbs_at_risk import own, striking_limb
from passado.combat.space.occupancy import can_cross
from passado.combat.status.crippling import cripple
from passado.combat.status.put_out import fall
from passado.conditions.off_balance import unbalance
from passado.dice import ONE_DIE, THREE_DICE
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.engine.rolls import Tally
from passado.model.sheet import Damage, Mode, Part, Weapon
from passado.wording import counted

HALF_AN_HOUR = 1800
BREAKS = (3, 4, 17, 18)


@dataclass(frozen=True)
class Mishap:
    game: Game
    figure: str
    foe: str
    weapon: Weapon
    mode: Mode
    parrying: bool = False
    roll: Tally | None = None
    """The roll on the table, which the first sentence carries."""

    def rolled(self) -> Procedure["Mishap"]:
        question = Roll(key="fumble", figure=self.figure, title="Critical miss", dice=THREE_DICE)
        return replace(self, roll=(yield from self.game.roll(question)))

    @property
    def total(self) -> int:
        assert self.roll
        return min(max(self.roll.total, 3), 18)

    def tell(self, text: str) -> None:
        text = text.replace("{weapon}", self.weapon.noun)
        working = f"critical miss table: {self.roll.working}" if self.roll else ""
        name = self.game[self.figure].name
        self.game.note(f"{name}{text}.", self.figure, self.roll, working=working, kind="condition")

    def again(self, why: str) -> Procedure["Mishap"]:
        self.tell(why)
        return (yield from self.rolled())


def shatter(mishap: Mishap) -> None:
    mishap.tell("’s {weapon} breaks")
    let_go(mishap.game, mishap.figure, mishap.weapon.id)


def breaks(mishap: Mishap) -> Procedure[None]:
    """A solid or fine weapon breaks only on a second such result, and is otherwise dropped."""
    weapon = mishap.weapon
    solid = all(m.damage and m.damage.type == "cr" and not m.flail for m in weapon.modes)
    if solid or mishap.mode.firearm or weapon.quality in ("fine", "very fine"):
        mishap = yield from mishap.again("’s {weapon} takes a hard knock")
        if mishap.total not in BREAKS:
            drops(mishap)
            return
    shatter(mishap)


def drops(mishap: Mishap) -> None:
    if mishap.weapon.quality == "cheap":
        shatter(mishap)
    else:
        mishap.tell(" drops the {weapon}")
        drop(mishap.game, mishap.figure, mishap.weapon.id)


def twists(mishap: Mishap) -> None:
    grip = mishap.game[mishap.figure].grip(mishap.weapon.id)
    mishap.tell("’s {weapon} twists in the hand, and needs an extra Ready")
    unready(mishap.game, mishap.figure, mishap.weapon.id, 1 + (grip.unready if grip else 0))


def loses_balance(mishap: Mishap) -> None:
    mishap.tell(" is off balance until the next turn")
    unbalance(mishap.game, mishap.figure)


def falls(mishap: Mishap) -> None:
    if not mishap.mode.melee:
        loses_balance(mishap)
        return
    mishap.tell(" falls down")
    fall(mishap.game, mishap.figure)


def strains(mishap: Mishap) -> Procedure[None]:
    game, figure = mishap.game, mishap.game[mishap.figure]
    limb = striking_limb(game, figure, mishap.weapon)
    if limb.side is None:
        loses_balance(mishap)
        return
    mishap.tell(f" strains the {limb.name}, which is useless for half an hour")
    yield from cripple(game, figure.id, limb, "strained", HALF_AN_HOUR, lets_go=False)


def hurt_self(mishap: Mishap, damage: Damage, where: str, *, half: bool) -> Procedure[None]:
    game, edition = mishap.game, EDITION.of(mishap.game)
    location = find(game, game[mishap.figure], where)
    hit = yield from roll_hit(game, mishap.figure, mishap.figure, damage, location)
    basic = max(least(damage), hit.basic // 2) if half else hit.basic
    yield from edition.wound(game, replace(hit, basic=basic))


def hits_self(mishap: Mishap, *, half: bool) -> Procedure[None]:
    game, damage = mishap.game, mishap.mode.damage
    part = Part.ARM if (yield from even_odds(game, "limb")) else Part.LEG
    limb = own(game, game[mishap.figure], part, mishap.weapon)
    if not (yield from even_odds(game, "side")):
        limb = replace(limb, side="left" if limb.side == "right" else "right")
    how = "turns in the hand" if mishap.mode.melee else "lets fly too soon"
    mishap.tell(f"’s {{weapon}} {how}, and hits its wielder{' for half damage' * half}")
    if damage:
        yield from hurt_self(mishap, damage, limb.id, half=half)


def flings(mishap: Mishap) -> Procedure[None]:
    if mishap.parrying or not (mishap.mode.swung and mishap.mode.melee):
        drops(mishap)
    else:
        yield from flies_off(mishap)


def flies_off(mishap: Mishap) -> Procedure[None]:
    game, figure, damage = mishap.game, mishap.game[mishap.figure], mishap.mode.damage
    yards = yield from game.roll(Roll(key="flung", figure=None, title="Yards", dice=ONE_DIE))
    ahead = yield from even_odds(game, "side")
    at = figure.hex
    for _ in range(yards.total):
        onward = at.neighbor(figure.facing + (0 if ahead else 3))
        at = onward if can_cross(game.state, at, onward) else at
    way = f"{counted(at.distance(figure.hex), 'yard')} {'ahead' if ahead else 'behind'}"
    landing = "and falls underfoot" if at == figure.hex else f"and lands {way}"
    mishap.tell(f"’s {{weapon}} flies from the hand, {landing}")
    drop(game, figure.id, mishap.weapon.id, at)
    struck = next((f for f in game.state.figures_at(at) if f.id != figure.id and not f.out), None)
    if struck and damage:
        roll = yield from roll_for(
            game, struck.id, "duck", "to duck the weapon", against(game, "DX", Purpose.REACTION)
        )
        game.note(f"{struck.name} {'ducks' if roll.success else 'is in its way'}.", struck.id, roll)
        if not roll.success:
            yield from hurt_self(replace(mishap, figure=struck.id), damage, Part.TORSO, half=True)


def botch(game: Game, defense: Defense) -> None:
    """A fumbled Block unreadies the shield, and a fumbled Dodge is a fall."""
    figure = game[defense.defender]
    if defense.weapon:
        unready(game, figure.id, defense.weapon.id)
        text = f"{figure.name}’s {defense.weapon.noun} is knocked out of line."
        game.note(text, figure.id, kind="condition")
    elif not figure.posture.lying:
        fall(game, figure.id)
        game.note(f"{figure.name} falls down.", figure.id, kind="condition")


def risk_breakage(game: Game, strike: Strike, weapon: Weapon) -> Procedure[None]:
    """Rolls for the defender's weapon, if it has met one heavy enough to break it."""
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


def stick(game: Game, strike: Strike, injury: int) -> None:
    """A swung point that has done harm stays in the wound."""
    if not (strike.mode.sticks and injury and game[strike.attacker].grip(strike.weapon.id)):
        return
    name = strike.weapon.noun
    unready(game, strike.attacker, strike.weapon.id)
    data = Stuck(weapon=strike.weapon.id, victim=strike.defender, injury=injury)
    game.affect(strike.attacker, STUCK.make(data, label=f"{name} stuck"), stack=True)
    text = f"{game[strike.attacker].name}’s {name} sticks in the wound."
    game.note(text, strike.attacker, kind="condition")


def keep_footing(game: Game, figure_id: str, penalty: int = 0) -> Procedure[None]:
    if game[figure_id].posture.lying:
        return
    roll = yield from roll_for(
        game,
        figure_id,
        "balance",
        "to stay up",
        lambda f: roll_target(game, f, "DX", Purpose.REACTION).plus(penalty, "kicking"),
    )
    name = game[figure_id].name
    game.note(f"{name} {'stays up' if roll.success else 'falls'}.", figure_id, roll)
    if not roll.success:
        fall(game, figure_id)
