"""The content of an exported log. The players' copy is built only from their own view."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from typing import Protocol

from passado.catalog import EDITIONS, source_as_played
from passado.combat.sequence.joining import takes_part
from passado.combat.sequence.party import Party, all_sides, find_side
from passado.engine.history import History
from passado.errors import Refused
from passado.model.events import Note, NoteKind, RollRecord
from passado.model.figure import Figure
from passado.model.state import Rules, State
from passado.records import record
from passado.wording import capitalized, counted, listed, number

NOTICE = "Made with Passado, an unofficial aid. GURPS is a trademark of Steve Jackson Games."

_AFTER = "After the fight"
_BREAKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")


class Described(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def source(self) -> str: ...


@record
class RuleInForce:
    id: str
    title: str
    source: str


@record
class ReportLine:
    kind: NoteKind
    text: str
    working: str
    figure: str
    """The name that the line's figure had at the time."""
    turn: str
    """The name of the figure whose turn it was."""
    secret: bool
    roll: RollRecord | None
    rows: tuple[tuple[str, str], ...]

    @property
    def marks(self) -> list[str]:
        return marks(self.kind, self.secret)


@record
class Section:
    """A round; the setup, which is round 0; or what follows the last round."""

    round: int
    heading: str
    map: State | None
    """The state at the start of the round, for its picture."""
    lines: list[ReportLine] = field(default_factory=list)
    fight: int = 1
    """Which fight of the evening it belongs to."""

    @property
    def turns(self) -> list[tuple[str, list[ReportLine]]]:
        """Each turn's heading and lines. Lines before the first turn have an empty heading."""
        turns: list[tuple[str, list[ReportLine]]] = []
        for line in self.lines:
            if line.kind == "turn":
                heading = filter(None, (line.text.removesuffix("."), line.working))
                turns.append((" · ".join(heading), []))
            elif turns:
                turns[-1][1].append(line)
            else:
                turns.append(("", [line]))
        return turns


@record
class Fighter:
    """A figure as it ended."""

    name: str
    side: str
    hp: int | None
    """The HP left. Like the other scores, it is None if the players may not know it."""
    full_hp: int | None
    fp: int | None
    full_fp: int | None
    posture: str
    conditions: tuple[str, ...]
    removed: bool

    @property
    def cells(self) -> tuple[str, ...]:
        """The fighter's row under `ENDING_COLUMNS`."""
        hp = "–" if self.hp is None else f"{number(self.hp)} / {self.full_hp}"
        fp = "–" if self.fp is None else f"{number(self.fp)} / {self.full_fp}"
        remarks = [*self.conditions, *(["removed from the map"] if self.removed else [])]
        return self.name, self.side, hp, fp, self.posture, ", ".join(remarks)


ENDING_COLUMNS = ("Figure", "Side", "HP", "FP", "Posture", "Conditions")


@record
class Report:
    """The content of an exported log. Every text in it is a single line."""

    title: str
    players: bool
    ruleset: str
    rules: list[RuleInForce]
    sections: list[Section]
    fighters: list[Fighter]
    state: State
    """The fight's current state."""

    @property
    def subtitle(self) -> str:
        fights, rounds = {section.fight for section in self.sections}, self.state.fight_seconds
        length = counted(rounds, "round") if rounds else "not yet begun"
        length = counted(len(fights), "fight") if len(fights) > 1 else length
        reader = "the players’" if self.players else "the GM’s"
        return f"{capitalized(length)} · {counted(len(self.fighters), 'figure')} · {reader} copy"

    @property
    def sides(self) -> dict[str, str]:
        """Each side, with its fighters listed."""
        names: dict[str, list[str]] = {}
        for fighter in self.fighters:
            names.setdefault(fighter.side, []).append(fighter.name)
        return {side: listed(them) for side, them in names.items()}

    @property
    def rules_sentence(self) -> str:
        edition = {3: "third edition", 4: "fourth edition"}.get(self.state.rules.edition, "")
        named = self.ruleset if edition in self.ruleset.lower() else f"{self.ruleset} ({edition})"
        return (
            f"{named}, with {counted(len(self.rules), 'optional rule')}:" if self.rules else named
        )

    @property
    def rules_by_source(self) -> dict[str, str]:
        """Each source, with the titles of its rules. A rule that has gone has an empty source."""
        titles: dict[str, list[str]] = {}
        for rule in self.rules:
            titles.setdefault(rule.source, []).append(rule.title)
        return {source: ", ".join(them) for source, them in titles.items()}


