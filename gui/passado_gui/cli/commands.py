"""The commands and their arguments."""

import os
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, BadParameter, Option

from passado import catalog
from passado.analysis.duel import contest_odds, plain_contest
from passado.analysis.matchup import matchup
from passado.analysis.profile import profile
from passado.analysis.wounding import basic_damage, wounding
from passado.errors import BadFile, PassadoError, Refused
from passado.example_index import example_names
from passado.examples import example, example_states
from passado.exporters.rulebook import rules_markdown
from passado.fight import Fight
from passado.geometry import Arc
from passado.importers.imported import Imported
from passado.importers.sheets import read_sheet, read_sheets
from passado.maps import is_map, read_map
from passado.model.battlefield import PITCH_DARK
from passado.model.sheet import Part
from passado.rehearsal import MOST_JOBS, MOST_RUNS, as_it_stands, rebuild, rehearse, with_rules
from passado.storage import SUFFIX, is_fight_file
from passado.wording import listed
from passado_gui.cli import answers
from passado_gui.cli.display import start_qt
from passado_gui.cli.output import Answer, line, progress, write
from passado_gui.cli.rehearsal import rehearsal_answer
from passado_gui.files.export import FORMATS, export_fight
from passado_gui.files.opening import InUse, open_fight

OPEN = "open"
"""The command that is meant when none is named."""

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_FIGHT = f"A {SUFFIX} file, or the name of an example."
_SHEET = "A character file or a text stat block, with one figure."

AsJson = Annotated[bool, Option("--json", help="Print one JSON value.")]
Edition = Annotated[int, Option(metavar="3|4", help="The edition whose plain rules apply.")]
MoreRules = Annotated[
    list[str] | None, Option("--rule", metavar="ID", help="Add an optional rule. Repeatable.")
]


def _print_version(asked: bool) -> None:
    if asked:
        write(f"Passado {version('passado')}\n")
        raise typer.Exit


