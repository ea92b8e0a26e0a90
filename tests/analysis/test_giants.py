"""A giant's reach outside a fight."""

import pytest

from passado.analysis.matchup import matchup
from passado.analysis.profile import profile
from passado.armory import build_sheet
from passado.catalog import plain_rules
from passado.errors import Refused

# SM +3 adds two yards to a weapon's longest reach.
GIANT = build_sheet("Giant", st=30, size=3, skills={"Broadsword": 12}, equipment=["Broadsword"])


def test_a_profile_counts_size():
    assert profile(GIANT, plain_rules(4)).sheet.weapons[0].modes[0].reach == (1, 2, 3)


@pytest.mark.parametrize(("weapon", "farthest"), [("Broadsword", 3), ("Halberd", 5)])
def test_odds_are_given_as_far_as_it_reaches(weapon, farthest):
    giant = build_sheet("Giant", st=30, size=3, equipment=[weapon])
    assert matchup(giant, build_sheet("Al"), plain_rules(4), yards=farthest).yards == farthest
    with pytest.raises(Refused, match=f"or {farthest} yards, not at {farthest + 1}"):
        matchup(giant, build_sheet("Al"), plain_rules(4), yards=farthest + 1)