def marks(kind: NoteKind, secret: bool) -> list[str]:
    """Returns the labels that go before a line, such as "Override" and "Secret"."""
    return {"gm": ["Override"], "remark": ["Note"]}.get(kind, []) + (["Secret"] if secret else [])


def build_report(
    history: History,
    rules: Mapping[str, Described],
    *,
    players: bool = False,
    side: str = "",
    fight: int | None = None,
) -> Report:
    """Returns the steps that stand, as the GM or the players may know them.

    `side` is whose view the players get. It is needed if no figure is a player's. `fight` is
    the number of the one fight to cover, and by default the whole evening is.
    """
    absent: set[str] = set()
    if fight is not None:
        history = _up_to_end_of(history, fight)
        absent = {f.id for f in history.state_at(history.head).everyone if not takes_part(f)}
    if players:
        side = _viewpoint(history.state_at(history.head), side)
        sections, state, fighters = _players_view(history, side, absent)
    else:
        steps = ((step.notes, state) for step, state in history.replay())
        sections, state = _sections(history.origin, steps)
        everyone = (state.figures | state.removed).values()
        fighters = [_fighter(figure, state) for figure in everyone if figure.id not in absent]
    if fight is not None:
        sections = [section for section in sections if section.fight == fight]
    return Report(
        title=one_line(state.title) or "A fight",
        players=players,
        ruleset=one_line(state.rules.name),
        rules=[_rule(rule_id, rules, state.rules) for rule_id in state.rules.options],
        sections=sections,
        fighters=fighters,
        state=state,
    )


def _up_to_end_of(history: History, fight: int) -> History:
    """Returns the history without the steps of any fight after a given one."""
    steps = [step for step, state in history.replay() if state.fight <= fight]
    if not 1 <= fight <= (last := history.state_at(history.head).fight):
        raise Refused(f"There is no fight {fight}: this evening has {counted(last, 'fight')}.")
    return History(history.origin, steps, steps[-1].id, steps[-1].id) if fight < last else history


def _viewpoint(state: State, side: str) -> str:
    """Returns the side that was asked for, or raises `Refused` if the party is in doubt."""
    party, side = Party.of(state), side and find_side(state, side)
    if not (party.has_players or side):
        choices = listed(all_sides(state), "or") or "a side"
        raise Refused(f"No figure is a player’s. Say whose view to write, with --side {choices}.")
    if party.has_players and side and side not in party.sides:
        raise Refused(f"This fight has players’ figures, and the {side} side is not theirs.")
    return side


def _players_view(
    history: History, side: str, absent: set[str]
) -> tuple[list[Section], State, list[Fighter]]:
    # Loaded late, so that the window starts without numpy.
    from passado.player_view.party_memory import PartyMemory
    from passado.player_view.public_figure import health

    memory = PartyMemory(side)
    steps = (
        (notes, view.state.but(removed=view.met | view.state.removed))
        for notes, view in memory.replay(history)
    )
    origin = State(phase=history.origin.phase, round=history.origin.round)
    sections, _ = _sections(origin, steps)
    if sections and sections[0].map is origin:
        sections[0] = replace(sections[0], map=memory.opening.state)
    state, fighters = memory.view.state, []
    for figure in (met for met in memory.view.met.values() if met.id not in absent):
        fighter, away = (
            _fighter(figure, state),
            [] if figure.id in state.figures else ["out of sight"],
        )
        if figure.npc:
            words = tuple(map(one_line, filter(None, [health(figure), *figure.conditions])))
            fighter = replace(
                fighter, hp=None, full_hp=None, fp=None, full_fp=None, conditions=words
            )
        fighters.append(replace(fighter, conditions=(*fighter.conditions, *away)))
    return sections, state, fighters