@app.callback()
def passado(
    _: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """A battle map for GURPS-compatible combat.

    `passado` opens the window, and `passado FIGHT` opens a fight or an example in it. The other
    commands need no display.
    """


@app.command(OPEN)
def open_window(fight: Annotated[str | None, Argument(help=_FIGHT)] = None) -> int:
    """Open the window. The word `open` can be left out."""
    opened, news, in_use = None, "", None
    try:
        if fight is not None:
            opened, news = (example(fight), "") if _is_example(fight) else open_fight(_file(fight))
    except PassadoError as error:
        # Whoever double-clicked a file has no terminal in which to read why.
        if not os.environ.get("PASSADO_DESKTOP"):
            raise
        news, in_use = ("", error.path) if isinstance(error, InUse) else (str(error), None)
    try:
        start_qt()
        from passado_gui.app.main import run

        return run(opened, news, in_use)
    finally:
        if opened:
            opened.release()


@app.command("examples")
def list_examples(as_json: AsJson = False) -> None:
    """List the example fights."""
    answers.examples(example_states()).print(as_json)


@app.command("rules")
def list_rules(
    markdown: Annotated[bool, Option("--markdown", help="Print the whole reference.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the optional rules."""
    if markdown and as_json:
        raise typer.BadParameter("give --markdown or --json, not both")
    if markdown:
        write(rules_markdown())
    else:
        answers.rules().print(as_json)


@app.command("show")
def show(
    file: Annotated[str, Argument(help="A sheet, a map, a fight, or the name of an example.")],
    edition: Annotated[int, Option(metavar="3|4", help="Show a sheet as this one plays it.")] = 4,
    feet: Annotated[float, Option(help="The side of a Universal VTT map’s square.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Say what Passado understood of a sheet, a map or a fight."""
    if is_map(Path(file)):
        answers.battle_map(read_map(Path(file), feet)).print(as_json)
    elif _is_example(file) or is_fight_file(file) or file.lower().endswith(SUFFIX):
        answers.fight(_fight(file)).print(as_json)
    else:
        figures, in_force = read_sheets(Path(file)), catalog.plain_rules(edition)
        shown = [answers.sheet(profile(each.sheet, in_force), each.warnings) for each in figures]
        (answers.roster(shown) if shown[1:] else shown[0]).print(as_json)


@app.command("export")
def export(
    fight: Annotated[str, Argument(help=_FIGHT)],
    out: Annotated[str, Argument(help=f"A file that ends in {listed(list(FORMATS), 'or')}.")],
    players: Annotated[bool, Option("--players", help="Leave secrets out.")] = False,
    side: Annotated[
        str,
        Option("--side", metavar="NAME", help="Whose view to write, if no figure is a player's."),
    ] = "",
    number: Annotated[
        int | None,
        Option("--fight", metavar="N", help="Only this fight of an evening, counted from 1."),
    ] = None,
    overwrite: Annotated[
        bool, Option("--overwrite", help="Replace any file but a fight, not only an export.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Write a fight's log, or a picture of its map."""
    if side and not players:
        raise BadParameter("it goes with --players.", param_hint="--side")
    history = _fight(fight).history
    export_fight(history, out, players=players, side=side, fight=number, overwrite=overwrite)
    Answer({"file": out}, [line(f"Wrote {out}")]).print(as_json)


@app.command("odds")
def odds(
    attacker: Annotated[str, Argument(help=_SHEET)],
    defender: Annotated[str, Argument(help=_SHEET)],
    edition: Edition = 4,
    rules: MoreRules = None,
    attack: Annotated[
        str | None,
        Option(metavar="NAME", help="The first attack whose name or usage holds NAME."),
    ] = None,
    arc: Annotated[
        Arc, Option("--from", case_sensitive=False, help="The defender's side that is attacked.")
    ] = Arc.FRONT,
    retreat: Annotated[bool, Option("--retreat", help="The defender retreats.")] = False,
    yards: Annotated[
        int | None,
        Option(
            "--range",
            metavar="YARDS",
            help="The distance. By default its reach, or 10 for a missile.",
        ),
    ] = None,
    darkness: Annotated[
        int,
        Option(min=0, max=PITCH_DARK, metavar="N", help="The defender stands in darkness of −N."),
    ] = 0,
    cinematic: Annotated[
        bool, Option("--cinematic", help="Give one contest of a cinematic duel instead.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Give the exact odds of one fighter's attack on another."""
    in_force = catalog.plain_rules(edition, rules or ())
    first, second = read_sheet(Path(attacker)), read_sheet(Path(defender))
    warnings = list(dict.fromkeys(_warnings(attacker, first) + _warnings(defender, second)))
    if cinematic:
        if retreat or attack or darkness or yards is not None or arc is not Arc.FRONT:
            raise Refused(
                "--cinematic does not go with --attack, --from, --retreat, --range or --darkness."
            )
        contest = plain_contest(first.sheet, second.sheet, in_force)
        answers.duel(contest, contest_odds(contest), warnings).print(as_json)
        return
    try:
        match = matchup(
            first.sheet,
            second.sheet,
            in_force,
            arc=arc,
            retreat=retreat,
            yards=yards,
            darkness=darkness,
            attack=attack,
        )
    except Refused as refusal:
        raise Refused(f"{attacker}: {refusal}") from None
    answers.odds(match, first.sheet, second.sheet, arc, warnings).print(as_json)


@app.command("wound")
def wound(
    sheet: Annotated[str, Argument(help=_SHEET)],
    damage: Annotated[list[str], Argument(help='Basic damage, such as "9 cut".')],
    edition: Edition = 4,
    rules: MoreRules = None,
    location: Annotated[Part, Option(case_sensitive=False, help="Where it lands.")] = Part.TORSO,
    kinds: Annotated[
        list[str] | None,
        Option("--with", metavar="KIND", help="What it is: silver, cold, holy, beam… Repeatable."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say what some damage does to a fighter who is unhurt."""
    in_force, read = catalog.plain_rules(edition, rules or ()), read_sheet(Path(sheet))
    result = wounding(
        read.sheet, in_force, basic_damage(" ".join(damage), kinds or ()), location.value
    )
    answers.wound(result, _warnings(sheet, read)).print(as_json)


@app.command("rehearse")
def rehearse_fight(
    fight: Annotated[str, Argument(help=_FIGHT)],
    runs: Annotated[int, Option(min=1, max=MOST_RUNS, help="How many times to play it.")] = 200,
    seed: Annotated[int | None, Option(help="By default, the fight’s own.")] = None,
    jobs: Annotated[
        int | None, Option(min=1, max=MOST_JOBS, help="Processes. By default, one for each core.")
    ] = None,
    rules: MoreRules = None,
    without: Annotated[
        list[str] | None, Option(metavar="ID", help="Switch an optional rule off. Repeatable.")
    ] = None,
    keep: Annotated[
        str | None, Option(metavar="OUT", help="Save the first run as a new fight file.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a fight out many times, with the suggested tactics."""
    if keep is not None and Path(keep).suffix.lower() in FORMATS:
        raise Refused(f"{keep}: --keep writes a {SUFFIX} file, which `passado export` can convert.")
    own = as_it_stands(_fight(fight))
    state = with_rules(own, rules or (), without or ())
    seed = state.seed if seed is None else seed
    try:
        # Saved first, so that an unwritable file is reported before the long wait.
        if keep is not None:
            with rebuild(state, seed, 1) as first:
                first.save_as(keep)
        with progress("Rehearsing", runs) as advance:
            report = rehearse(state, runs, seed, jobs, advance)
    except Refused as refusal:
        raise Refused(f"{fight}: {refusal}") from None
    rehearsal_answer(report, own.rules, keep).print(as_json)


def _warnings(file: str, read: Imported) -> list[str]:
    return [f"{file}: {warning}" for warning in read.warnings]


def _is_example(name: str) -> bool:
    """Returns whether a name means an example. A fight file of the same name takes priority."""
    return name in example_names() and not is_fight_file(name)


def _fight(name: str) -> Fight:
    """Returns an in-memory copy of the named example or fight file."""
    return example(name) if _is_example(name) else Fight.read(_file(name))


def _file(name: str) -> Path:
    if not Path(name).suffix and not os.path.lexists(name):
        examples = listed(example_names())
        raise BadFile(
            f"There is no command, file or example “{name}”; the examples are {examples}."
        )
    return Path(name)
