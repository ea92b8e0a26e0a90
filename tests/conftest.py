import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps every test out of the user's own fights and settings."""
    folder = tmp_path / "data"
    monkeypatch.setenv("PASSADO_HOME", str(folder))
    return folder
