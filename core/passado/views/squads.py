"""What the GM can say about one figure or several, and do to several at once."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice

from passado.catalog import game_of
from passado.combat.attack import Attack, AttackPlanner
from passado.combat.base.maneuver import Pace, find_maneuver
from passado.combat.gm.auto_facing import facing_enemy
from passado.combat.gm.overrides import Equip, Retag
from passado.combat.gm.setup import Face, RemoveFigure
from passado.combat.gm.squads import Enlist, SkipTogether, together
from passado.combat.sequence.joining import HoldBack
from passado.conditions.elsewhere import ELSEWHERE
from passado.engine.command import Action, Command
from passado.engine.game import Game
from passado.engine.history import History
from passado.errors import Refused
from passado.model.figure import SIDES, Drops, Figure, Morale, Temperament
from passado.model.state import State
from passado.views.attack_card import Menu, with_valid_options
from passado.wording import capitalized

PLAYER_CHARACTER, REAL_DICE = "Player character", "Rolls real dice"
_FOES_TRIED = 6
_STEPS_RECALLED = 12
_SWITCHES = {
    "player": (PLAYER_CHARACTER, "The players see its numbers, and what it sees."),
    "player_rolls": (
        REAL_DICE,
        "Its rolls wait for you to type them. It shows the players nothing.",
    ),
    "defends_itself": (
        "Defends automatically",
        "It takes its best defense, and you are not asked.",
    ),
    "hidden": ("Hidden", "Neither its foes nor the players know of it."),
}
_TACTICS: dict[str, str] = {each.value: each.value for each in Temperament} | {
    Temperament.STEADY.value: "balanced"
}
_MOOKS = {
    Drops.BY_THE_RULES.value: "off",
    Drops.AT_FAILED_ROLL.value: "out at its first failed HT roll",
    Drops.AT_ZERO.value: "out at 0 HP",
}


def retagged(figures: Iterable[Figure], **changes: object) -> Command:
    return together(Retag.model_validate({"figure": f.id, **changes}) for f in figures)


def _switch(figures: Sequence[Figure], field: str, label: str, detail: str) -> Menu:
    on, key = all(getattr(f.tag, field) for f in figures), field.replace("_", "-")
    command = retagged(figures, **{field: not on})
    if field == "player" and not on:
        command = Enlist(figures=tuple(figure.id for figure in figures))
    flip = Action(id=key, label=label, on=on, command=command)
    return Menu(key, label, (flip,), on, detail=detail)


def _pick(
    figures: Sequence[Figure], field: str, name: str, labels: dict[str, str], detail: str
) -> Menu:
    """Returns a menu that sets a tag, labeled with its name and the figures' shared value."""
    now = {getattr(figure.tag, field) for figure in figures}
    entries = tuple(
        Action(
            id=value,
            label=capitalized(label),
            on=now == {value},
            command=retagged(figures, **{field: value}),
        )
        for value, label in labels.items()
    )
    shared = labels.get(now.pop()) if len(now) == 1 else "mixed"
    return Menu(field, f"{name}: {shared}", entries, detail=detail)


def _held_back(figures: Sequence[Figure]) -> Menu:
    on, label = all(figure.has(ELSEWHERE) for figure in figures), "Not yet in the fight"
    command = HoldBack(figures=tuple(figure.id for figure in figures), on=not on)
    flip = Action(id="held-back", label=label, on=on, command=command)
    return Menu(flip.id, label, (flip,), on, detail="It takes no turns until it sees a foe.")


def tag_menus(figures: Sequence[Figure]) -> list[Menu]:
    sides = {side: side for side in (*SIDES, *(figure.side for figure in figures))}
    menus = [
        _pick(figures, "side", "Side", sides, "The side that it fights on."),
        *(_switch(figures, field, *words) for field, words in _SWITCHES.items()),
    ]
    if any(figure.npc for figure in figures):
        menus += (
            _held_back(figures),
            _pick(figures, "temperament", "Tactics", _TACTICS, "How its suggested turns go."),
            _pick(figures, "drops", "Mook rule", _MOOKS, "A mook leaves the fight early."),
        )
    menus.append(morale_menu(figures))
    return menus


def left_behind(history: History, state: State, figure: Figure) -> list[Figure]:
    """Returns the NPCs whose side a figure has just left, by being marked as a player's."""
    if figure.npc or not figure.tag.side_guessed:
        return []
    for step in islice(history.back_from(history.head), _STEPS_RECALLED):
        stored = step.input.get("command") or {}
        if stored.get("do") == Enlist.kind and figure.id in stored["figures"]:
            before = history.state_at(step.parent)
            side = before[figure.id].side
            friends = {f.id for f in before.figures.values() if f.side == side != figure.side}
            return [
                f
                for f in state.figures.values()
                if f.id in friends and f.side == side and f.npc and not f.tag.hidden
            ]
    return []


