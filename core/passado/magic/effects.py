"""What a spell does to a subject that it has overcome."""

from collections.abc import Callable, Iterable
from typing import cast as as_type

from passado.combat.base.attack_types import Hit, Location
from passado.combat.base.edition import EDITION
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.body.held_items import held, lose_hold
from passado.combat.body.hit_locations import trunk
from passado.combat.space.occupancy import make_room
from passado.combat.status.crippling import cripple
from passado.combat.status.fright import fright_check
from passado.combat.status.healing import heal, healing_rate, regain, restore_fp
from passado.combat.status.put_out import fall
from passado.conditions.afflictions import AFFLICTIONS, afflict, label_of
from passado.conditions.definition import end_effect, end_effects
from passado.conditions.modifiers import NAMED, Modifiers
from passado.conditions.stunned import STUNNED, stun
from passado.dice import MOST_DICE, THREE_DICE, Dice
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.magic.enchanted import ENCHANTED, Enchantment
from passado.magic.order import Success
from passado.magic.table import Deed, Harm
from passado.model.events import Tagged
from passado.model.figure import Figure, Out
from passado.model.sheet import Damage
from passado.model.spell import OwnEffect
from passado.model.target import Target
from passado.wording import duration, signed

_TERROR = -3
_SEEN = {
    "invisibility": "vanishes",
    "flaming weapon": "has a weapon wreathed in flame",
    "roots": "is rooted to the spot",
    "itch": "starts to itch",
}
_SCORE_NAMES = {"move": "Move", "dodge": "Dodge", "db": "DB", "dr": "DR", "to_be_hit": "to be hit"}
_SCORE_NAMES |= {"st": "ST", "rolls": "other rolls"}


def times(dice: Dice, level: int) -> Dice:
    """Returns some dice for each of some levels: 6d-6 for six of 1d-1."""
    return Dice(min(dice.count * level, MOST_DICE), dice.adds * level, dice.times)


def damage_of(harm: Harm, level: int) -> Damage:
    kinds = (*harm.kinds, "magic")
    return Damage(
        dice=times(harm.dice, level), type=harm.type, kinds=kinds, explosive=harm.explosive
    )


def score_changes(each_level: Iterable[tuple[str, int]], level: int) -> str:
    """Returns a phrase such as "Move +2, Dodge +2"."""
    named = ((_SCORE_NAMES.get(score, score), by * level) for score, by in each_level)
    return ", ".join(f"{name} {signed(by)}" for name, by in named if by)


def affect(
    game: Game, cast: Success, subject_id: str, location: Location | None = None
) -> Procedure[None]:
    """Applies a spell to a subject. `location` is where a melee spell has touched it."""
    row = cast.spell.row
    if not cast.spell.played:
        yield from apply_own_effect(game, cast, subject_id)
        return
    if row.injury:
        damage = damage_of(row.injury, cast.level).but(ignores_dr=True)
        yield from _hurt(game, cast, subject_id, damage.dice, damage)
    if row.heals:
        heal(game, subject_id, row.heals * cast.level)
    if row.does == "cripple" and location:
        yield from cripple(
            game, subject_id, location, seconds=cast.spell.duration or 0, announced=True
        )
    elif row.does in _DEEDS:
        yield from _DEEDS[row.does](game, cast, game[subject_id]) or ()
    if row.affliction or row.each_level or row.grants:
        _enchant(game, cast, subject_id)


def _hurt(
    game: Game, cast: Success, subject_id: str, dice: Dice, damage: Damage | None
) -> Procedure[None]:
    edition, title = EDITION.of(game), f"{game[cast.caster].name} rolls damage"
    roll = None
    if dice.count:
        roll = yield from game.roll(Roll(key="damage", figure=cast.caster, title=title, dice=dice))
    amount, subject = max(0, roll.total if roll else dice.lowest), game[subject_id]
    if damage:
        hit = Hit(
            victim=subject_id,
            basic=amount,
            damage=damage,
            location=trunk(game, subject),
            roll=roll,
            knocks_back=False,
            cause="the spell",
        )
        yield from edition.wound(game, hit)
    else:
        game.note(f"The spell wounds {subject.name}.", subject_id, roll, kind="wound")
        yield from edition.injure(game, subject_id, amount)


