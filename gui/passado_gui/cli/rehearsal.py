"""What `passado rehearse` prints. The keys of the JSON are a contract."""

from passado.catalog import RULES
from passado.model.state import Rules
from passado.rehearsal import ASSUMPTION, ROUND_LIMIT, RehearsalReport
from passado.wording import counted, listed, percent
from passado_gui.cli.output import Answer, line, table


def _rules(own: Rules, played: Rules) -> str:
    """Returns the name of the fight's own rules, and how the rules played differ from them."""
    words = [f"the {own.name} rules"]
    for word, these, those in (("with", played, own), ("without", own, played)):
        differing = (key for key in these.options if key in RULES and key not in those.options)
        if titles := [RULES[key].title for key in differing]:
            words.append(f"{word} {listed(titles)}")
    return ", ".join(words)


def rehearsal_answer(report: RehearsalReport, own: Rules, kept: str | None) -> Answer:
    state, wins, fates = report.state, report.wins, report.fates
    data = {
        "runs": len(report.runs),
        "wins": {side: share.chance for side, share in wins.items()},
        "undecided": report.undecided.chance,
        "rounds": {"median": report.median, "mean": report.mean, "limit": ROUND_LIMIT},
        "intervals": {side: share.interval for side, share in wins.items()},
        "figures": [
            {
                "id": fate.figure.id,
                "name": fate.figure.name,
                "side": fate.figure.side,
                "dropped": fate.dropped.chance,
                "crippled": fate.crippled.chance,
                "killed": fate.killed.chance,
                "escaped": fate.escaped.chance,
            }
            for fate in fates
        ],
        "seed": report.seed,
        "rules": state.rules.options,
    }
    endings = {report.win_in_words(side): share for side, share in wins.items()}
    endings["Undecided"] = report.undecided
    runs = counted(len(report.runs), "run")
    return Answer(
        data,
        [
            line(f"{state.title}: {runs} under {_rules(own, state.rules)}", "bold"),
            table(
                ((words, percent(share.chance), share.span) for words, share in endings.items()),
                ("Ending", "Chance", "95% interval"),
            ),
            line(report.length_in_words),
            table(
                (
                    (
                        f.figure.name,
                        f.figure.side,
                        *(percent(s.chance) for s in f.shares[: len(report.fate_headings)]),
                    )
                    for f in fates
                ),
                ("Figure", "Side", *report.fate_headings),
            ),
            line(ASSUMPTION, "dim"),
            *([line(f"The first run is in {kept}")] if kept else []),
        ],
    )