def morale_menu(figures: Sequence[Figure]) -> Menu:
    morales = {each.value: each.value for each in Morale}
    detail = "When its suggested turns flee, or surrender."
    return _pick(figures, "morale", "Morale", morales, detail)


def hand_menus(figure: Figure) -> list[Menu]:
    """Returns a menu for each hand, of what it holds and what it could."""
    arms = [weapon for weapon in figure.sheet.weapons if not weapon.natural]
    if not arms:
        return []
    menus = []
    for hand in ("main", "off"):
        held = next((grip.weapon for grip in figure.grips if grip.hand in (hand, "both")), None)
        equip = partial(Equip, figure=figure.id)
        entries = []
        for weapon in arms:
            both = bool(weapon.modes) and all(mode.two_handed for mode in weapon.modes)
            command = equip(weapon=weapon.id, place="both" if both else hand)
            entries.append(
                Action(id=weapon.id, label=weapon.name, on=weapon.id == held, command=command)
            )
        away = equip(weapon=held or arms[0].id, place="away")
        empty = None if held else "it holds nothing"
        entries.append(Action(id="empty", label="Empty", on=not held, reason=empty, command=away))
        name = figure.sheet.weapon(held).name if held else "empty"
        menus.append(Menu(f"{hand}-hand", f"{hand.title()} hand: {name}", tuple(entries)))
    return menus


def turned(figures: Iterable[Figure], sides: int) -> Command:
    return together(Face(figure=f.id, facing=(f.facing + sides) % 6) for f in figures)


def removed(figures: Iterable[Figure]) -> Command:
    return together(RemoveFigure(figure=figure.id) for figure in figures)


def squad_actions(state: State, figures: Sequence[Figure]) -> list[Action]:
    facing = together(
        Face(figure=f.id, facing=facing_enemy(game_of(state), f, f.facing)) for f in figures
    )
    return [
        Action(id="face-foes", label="Face the foe", detail="Each its nearest.", command=facing),
        Action(id="turn-left", label="Turn left", command=turned(figures, -1)),
        Action(id="turn-right", label="Turn right", command=turned(figures, 1)),
        Action(
            id="skip",
            label="Skip this round",
            reason=None if state.phase == "fighting" else "no fight is under way",
            command=SkipTogether(figures=tuple(figure.id for figure in figures)),
        ),
        Action(id="remove", label="Remove", command=removed(figures)),
    ]


def squad_of(state: State, figure: Figure, selection: Sequence[str]) -> list[str]:
    """Returns the ids of a figure's kind on its side; or of its whole side, once those are
    selected.
    """
    side = [other for other in state.figures.values() if other.side == figure.side]
    alike = [other.id for other in side if other.sheet.name == figure.sheet.name]
    return [other.id for other in side] if set(alike) <= set(selection) else alike


def attack_again(game: Game, history: History) -> Attack:
    """Returns the acting figure's last attack again: on the same foe if it can be, or else the
    nearest.
    """
    actor = game.state.actor
    if actor is None:
        raise Refused("Nobody is acting.")
    last = _last_attack(game, history, actor.id)
    if last is None:
        raise Refused(f"{actor.name} has made no attack to repeat.")
    foes = sorted(
        game.state.foes_of(actor), key=lambda foe: (foe.id != last.foe, foe.hex.distance(actor.hex))
    )
    refusals = []
    for foe in islice(foes, _FOES_TRIED):
        attack = last.but(foe=foe.id, at=None, modifier=0)
        if last.maneuver and find_maneuver(game, last.maneuver).pace is Pace.FULL:
            # The run was only a way of getting there.
            standing = with_valid_options(game, attack.but(maneuver=None))
            attack_plan = AttackPlanner(game, standing).best()
            if attack_plan.chosen and not attack_plan.refusal:
                return standing
        attack = with_valid_options(game, attack)
        if not (refusal := AttackPlanner(game, attack).best().refusal):
            return attack
        refusals.append(refusal)
    raise Refused(f"{capitalized(refusals[0])}." if refusals else "There is no foe left.")


def _last_attack(game: Game, history: History, figure_id: str) -> Attack | None:
    """Returns a figure's last attack with its weapon and any chosen maneuver named, or None."""
    for step in history.back_from(history.head):
        stored = step.input.get("command") or {}
        if stored.get("do") != Attack.kind:
            continue
        then = game.scratch(history.state_at(step.parent))
        if then.state.turn and then.turn.figure == figure_id and not then.turn.acted:
            command = Command.load(stored)
            assert isinstance(command, Attack)
            strike = AttackPlanner(then, command).best().strike
            if strike.weapon.natural is None:
                command = command.but(weapon=strike.weapon.id)
            chosen = then.turn.maneuver == strike.maneuver.id and then.turn.only is None
            return command.but(maneuver=strike.maneuver.id) if chosen else command
    return None