def _label(game: Game, cast: Success, subject: Figure) -> str:
    """Returns a spell's label on its subject, who does not learn the name of a stranger's."""
    caster = game[cast.caster]
    strange = caster.npc and not subject.npc
    return cast.spell.row.felt if strange else cast.spell.name


def _enchantment(cast: Success) -> Enchantment:
    return Enchantment(
        casting=cast.id,
        caster=cast.caster,
        key=cast.spell.key,
        level=-cast.level if cast.reversed else cast.level,
        skill=cast.skill,
        margin=max(0, cast.skill - cast.roll),
    )


def _lay(
    game: Game, cast: Success, subject_id: str, data: Enchantment, seconds: int | None
) -> None:
    """Puts a spell on a subject. One with upkeep outlasts its time, for its caster to be asked."""
    subject = game[subject_id]
    ends = subject.after_turns(seconds and seconds + (cast.upkeep is not None))
    label = "" if "linked" in data else _label(game, cast, subject)
    game.add_effect(subject_id, ENCHANTED.make(data, label=label, ends=ends), stack=True)


def _enchant(game: Game, cast: Success, subject_id: str) -> None:
    spell, row, data = cast.spell, cast.spell.row, _enchantment(cast)
    if game[subject_id].has(Out.DEAD):
        return
    if row.grants == "vitality":
        # HP that are only lent mend no crippled limb.
        rate = healing_rate(game[subject_id])
        data["level"] = regain(game, subject_id, cast.level, times=rate)
    else:
        # Two castings of one spell never add up.
        same = ENCHANTED.where(lambda each: each["key"] == spell.key)
        earlier = [ENCHANTED.read(e)["level"] for e in game[subject_id].effects if same(e)]
        if max(earlier, default=0) > data["level"] > 0:
            text = f"{game[subject_id].name} already has a stronger {spell.name}."
            game.note(text, subject_id, secret=game[cast.caster].npc)
            return
        end_effects(game, subject_id, same)
    subject, caster = game[subject_id], game[cast.caster]
    lasts = f"for {duration(spell.duration)}" if spell.duration else ""
    if row.affliction:
        game.note(
            f"{subject.name} is {label_of(row.affliction)}.",
            subject_id,
            working=lasts,
            kind="condition",
            secret_working=caster.npc,
        )
        if not subject.has(row.affliction):
            afflict(game, subject_id, row.affliction, None)
            data["linked"] = [row.affliction, label_of(row.affliction)]
            _lay(game, cast, subject_id, data, spell.duration)
        return
    changes = score_changes(row.each_level.items(), data["level"])
    seen = _SEEN.get(row.grants or "")
    felt = "" if subject.npc else f"{subject.name} is {row.felt}."
    game.note(
        f"{spell.name} takes hold of {subject.name}{f': {changes}' if changes else ''}.",
        subject_id,
        working=lasts,
        kind="condition",
        public=(f"{subject.name} {seen}." if seen else felt) if caster.npc else None,
        secret_working=caster.npc,
    )
    if row.grants == "charm" and subject.side != caster.side:
        tag = subject.tag
        data["tag"] = {"side": tag.side, "home": tag.home, "side_guessed": tag.side_guessed}
        home = "" if subject.npc else tag.home or tag.side
        changed = tag.but(side=caster.side, home=home, side_guessed=subject.npc)
        game.emit(Tagged(figure=subject_id, tag=changed))
    _lay(game, cast, subject_id, data, spell.duration)


