"""The interpreter exits cleanly while a daemon thread is inside hoshi, and at Ctrl-C."""

import signal
import subprocess
import sys
import threading

import hoshi
import pytest

PROGRAM = """
import itertools, threading, time, hoshi, numpy as np

def network(batch):
    for _ in range(20000):
        pass
    return np.zeros(batch["legal"].shape), np.zeros(len(batch["legal"]))

def work():
    {setup}
    started.set()
    for n in itertools.count():
        {call}

started = threading.Event()
threading.Thread(target=work, daemon=True).start()
started.wait()
time.sleep(0.1)
"""


@pytest.mark.parametrize(
    ("setup", "call"),
    [
        ("env = hoshi.VectorEnv(64, size=9); env.reset()", "env.step(env.random_actions())"),
        ("pass", "hoshi.playout(games='1G')"),
        ("pass", "hoshi.selfplay(f'data{n}', size=5, playouts=100)"),
        ("pass", "hoshi.selfplay(f'data{n}', size=5, evaluator=network)"),
        ("pass", "hoshi.parse_sgf(b'(;B[aa])' * 1000)"),
    ],
)
def test_a_daemon_thread_does_not_spoil_the_exit(tmp_path, setup, call):
    program = PROGRAM.format(setup=setup, call=call)
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("delay", [0.001, 0.01, 0.03])
def test_ctrl_c_while_records_are_read_is_a_keyboard_interrupt(delay):
    def read_for_ever():
        threading.Timer(delay, signal.raise_signal, [signal.SIGINT]).start()
        while True:
            hoshi.parse_sgf(b"(;B[aa];AB[bb])" * 500)

    with pytest.raises(KeyboardInterrupt):
        read_for_ever()
