"""Thrust and swing by ST. The editions agree from ST 8 up."""

from bisect import bisect_right

from passado.dice import Dice

# Each row holds from its ST up to the next row's.
_DAMAGE_TABLE = """
     1 1d-6 1d-5     3 1d-5 1d-4     5 1d-4 1d-3     7 1d-3 1d-2      9 1d-2 1d-1
    10 1d-2 1d      11 1d-1 1d+1    12 1d-1 1d+2    13 1d   2d-1     14 1d   2d
    15 1d+1 2d+1    16 1d+1 2d+2    17 1d+2 3d-1    18 1d+2 3d       19 2d-1 3d+1
    20 2d-1 3d+2    21 2d   4d-1    22 2d   4d      23 2d+1 4d+1     24 2d+1 4d+2
    25 2d+2 5d-1    26 2d+2 5d      27 3d-1 5d+1    29 3d   5d+2     31 3d+1 6d-1
    33 3d+2 6d      35 4d-1 6d+1    37 4d   6d+2    39 4d+1 7d-1     45 5d   7d+1
    50 5d+2 8d-1    55 6d   8d+1    60 7d-1 9d      65 7d+1 9d+2     70 8d   10d
    75 8d+2 10d+2   80 9d   11d     85 9d+2 11d+2   90 10d  12d      95 10d+2 12d+2
"""
_CELLS = _DAMAGE_TABLE.split()
_STRENGTHS = [int(cell) for cell in _CELLS[::3]]


def thrust(st: int) -> Dice:
    return _basic_damage(st, 1) if st < 100 else Dice(st // 10 + 1)


def swing(st: int) -> Dice:
    return _basic_damage(st, 2) if st < 100 else Dice(st // 10 + 3)


def _basic_damage(st: int, column: int) -> Dice:
    row = bisect_right(_STRENGTHS, max(1, st)) - 1
    return Dice.parse(_CELLS[3 * row + column])
