"""Times suggestions and rehearsals, and plays the suggestions against random play.

python benchmarks/rehearsal.py [suggestions] [thousand_runs] [two_workers] [against_random_play]
"""

import sys
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, process_time

from passado import EndTurn, Refused
from passado.combat.sequence.turns import sides_standing
from passado.examples import example
from passado.rehearsal import Share, rehearse
from passado.rehearsal.play import Logged
from passado.tactics import suggest
from passado.wording import percent

sys.path.append(str(Path(__file__).parents[1] / "tests" / "support"))

MATCHES = 500


def print_result(what: str, figure: str, target: str, met: bool) -> bool:
    print(f"{what:<38}{figure:<56}{target}{'' if met else '  MISSED'}", flush=True)
    return met


def suggestions() -> bool:
    """Times every suggestion of one whole battle by CPU. Returns whether the target is met."""
    # Imported here, or each of a rehearsal's workers would load Qt.
    from passado_gui.app.main import reduce_garbage_collection

    reduce_garbage_collection()
    fight, times = example("big-battle"), []
    play = Logged(fight)
    # The window has indexed the walls, and so loaded shapely, before it asks for anything.
    assert fight.state.battlefield.wall_index
    while len(sides_standing(fight.state)) > 1:
        began, actor = process_time(), fight.state.actor
        suggestion = suggest(play.game)
        if suggestion:
            times.append(1000 * (process_time() - began))
        commands = suggestion.commands if suggestion else [EndTurn()]
        try:
            for command in commands:
                if fight.state.actor and actor and fight.state.actor.id == actor.id:
                    play.do(command)
        except Refused:
            play.do(EndTurn())
    high, count = quantiles(times, n=20)[-1], len(times)
    figure = f"median {median(times):.0f} ms, 95% {high:.0f}, worst {max(times):.0f} of {count}"
    return print_result("A suggestion in big-battle", figure, "100 ms", max(times) <= 100)


def timed(name: str, runs: int, jobs: int) -> float:
    began = perf_counter()
    rehearse(example(name).state, runs, seed=1, jobs=jobs)
    return perf_counter() - began


def thousand_runs() -> bool:
    """Times a small rehearsal. It has no target, since every run plays the rules in full."""
    seconds = timed("two-shields", 1000, 2)
    return print_result("1,000 runs of two-shields, 2 workers", f"{seconds:.1f} s", "", True)


def two_workers() -> bool:
    one, two = (timed("big-battle", 24, jobs) for jobs in (1, 2))
    figure = f"{one / two:.2f} times: {one:.1f} s against {two:.1f} s"
    return print_result("24 runs of big-battle, 2 workers to 1", figure, "1.6", one / two >= 1.6)


def against_random_play() -> bool:
    from mirror import mirror_match

    with get_context("spawn").Pool() as pool:
        won = Share(sum(pool.map(mirror_match, range(MATCHES), 10)), MATCHES)
    figure = f"{won.count} of {MATCHES}: {percent(won.chance)} ({won.span})"
    return print_result("Mirror matches won", figure, "90%", won.chance >= 0.9)


MEASURES = {m.__name__: m for m in (suggestions, thousand_runs, two_workers, against_random_play)}

if __name__ == "__main__":
    met = [MEASURES[name]() for name in sys.argv[1:] or MEASURES]
    sys.exit(not all(met))