def _sections(
    state: State, steps: Iterable[tuple[list[Note], State]]
) -> tuple[list[Section], State]:
    """Returns the log's sections, and the state after the last step."""
    sections, turn = [_opening(state)], _name(state, state.actor.id if state.actor else None)
    for notes, after in steps:
        if after.phase == "over" and state.phase != "over":
            _drop_empty_turn(sections[-1])
            sections.append(Section(after.fight_seconds, _AFTER, None, fight=after.fight))
            turn = ""
        if after.fight > state.fight:
            sections.append(Section(0, f"Fight {after.fight}", None, fight=after.fight))
        state = after
        rounds_to_come = sum(note.kind == "round" for note in notes)
        for note in notes:
            if note.kind == "round":
                rounds_to_come, turn = rounds_to_come - 1, ""
                heading = one_line(note.text).removesuffix(".")
                heading = f"Fight {state.fight} · {heading}" if state.fight > 1 else heading
                second = state.fight_seconds - rounds_to_come
                sections.append(Section(second, heading, state, fight=state.fight))
            else:
                turn = _name(state, note.figure) if note.kind == "turn" else turn
                sections[-1].lines.append(_line(note, state, turn))
    return sections if sections[0].lines else sections[1:], state


def _opening(origin: State) -> Section:
    """Returns the first section, which is a round if the history begins in mid-fight."""
    if origin.phase == "setup":
        return Section(0, "Setup", None)
    if origin.phase == "over":
        return Section(origin.round, _AFTER, None)
    section = Section(origin.round, f"Round {origin.round}", origin)
    if actor := origin.actor:
        heading = Note(kind="turn", text=f"{actor.name}’s turn.", figure=actor.id)
        section.lines.append(_line(heading, origin, _name(origin, actor.id)))
    return section


def _drop_empty_turn(last: Section) -> None:
    """Drops the heading of the turn on which the GM ended the fight, if nothing happened in it."""
    # A turn heading with no figure announces a deadline, and is kept.
    if last.lines and last.lines[-1].kind == "turn" and last.lines[-1].figure:
        last.lines.pop()


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", text).strip().encode(errors="replace").decode()


def _name(state: State, figure_id: str | None) -> str:
    figure = state.figures.get(figure_id or "") or state.removed.get(figure_id or "")
    return one_line(figure.name) if figure else ""


def _line(note: Note, state: State, turn: str) -> ReportLine:
    text, working, name = one_line(note.text), one_line(note.working), _name(state, note.figure)
    return ReportLine(note.kind, text, working, name, turn, note.secret, note.roll, note.rows)


def _rule(rule_id: str, rules: Mapping[str, Described], played: Rules) -> RuleInForce:
    if rule := rules.get(rule_id):
        return RuleInForce(rule_id, rule.title, source_as_played(rule_id, rule.source, played))
    return RuleInForce(rule_id, one_line(rule_id), "")


def _fighter(figure: Figure, state: State) -> Fighter:
    secrets = [f"{e.label} (secret)" for e in figure.effects if e.secret and e.label]
    edition = EDITIONS.get(state.rules.edition)
    worn = edition.hp_and_fp_conditions(figure) if edition and not figure.out else []
    return Fighter(
        name=one_line(figure.name),
        side=one_line(figure.side),
        hp=figure.hp,
        full_hp=figure.sheet.hp,
        fp=figure.fp,
        full_fp=figure.sheet.fp,
        posture=f"{counted(figure.altitude, 'yard')} up"
        if figure.altitude
        else str(figure.posture),
        conditions=tuple(map(one_line, [*figure.conditions, *worn, *secrets])),
        removed=figure.id in state.removed,
    )
