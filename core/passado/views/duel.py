"""A duel's card: the contest's working and odds, and every way that one fighter could go at it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from passado.analysis.duel import DuelOdds, contest_odds
from passado.combat.base.edition import EDITION
from passado.duel import footwork
from passado.duel.commands import (
    Coordinate,
    EndDuel,
    NewSituation,
    PickQuarry,
    SetStyle,
    SlipAway,
    style_bar,
)
from passado.duel.footwork import edge_beside
from passado.duel.plans import DISARM, Change, Duel, Pair, Tempo, duel_of
from passado.duel.ploys import stunt_target
from passado.duel.rating import (
    DuelContest,
    Duelist,
    attacks,
    contest_of,
    defense_scores,
    defenses,
    new_skill,
    strike_of,
    target_penalty,
    third_of,
)
from passado.duel.timeline import agenda
from passado.engine.command import Action
from passado.engine.game import Game
from passado.engine.questions import Check
from passado.errors import Refused
from passado.records import record
from passado.views.attack_card import Menu, arm_name
from passado.wording import capitalized, clock, duration, listed, number, signed

_TEMPOS = {
    Tempo.STEADY: "",
    Tempo.DEFENSIVE: "time × 2",
    Tempo.COMPLETE_DEFENSE: "time × 5, no wound",
    Tempo.OFFENSIVE: "time ÷ 2",
    Tempo.RUSHED: "time ÷ 5, at −1",
}
_NUMBERS = {
    word: str(value)
    for value, words in enumerate(
        ("a an one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
    for word in words.split()
} | {"fifteen": "15", "twenty": "20", "thirty": "30"}
_USUAL = ("attack", "defense", "tempo", "target")
_FAMILIARITY = {0: "Used to each other", -2: "Strangers, −2", -4: "Of different traditions, −4"}


@record
class DuelCard:
    contest: DuelContest
    odds: DuelOdds
    time: str
    fighter: Duelist
    """The fighter whose choices the card shows."""
    foe: Duelist
    other_foes: tuple[str, ...]
    menus: tuple[Menu, ...]
    changes: tuple[Action, ...]
    actions: tuple[Menu, ...]
    remarks: tuple[str, ...]
    health: tuple[str, ...]
    """Each fighter's HP as text, in the order of the contest's fighters."""
    is_next: bool = True
    """Whether no other pair's contest comes first."""

    @property
    def usual(self) -> list[Menu]:
        """Returns the menus that most contests use, and any other that is in use."""
        return [menu for menu in self.menus if menu.id in _USUAL or menu.on]

    @property
    def rare(self) -> list[Menu]:
        return [menu for menu in self.menus if not (menu.id in _USUAL or menu.on)]

    @property
    def break_off(self) -> EndDuel:
        return EndDuel(figures=(self.fighter.figure.id,))

    def restyled(self, **changes: object) -> SetStyle:
        style = self.fighter.style.but(**changes)
        return SetStyle(figure=self.fighter.figure.id, foe=self.foe.figure.id, style=style)


def duel_card(game: Game, figure_id: str | None, foe_id: str | None = None) -> DuelCard | None:
    """Returns the card of a figure's contest with a foe, or its soonest, or the soonest of all."""
    duel = duel_of(game.state)
    pairs = [due.pair for due in agenda(game) if due.pair] if duel.pairs else []
    soonest = next(iter(pairs), None)
    pairs = [pair for pair in pairs if figure_id is None or figure_id in pair.styles]
    if not pairs:
        return None
    pair = next((p for p in pairs if foe_id != figure_id and foe_id in p.styles), pairs[0])
    contest = contest_of(game, duel, pair)
    fighter, foe = contest.fighters[:: -1 if figure_id == pair.fighters[1] else 1]
    card = DuelCard(
        contest=contest,
        odds=contest_odds(contest),
        time=f"Takes {duration(contest.seconds)}, until {clock(contest.due)}",
        fighter=fighter,
        foe=foe,
        other_foes=tuple(key for key in duel.foes_of(fighter.figure.id) if key != foe.figure.id),
        menus=(),
        changes=(),
        actions=tuple(_actions(game, duel, pair, fighter, foe)),
        remarks=(*_hurts(game, contest), *_remarks(game, duel, contest)),
        health=tuple(f"{number(f.figure.hp)} of {f.figure.sheet.hp}" for f in contest.fighters),
    )
    card = replace(card, is_next=pair == soonest)
    return replace(card, menus=tuple(_menus(game, card)), changes=tuple(_changes(game, card)))


