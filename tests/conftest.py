"""Where the tests find their data."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def cases():
    """Small records with known verdicts and scores."""
    return ROOT / "tests" / "cases"


@pytest.fixture(scope="session")
def shared():
    """The folder that holds corpus/, the public game records that are not in the repository."""
    folder = Path(os.environ.get("HOSHI_SHARED_DIR", ROOT.parent / "shared"))
    if not (folder / "corpus").is_dir():
        pytest.skip(f"the test data is not in {folder}")
    return folder
