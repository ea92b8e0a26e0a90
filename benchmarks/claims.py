"""Rehearses what three articles claim for their rules, and prints tables for docs/rehearsal.md.

python benchmarks/claims.py [shield] [guard] [fencers] [duel]
"""

import sys

from passado import AddFigure, Fight, Hex
from passado.duel.commands import StartDuel
from passado.engine.history import History
from passado.examples import example
from passado.model.state import State
from passado.options.concentrated_defense import SetGuard
from passado.rehearsal import RehearsalReport, Share, rehearse, with_rules
from passado.stock import stock_fighters

RUNS, FEWER, SEED = 600, 200, 1
GUARD, DUEL = "concentrated-defense", "cinematic-duel"


def played(state: State, runs: int = RUNS) -> RehearsalReport:
    return rehearse(state, runs, SEED)


def shown(share: Share) -> str:
    low, high = (100 * end for end in share.interval)
    return f"{share.chance:.0%} ({low:.0f}–{high:.0f})"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def length(report: RehearsalReport) -> str:
    return f"{report.mean:.1f} ± {report.mean_margin:.1f}"


def shield() -> None:
    heading("Shield as cover", "Mean rounds", "Median", "Brant wins")
    state = example("two-shields").state
    for words, rules in (("Off", []), ("On", ["shield-as-cover"])):
        report = played(with_rules(state, on=rules))
        row(words, length(report), f"{report.median:g}", shown(report.wins["Red"]))


def guard() -> None:
    _guarded("`two-shields`", example("two-shields").state)


def fencers() -> None:
    """Compares guards between two duelists.

    The article has in mind fighters who are good enough to go for the vitals.
    """
    _guarded("Two duelists", _facing("duelist", "duelist", "Third edition").state, FEWER)


def _guarded(who: str, off: State, runs: int = RUNS) -> None:
    heading(who, "Somebody dies", "A limb is crippled", "Mean rounds")
    on = with_rules(off, on=[GUARD])
    states = {"Rule off": off, "As suggested: torso +2": on}
    for area, bonus in (("vitals", 4), ("torso", 5)):
        fight = Fight(History(on))
        for figure in on.figures:
            fight.do(SetGuard(figure=figure, area=area, bonus=bonus))
        states[f"{area.title()} +{bonus}"] = fight.state
    for words, state in states.items():
        report = played(state, runs)
        deaths = Share(sum(bool(run.killed) for run in report.runs), runs)
        maimings = Share(sum(bool(run.crippled) for run in report.runs), runs)
        row(words, shown(deaths), shown(maimings), length(report))


def _facing(first: str, second: str, rules: str) -> Fight:
    fight = Fight.new(rules=rules, seed=SEED)
    for name, at, side in ((first, Hex(0, 0), "Blue"), (second, Hex(0, -1), "Red")):
        fight.do(AddFigure(sheet=stock_fighters()[name], hex=at, side=side))
    return fight


def _begun(fight: Fight) -> State:
    fight.do(StartDuel(figures=tuple(fight.state.figures)))
    return fight.state


def duel() -> None:
    heading("The first named wins", "In a cinematic duel", "The long way")
    states = {
        "Isaure against Roussel (`cliff-duel`)": example("cliff-duel").state,
        "Alphond against Brant (`two-shields`)": _begun(
            Fight(History(with_rules(example("two-shields").state, on=[DUEL])))
        ),
    }
    for first, second in (("duelist", "captain"), ("bravo", "pirate"), ("knight", "orc")):
        states[f"Stock {first} against {second}"] = _begun(_facing(first, second, "Swashbuckling"))
    for words, state in states.items():
        ways = state, with_rules(state, off=[DUEL])
        row(words, *(shown(played(way, FEWER).wins["Blue"]) for way in ways))


CLAIMS = {claim.__name__: claim for claim in (shield, guard, fencers, duel)}

if __name__ == "__main__":
    for name in sys.argv[1:] or CLAIMS:
        CLAIMS[name]()
