"""A short run of the monkey, and the means that a long run relies on."""

import json
import socket
import subprocess
import sys
from pathlib import Path

from .shrink import shrink

PLANT_A_FAULT = """
import sys
from muse.tui.dashboard.screen import Dashboard
from tests.monkey.__main__ import main
Dashboard.action_zoom = lambda self: self.active is self.panes[1] and 1 / 0
sys.exit(main())
"""
TRY_TO_GET_OUT = """
import os, socket, subprocess, sys
from tests.monkey.sandbox import confine
inside, outside, port = sys.argv[1:]
confine(inside)
open("mine", "w").close()
for attempt in (
    lambda: socket.socket().connect(("127.0.0.1", int(port))),
    lambda: subprocess.run([sys.executable, "-c", ""]),
    lambda: open(outside),
    lambda: open("../new", "w"),
    lambda: os.listdir(".."),
    lambda: os.replace("mine", outside),
):
    try:
        attempt()
    except PermissionError:
        print("refused")
"""


def run_python(*argv):
    root = Path(__file__).parents[2]
    return subprocess.run([sys.executable, *map(str, argv)], cwd=root, capture_output=True, text=True, timeout=600)


def test_a_short_run_finds_no_fault():
    done = run_python("-m", "tests.monkey", "--steps=250", "--seed=1")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "250 steps" in done.stdout and done.stdout.endswith(" 0 faults\n")


def test_a_failing_run_is_replayed_and_shortened(tmp_path):
    steps = [["press", "j"], ["press", "2"], ["other", "user", "/muse goal Run"], ["press", "z"], ["press", "k"]]
    (tmp_path / "run").write_text("replay: " + json.dumps({"seed": 4, "steps": steps}))
    done = run_python("-c", PLANT_A_FAULT, "--replay", tmp_path / "run", "--shrink")
    assert done.returncode == 1 and "ZeroDivisionError" in done.stdout
    assert 'replay: {"seed": 4, "steps": [["press", "2"], ["press", "z"]]}' in done.stdout


def test_shrinking_keeps_only_the_steps_that_matter():
    assert shrink(list(range(400)), lambda steps: {7, 250, 399} <= set(steps)) == [7, 250, 399]


def test_the_monkey_reaches_no_socket_program_or_file_outside_its_folder(tmp_path):
    (tmp_path / "inside").mkdir()
    (tmp_path / "outside").write_text("private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        done = run_python("-c", TRY_TO_GET_OUT, tmp_path / "inside", tmp_path / "outside", server.getsockname()[1])
    assert done.stdout.split() == ["refused"] * 6, done.stderr
    assert (tmp_path / "inside/mine").exists() and (tmp_path / "outside").read_text() == "private"
