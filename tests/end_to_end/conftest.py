import os
from pathlib import Path

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs only under tests/run.sh --all")


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def published():
    """The folder of the paper's own measurements."""
    folder = os.environ.get("NIMSWEEP_PUBLISHED_DATA")
    if not folder:
        pytest.skip("the paper's data has no licence to copy: set NIMSWEEP_PUBLISHED_DATA")
    return Path(folder)