def _entry(game: Game, card: DuelCard, label: str, detail: str = "", **change: object) -> Action:
    command = card.restyled(**change)
    return Action(
        id=label,
        label=label,
        detail=detail,
        on=command.style == card.fighter.style,
        reason=style_bar(game, command.figure, command.foe, command.style),
        command=command,
    )


def _switch(game: Game, card: DuelCard, field: str, label: str, detail: str) -> Menu:
    on = getattr(card.fighter.style, field)
    entry = _entry(game, card, label, detail, **{field: not on})
    return Menu(field, label, (entry,), on, entry.reason, detail)


def _menus(game: Game, card: DuelCard) -> Iterator[Menu]:
    fighter, style = card.fighter, card.fighter.style
    figure, strike = fighter.figure, fighter.strike
    arms = [
        _entry(
            game, card, f"{arm_name(weapon, mode)} {mode.skill} · {mode.damage or '–'}", attack=key
        )
        for key, (weapon, mode) in attacks(game, figure).items()
    ]
    yield Menu("attack", arm_name(strike.weapon, strike.mode), tuple(arms))
    guards = [_entry(game, card, "The best defense", defense=None)]
    scores = defense_scores(game, figure, style, card.foe.strike, fighter.has_room)
    for key, (kind, weapon, _) in defenses(game, figure).items():
        if score := scores.get(key):
            label = f"{kind.title()} {number(score.value)}{f' · {weapon.noun}' if weapon else ''}"
            guards.append(_entry(game, card, label, str(score), defense=key))
    detail = "Counts twice in the rating. The lower of the two fighters’ sets the time."
    yield Menu("defense", fighter.defense.name, tuple(guards), detail=detail)
    tempos = (
        _entry(game, card, f"{tempo} · {what}" if what else "Normal", tempo=tempo)
        for tempo, what in _TEMPOS.items()
    )
    detail, usual = "Play for time, or hurry the contest.", style.tempo is Tempo.STEADY
    pace = f"Pace: {'normal' if usual else style.tempo}"
    yield Menu("tempo", pace, tuple(tempos), not usual, detail=detail)
    efforts = [
        _entry(game, card, f"{signed(fp)} for {fp} FP" if fp else "No FP", intensive=fp)
        for fp in range(3)
    ]
    detail = "Intensive: spend 1 or 2 FP for +1 or +2 in this contest. The foe may do the same."
    effort = f"Extra effort {signed(style.intensive)}" if style.intensive else "Extra effort"
    yield Menu("intensive", effort, tuple(efforts), bool(style.intensive), detail=detail)
    detail = "Mobile: a retreat’s bonus to defense, for ground. The foe may leave or get past."
    yield _switch(game, card, "mobile", "Keep retreating", detail)
    detail = "+1 for a second attack, such as a punch, but a win by 1 or 2 lands that one."
    yield _switch(game, card, "vectors", "Mix in a second attack", detail)
    names = {None: "Anywhere", DISARM: "Disarm"}
    names |= {place.id: capitalized(place.name) for place in EDITION.of(game).locations}
    targets = (
        _entry(game, card, _aim(game, card, name, key), target=key) for key, name in names.items()
    )
    passive = "no attack is made" if style.tempo is Tempo.COMPLETE_DEFENSE else None
    label = f"Target: {names[style.target].lower()}"
    detail = "Choose where a win lands, for a third of the usual penalty."
    yield Menu("target", label, tuple(targets), bool(style.target), passive, detail)


def _aim(game: Game, card: DuelCard, name: str, target: str | None) -> str:
    """Returns a target's name, with what it costs in the contest."""
    style, foe = card.fighter.style.but(target=target), card.foe.figure
    strike = strike_of(game, card.fighter.figure, foe, style)
    penalty, aimed = target_penalty(replace(card.fighter, style=style, strike=strike), foe)
    cost = signed(third_of(penalty)) if third_of(penalty) else "no penalty"
    return f"{name} · {cost}" if aimed else name


def _changes(game: Game, card: DuelCard) -> Iterator[Action]:
    figure = card.fighter.figure
    changes = {}
    if any(not each.strike.weapon.natural for each in card.contest.fighters):
        changes["Turn it into a brawl"] = Change(kind="fists")
    on_ground = {dropped.weapon for dropped in game.state.dropped if dropped.owner == figure.id}
    for weapon in figure.sheet.weapons:
        within_reach = weapon.id in on_ground or weapon.id not in figure.lost
        fit = not weapon.natural and any(mode.melee for mode in weapon.modes)
        if fit and within_reach and not figure.grip(weapon.id):
            verb = "Pick up" if weapon.id in on_ground else "Draw"
            changes[f"{verb} the {weapon.noun}"] = Change(kind="pick-up", weapon=weapon.id)
    if edge_beside(game.state, (foe := card.foe.figure).id):
        label, detail = f"Force {foe.name} over the edge", "A win does, unless DX catches it."
        yield _entry(game, card, label, detail, change=Change(kind="over-edge"))
    if foe.mount:
        changes[f"Unhorse {foe.name}"] = Change(kind="unhorse")
    for label, change in changes.items():
        detail = f"Skill is averaged with {new_skill(game, figure, change)}."
        yield _entry(game, card, label, detail, change=change)


