"""Times the exact odds of the HP lost to a torso blow, against icepool on the same question."""

import gc
import sys
from collections.abc import Iterator
from statistics import median

import icepool
from measuring import Row, milliseconds

from passado import AddFigure, Attack, Hex
from passado.analysis.bench import bench
from passado.analysis.injury import injury_odds
from passado.armory import build_sheet
from passado.model.state import Rules
from passado.views.attack_card import attack_card

REPEATS = 41
SKILL, DEFENSE, DR = 14, 10, 4


def by_icepool() -> icepool.Die:
    """Returns the injury of a fourth-edition 2d cutting attack, as an icepool die.

    The dice are made afresh, since each caches its own sums.
    """
    die = icepool.Die(range(1, 7))
    roll, swing = 3 @ die, 2 @ die

    def cut(basic: icepool.Die, dr: int = DR) -> icepool.Die:
        return basic.map(lambda n: max(0, n - dr) * 3 // 2)

    plain = cut(swing)
    table = {
        3: cut(swing * 3),
        4: cut(swing, DR // 2),
        5: cut(swing * 2),
        6: cut(icepool.Die([12])),
    }
    critical = roll.map(lambda n: table.get(min(n, 21 - n), plain))
    defended = roll.map(lambda n: 0 if n <= DEFENSE else plain)
    return roll.map(lambda n: critical if n <= 4 else defended if n <= SKILL else 0)


def _question():
    attacker = build_sheet("Ann", st=13, equipment=["Broadsword"], skills={"Broadsword": SKILL})
    armed = {"equipment": ["Broadsword", "Scale Armor"], "skills": {"Broadsword": 12}}
    game = bench(
        Rules(),
        AddFigure(sheet=attacker, hex=Hex(0, 0), facing=0, side="Blue"),
        AddFigure(sheet=build_sheet("Bob", hp=30, **armed), hex=Hex(0, -1), facing=3, side="Red"),
    )
    return attack_card(game, Attack(foe="bob")).seen


def _caches() -> list:
    """Returns every `functools` cache in either library."""
    found = (each for each in gc.get_objects() if type(each).__name__ == "_lru_cache_wrapper")
    return [each for each in found if each.__module__.startswith(("passado.", "icepool"))]


def measure() -> Iterator[Row]:
    blow, answer = by_icepool(), injury_odds(*_question())
    if answer.injuries != {injury: blow.probability(injury) for injury in blow.outcomes()}:
        sys.exit("The odds of a torso blow differ from icepool's.")
    caches, ours, theirs = _caches(), [], []
    for _ in range(REPEATS):
        game, strike = _question()
        for cache in caches:
            cache.cache_clear()
        ours.append(milliseconds(lambda game=game, strike=strike: injury_odds(game, strike)))
        theirs.append(milliseconds(by_icepool))
    yield Row("Exact odds of a torso blow, equal to icepool's", median(ours), median(theirs), 3)
