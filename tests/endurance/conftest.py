import os

import pytest

from gui.conftest import gm  # noqa: F401


@pytest.fixture
def soak():
    """Picks the long count when PASSADO_SOAK is set, and otherwise the short one."""
    return lambda short, long: long if os.environ.get("PASSADO_SOAK") else short
