"""The versions with which CI tests the package are the lowest that it allows."""

import tomllib


def test_each_floor_is_pinned(root):
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    # PyTorch's oldest release is a download of gigabytes.
    declared = project["dependencies"] + project["optional-dependencies"]["dask"]
    pinned = (root / "tests/requirements-floors.txt").read_text().splitlines()[1:]
    assert sorted(line.replace(">=", "==") + ".0" for line in declared) == pinned