def _actions(game: Game, duel: Duel, pair: Pair, fighter: Duelist, foe: Duelist) -> Iterator[Menu]:
    own, other = fighter.figure, foe.figure
    if len(foes := duel.foes_of(own.id)) > 1:
        quarry = duel.quarry_of(own.id)
        picks = tuple(
            Action(
                id=key,
                label=game[key].name,
                on=key == quarry,
                command=PickQuarry(figure=own.id, foe=key),
            )
            for key in foes
        )
        yield Menu(
            "quarry", f"Aims to hurt {game[quarry].name}", picks, detail="Other wins only buy time."
        )
    for lone in (key for key in pair.fighters if len(duel.foes_of(key)) > 1):
        rolled = "once in a situation" if lone in duel.coordinated else None
        rolls = [
            Action(
                id=label,
                label=label,
                reason=rolled,
                command=Coordinate.model_validate({"figure": lone, "penalty": penalty}),
            )
            for penalty, label in _FAMILIARITY.items()
        ]
        anew = Action(id="anew", label="The situation has changed", command=NewSituation())
        detail = f"Those fighting {game[lone].name} roll Tactics, for +1 each."
        yield Menu("coordinate", "Coordinate", (*rolls, *([anew] if rolled else [])), detail=detail)
    if foe.style.mobile:
        blocked = None if footwork.beyond(game.state, own.id, other.id) else "there is no way past"
        for past, label in ((False, f"Leave {other.name}"), (True, f"Pass {other.name}")):
            slip = SlipAway(figure=own.id, foe=other.id, past=past)
            entry = Action(id=label, label=label, command=slip)
            yield Menu(
                "pass" if past else "leave", label, (entry,), reason=blocked if past else None
            )


def _hurts(game: Game, contest: DuelContest) -> Iterator[str]:
    edition = EDITION.of(game)
    for figure in (fighter.figure for fighter in contest.fighters):
        facts = [f"is {state}" for state in edition.hp_and_fp_conditions(figure)]
        roll = next(edition.stay_conscious(game.scratch(quiet=True), figure.id), None)
        if isinstance(roll, Check):
            facts.append(f"must first roll {roll.target} to stay conscious")
        if facts:
            yield f"{figure.name} {listed(facts)}."


def _remarks(game: Game, duel: Duel, contest: DuelContest) -> Iterator[str]:
    for fighter, foe in (contest.fighters, contest.fighters[::-1]):
        style, name = fighter.style, fighter.figure.name
        if style.stunt:
            roll = stunt_target(game, duel, fighter.figure, foe.figure.id, style.stunt)
            yield f"{name}’s stunt, not in these odds: {style.stunt.words} ({roll})"
        if style.trick:
            yield f"{name}’s ruse ({style.trick.skill}): {style.trick.words or 'to the lit hex'}"
        if style.change:
            yield f"{name} is trying to {style.change.aim}: a win does that, and no wound."
        if style.mobile and not fighter.has_room:
            yield f"{name} has no room to keep retreating."
        if duel.quarry_of(fighter.figure.id) != foe.figure.id:
            yield f"A win for {name} is only breathing time."


def seconds_in(words: str) -> int:
    """Reads "90", "1:30", "2 minutes" or "1 min 30 s"."""
    text = re.sub(r"[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), words.strip().lower())
    if match := re.fullmatch(r"([0-9]{1,4}):([0-5][0-9])", text):
        return 60 * int(match[1]) + int(match[2])
    amount = r"([0-9]{1,5}(?:[.,][0-9])?) ?(h|hours?|m|mins?|minutes?|s|secs?|seconds?|) *"
    if not re.fullmatch(f"(?:{amount}){{1,3}}", text):
        raise Refused("Write the time like 2 minutes, 90 s or 1:30.")
    units = {"h": 3600, "m": 60}
    parts = re.findall(amount, text)
    return round(sum(float(n.replace(",", ".")) * units.get(unit[:1], 1) for n, unit in parts))