def apply_own_effect(game: Game, cast: Success, subject_id: str) -> Procedure[None]:
    """Applies what the GM says that a spell does. With nothing said, it only marks the subject."""
    effect, spell, data = cast.effect or OwnEffect(), cast.spell, _enchantment(cast)
    level = max(1, cast.energy) if effect.per_point else 1
    if effect.dice:
        dice, kind = times(effect.dice, level), effect.damage_type
        damage = Damage(dice=dice, type=kind, kinds=(*effect.kinds, "magic")) if kind else None
        yield from _hurt(game, cast, subject_id, dice, damage)
    seconds, subject = spell.duration, game[subject_id]
    if modifiers := {key: by * level for key, by in effect.modifiers.items() if by}:
        label = _label(game, cast, subject)
        end_effects(game, subject_id, ENCHANTED.where(lambda each: each["key"] == spell.key))
        game.add_effect(
            subject_id, NAMED.make(as_type(Modifiers, modifiers), label=label), stack=True
        )
        data["linked"] = [NAMED.id, label]
        text = f"{spell.name} takes hold of {subject.name}: {score_changes(modifiers.items(), 1)}."
        game.note(text, subject_id, kind="condition", secret=game[cast.caster].npc)
    if modifiers or seconds:
        _lay(game, cast, subject_id, data, seconds)


def _stun(game: Game, cast: Success, subject: Figure) -> None:
    stun(game, subject.id, "HT" if cast.spell.row.does == "stun" else "IQ")
    if game[subject.id].has(STUNNED):
        game.note(f"{subject.name} is stunned.", subject.id, kind="condition")


def _drop(game: Game, cast: Success, subject: Figure) -> None:
    if weapon := next((each for each in held(subject) if not each.is_shield), None):
        lose_hold(game, subject.id, weapon)
    else:
        game.note(f"{subject.name} twitches, but has nothing to drop.", subject.id)


def _trip(game: Game, cast: Success, subject: Figure) -> None:
    game.note(f"{subject.name} trips and falls.", subject.id, kind="condition")
    fall(game, subject.id)


def _frighten(game: Game, cast: Success, subject: Figure) -> Procedure[None]:
    yield from fright_check(game, subject.id, _TERROR, in_battle=game.state.phase == "fighting")


def _lend_energy(game: Game, cast: Success, subject: Figure) -> None:
    gained = restore_fp(game, subject.id, cast.level)
    text = f"{subject.name} regains {gained} {EDITION.of(game).words.fp}."
    game.note(text, subject.id, kind="condition", for_npc="")


def _awaken(game: Game, cast: Success, subject: Figure) -> Procedure[None]:
    if subject.has(STUNNED):
        end_effects(game, subject.id, lambda effect: effect.kind == STUNNED.id, logged=True)
    asleep = (AFFLICTIONS["sleep"].id, Out.UNCONSCIOUS)
    if not any(map(subject.has, asleep)):
        return

    def health(figure: Figure) -> Target:
        return roll_target(game, figure, "HT", Purpose.REACTION)

    roll = yield from roll_for(game, subject.id, "wake", "to wake", health)
    text = f"{subject.name} {'wakes' if roll.success else 'does not wake'}."
    game.note(text, subject.id, roll, kind="condition")
    if roll.success:
        end_effects(game, subject.id, lambda effect: effect.kind in asleep)
        make_room(game, subject.id)


def dispels(game: Game, cast: Success, skill: int, what: str) -> Procedure[bool]:
    """Rolls for a spell that was cast at some skill, and returns whether a dispelling beats it."""
    question = Roll(key="dispel", figure=None, title="The spell resists", dice=THREE_DICE)
    roll = yield from game.roll(question)
    ends = cast.critical or cast.skill - cast.roll > skill - roll.total
    game.note(
        f"The dispelling {'ends' if ends else 'does not end'} {what}.",
        cast.caster,
        roll,
        working=f"its skill {skill} rolls {roll.total}",
        kind="condition",
        for_npc="",
        secret_working=True,
    )
    return ends


def _dispel(game: Game, cast: Success, subject: Figure) -> Procedure[None]:
    for effect in subject.all(ENCHANTED):
        skill = ENCHANTED.read(effect)["skill"]
        if (yield from dispels(game, cast, skill, f"a spell on {subject.name}")):
            end_effect(game, subject.id, effect)


_DEEDS: dict[Deed | None, Callable[[Game, Success, Figure], Procedure[None] | None]] = {
    "stun": _stun,
    "mental stun": _stun,
    "drop": _drop,
    "trip": _trip,
    "frighten": _frighten,
    "lend energy": _lend_energy,
    "awaken": _awaken,
    "dispel": _dispel,
}
