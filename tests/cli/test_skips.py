"""CI fails on a test that was skipped for a reason that it does not expect."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(("reason", "code"), [("no torch", 1), ("the test data is not in /x", 0)])
def test_a_skip_fails_unless_it_is_expected(root, tmp_path, reason, code):
    (tmp_path / "test_it.py").write_text(f"import pytest\ndef test_it(): pytest.skip({reason!r})")
    command = [sys.executable, "-m", "pytest", "-q", "-rs"]
    from_pytest = subprocess.check_output(command, cwd=tmp_path, text=True)
    for log in (from_pytest, f"[ RUN      ] A.B\n/a/b_test.cpp:7: Skipped\n{reason}\n"):
        (tmp_path / "log").write_text(log)
        done = subprocess.run([sys.executable, root / ".ci/skips.py", tmp_path / "log"])
        assert done.returncode == code
