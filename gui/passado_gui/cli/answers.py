"""What each command prints. The keys of the JSON are a contract."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.console import Group, RenderableType

from passado import catalog
from passado.analysis.duel import DuelOdds
from passado.analysis.matchup import Matchup
from passado.analysis.profile import SheetProfile
from passado.analysis.wounding import WoundReport
from passado.armory.attack_words import damage_words, effect_lines
from passado.armory.parts import attack_name, parts_of
from passado.combat.base.maneuver import DefenseKind
from passado.duel.rating import DuelContest
from passado.fight import Fight
from passado.geometry import COMPASS, Arc
from passado.importers.maps import ImportedMap
from passado.model.figure import Out
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.model.state import State
from passado.views.attack_effects import reminder_lines
from passado.views.editor import traits_text
from passado.wording import capitalized, counted, duration, listed, number
from passado_gui.cli.output import Answer, line, table

_SCORES = ("st", "dx", "iq", "ht", "hp", "fp", "will", "per")
_SPEEDS = ("basic_speed", "basic_move", "move", "dodge")


def examples(states: list[tuple[str, State]]) -> Answer:
    return Answer(
        [{"name": name, "title": state.title, "hint": state.hint} for name, state in states],
        [
            table((name, state.title, state.rules.name) for name, state in states),
            line("Open one with: passado NAME", "dim"),
        ],
    )


def rules() -> Answer:
    every = catalog.RULES.values()
    keys = ("id", "title", "summary", "source", "editions", "needs", "rulings")
    return Answer(
        [{key: getattr(rule, key) for key in keys} for rule in every],
        [
            Group(line(source, "underline"), table((rule.id, rule.summary) for rule in group))
            for source, group in groupby(every, key=lambda rule: rule.source)
        ],
    )


def sheet(profile: SheetProfile, warnings: Iterable[str]) -> Answer:
    own = profile.sheet
    attacks = [(weapon, mode) for weapon in own.weapons for mode in weapon.modes]
    warnings = [*warnings, *(f"Converted: {change}" for change in profile.changes)]
    remarks = [
        (attack_name(weapon, mode), words)
        for weapon, mode in attacks
        for words in (*effect_lines(mode), *reminder_lines(mode))
    ]
    data = {
        "kind": "sheet",
        **{key: getattr(own, key) for key in ("name", *_SCORES, *_SPEEDS)},
        "moves": profile.moves,
        "dr": profile.dr,
        "attacks": [
            {"name": w.name, "usage": mode.usage, "skill": mode.skill, "damage": _damage(mode)}
            for w, mode in attacks
        ],
        "effects": [{"attack": name, "text": words} for name, words in remarks],
        "parts": [{"kind": p.kind, "name": p.name, "status": p.status} for p in parts_of(own)],
        "warnings": warnings,
    }
    return Answer(
        data,
        [
            Group(line(own.name, "bold"), table(_sheet_rows(profile))),
            table((_attack_row(*pair) for pair in attacks), ("Attack", "Skill", "Damage", "Reach")),
            *([table(remarks)] if remarks else []),
            _warnings(warnings),
        ],
    )


def roster(sheets: list[Answer]) -> Answer:
    data = {"kind": "roster", "sheets": [each.data for each in sheets]}
    return Answer(data, [paragraph for each in sheets for paragraph in each.paragraphs])


def _sheet_rows(profile: SheetProfile) -> Iterator[tuple[str, str]]:
    own = profile.sheet
    labels = (key.upper() if len(key) == 2 else key.title() for key in _SCORES)
    yield (
        "Scores",
        ", ".join(f"{x} {getattr(own, y)}" for x, y in zip(labels, _SCORES, strict=True)),
    )
    yield "Speed", f"Basic Speed {own.basic_speed:g}, Basic Move {own.basic_move}, Move {own.move}"
    yield "Yards a second", ", ".join(f"{k} {v}" for k, v in profile.moves.items() if v is not None)
    yield "Defenses", "; ".join(map(str, profile.defenses.values()))
    parts: dict[int, list[Part]] = {}
    for part, dr in profile.dr.items():
        parts.setdefault(dr, []).append(part)
    armored = [f"{dr} on {listed(parts[dr])}" for dr in sorted(parts, reverse=True) if dr]
    yield "DR", "; ".join(armored) or "none"
    yield "Traits", traits_text(own.traits) or "none"
    yield "Skills", "; ".join(f"{name}-{level}" for name, level in own.skills.items()) or "none"


def _damage(mode: Mode) -> str:
    return str(mode.damage or (damage_words(mode) if mode.effects else mode.damage_text))


def _attack_row(weapon: Weapon, mode: Mode) -> tuple[object, ...]:
    name = weapon.name if mode.usage in ("", weapon.name) else f"{weapon.name}: {mode.usage}"
    reach = (
        ", ".join(str(yards or "C") for yards in mode.reach) or f"range {mode.missile.range or '?'}"
    )
    return name, mode.skill, mode.damage_text or _damage(mode), reach


def _warnings(warnings: Iterable[str]) -> RenderableType:
    return Group(*(line(f"Warning: {warning}", "yellow") for warning in warnings))


def battle_map(read: ImportedMap) -> Answer:
    field, picture = read.battlefield, read.battlefield.picture
    guessed = [] if read.scaled else ["A picture has no scale: set it in the window."]
    warnings = [*read.warnings, *guessed]
    data = {
        "kind": "map",
        "walls": read.walls,
        "doors": read.doors,
        "columns": field.columns,
        "rows": field.rows,
        "picture": picture and [picture.width, picture.height],
        "warnings": warnings,
    }
    rows = [
        ("Size", f"{field.columns} by {field.rows} hexes"),
        ("Picture", f"{picture.width} by {picture.height} pixels" if picture else "none"),
        ("Walls", counted(read.walls, "piece")),
        ("Doors", str(read.doors)),
    ]
    return Answer(data, [table(rows), _warnings(warnings)])


def fight(played: Fight) -> Answer:
    state, steps = played.state, len(played.history.line())
    figures = [state[figure_id] for figure_id in state.order]
    data = {
        "kind": "fight",
        "title": state.title,
        "edition": state.rules.edition,
        "rules": state.rules.options,
        "round": state.fight_seconds,
        "steps": steps,
        "figures": [
            {key: getattr(figure, key) for key in ("id", "name", "side", "hex", "facing")}
            | {
                key: getattr(figure, key)
                for key in ("posture", "altitude", "mount", "hp", "fp", "conditions")
            }
            for figure in figures
        ],
    }
    rows = [
        (
            figure.name,
            figure.side,
            f"{figure.hex.q}, {figure.hex.r}",
            COMPASS[figure.facing],
            f"{number(figure.hp)}/{figure.sheet.hp}",
            f"{number(figure.fp)}/{figure.sheet.fp}",
            ", ".join([figure.posture, *figure.conditions]),
        )
        for figure in figures
    ]
    options = counted(len(state.rules.options), "optional rule")
    facts = [
        ("Rules", f"{state.rules.name} (edition {state.rules.edition}, {options})"),
        ("Now", _moment(played)),
        ("Steps", steps),
    ]
    headings = ("Figure", "Side", "Hex", "Facing", "HP", "FP", "State")
    return Answer(data, [Group(line(state.title, "bold"), table(facts)), table(rows, headings)])


def _moment(played: Fight) -> str:
    state = played.state
    if state.phase == "setup":
        return "Not yet begun"
    if state.phase == "over":
        return f"Over, after {counted(state.fight_seconds, 'round')}"
    turn = f", {state.actor.name}’s turn" if state.actor else ""
    return f"Round {state.fight_seconds}{turn}" + (
        f": {played.question.title}" if played.question else ""
    )


def odds(match: Matchup, attacker: Sheet, defender: Sheet, arc: Arc, warnings: list[str]) -> Answer:
    best, chances = match.defenses, match.odds
    data = {
        "attack": match.attack.value,
        "defenses": {kind: best[kind].value if kind in best else None for kind in DefenseKind},
        "passive": match.passive and match.passive.value,
        "lands": float(chances.lands),
        "defended": float(chances.defended),
        "misses": float(chances.misses),
        "breaks": float(match.breaks),
        "warnings": warnings,
    }
    heading = (
        f"{attacker.name}’s {match.strike.weapon.noun} against {defender.name}, "
        f"from the {arc} at {counted(match.yards, 'yard')}"
    )
    targets = [("Attack", match.attack), *((kind.title(), best[kind]) for kind in best)]
    if match.passive:
        targets.append((f"{match.passive.name} alone", match.passive))
    rows: list[tuple[str, ...]] = [
        (name, number(target.value), str(target) if target.modifiers else "")
        for name, target in targets
    ]
    rows += [(kind.title(), "–", "not allowed") for kind in DefenseKind if kind not in best]
    answer = f" by the {next(iter(best))}" if best else ""
    outcome = (
        f"Lands {data['lands']:.1%}, is stopped{answer} {data['defended']:.1%}, "
        f"misses {data['misses']:.1%}."
    )
    if match.breaks:
        outcome += f" The parry may break the weapon: {data['breaks']:.1%} of these attacks do."
    said = [outcome, *effect_lines(match.strike.mode), *reminder_lines(match.strike.mode)]
    told = Group(*map(line, said))
    return Answer(data, [Group(line(heading, "bold"), table(rows)), told, _warnings(warnings)])


def duel(contest: DuelContest, chances: DuelOdds, warnings: list[str]) -> Answer:
    data = {
        "edge": contest.edge,
        "seconds": contest.seconds,
        "wins": float(chances.wins),
        "ties": float(chances.ties),
        "warnings": warnings,
    }
    rows = [
        (side.figure.name, f"{side.attack} + 2 × ({side.defense}) = {side.rating}", str(roll))
        for side, roll in zip(contest.fighters, contest.rolls, strict=True)
    ]
    outcome = (
        f"{contest.fighters[0].figure.name} has an edge of {number(contest.edge)}: wins "
        f"{data['wins']:.1%}, ties {data['ties']:.1%}. A contest takes {duration(contest.seconds)}."
    )
    return Answer(data, [table(rows), line(outcome), _warnings(warnings)])


def wound(result: WoundReport, warnings: list[str]) -> Answer:
    hurt, victim = result.wound, result.victim
    data = {
        "injury": hurt.injury,
        "hp": victim.hp,
        **{key: getattr(hurt, key) for key in ("major", "crippled", "shock", "knockdown")},
        "knockback": hurt.knockback,
        "dead": victim.has(Out.DEAD),
        "move": result.move,
        "dodge": result.dodge,
        "conditions": victim.conditions,
        "warnings": warnings,
    }
    rows = {
        "Injury": f"{hurt.injury}{', a major wound' if hurt.major else ''}",
        "Working": result.working,
        "Knockdown": hurt.knockdown is not None and f"on a failed roll at {number(hurt.knockdown)}",
        "Knockback": hurt.knockback and counted(hurt.knockback, "yard"),
        "Conditions": capitalized(", ".join(victim.conditions)),
        "Afterward": f"HP {number(victim.hp)}/{victim.sheet.hp}, Move {result.move}, "
        f"Dodge {result.dodge}",
    }
    heading = line(f"{victim.name} is hit in the {result.location.name}", "bold")
    told = table((label, text) for label, text in rows.items() if text)
    return Answer(data, [Group(heading, told), _warnings(warnings)])
