"""Playing a fight out many times, with the suggested tactics. Nothing in the core depends on it."""

from passado.rehearsal.pool import MOST_JOBS, MOST_RUNS, Rehearsal, rehearse
from passado.rehearsal.report import ASSUMPTION, RehearsalReport, Share
from passado.rehearsal.runs import ROUND_LIMIT, Run, rebuild, rebuilding
from passado.rehearsal.start_state import as_it_stands, with_rules

__all__ = [
    "ASSUMPTION",
    "MOST_JOBS",
    "MOST_RUNS",
    "ROUND_LIMIT",
    "Rehearsal",
    "RehearsalReport",
    "Run",
    "Share",
    "as_it_stands",
    "rebuild",
    "rebuilding",
    "rehearse",
    "with_rules",
]
