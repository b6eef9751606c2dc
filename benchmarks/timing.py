"""Timing whole processes by turns with a baseline, and printing a figure beside its target."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .terminal import TimedProgram

RUNS = 9
DOWN, UP = "\x1b[B", "\x1b[A"
PANES = ("Aim", "Piece", "Errand", "Pal", "Hello")
_ONE_STATIC = """
from textual.app import App
from textual.widgets import Static
class Baseline(App):
    def compose(self): yield Static("ready")
Baseline().run()
"""
STATIC_APP = [sys.executable, "-c", _ONE_STATIC]
IMPORT_TINYDB = [sys.executable, "-c", "import tinydb"]


class Figure(NamedTuple):
    """A measurement and its baseline's."""

    ours: float
    baseline: float
    unit: str = "ms"

    @property
    def ratio(self) -> float:
        return self.ours / self.baseline


def compare(ours: Callable[[], float], baseline: Callable[[], float], runs: int = RUNS) -> Figure:
    """Run the two back to back, so that a busy moment of the machine touches both. The pair with the median ratio."""
    pairs = [Figure(ours() * 1000, baseline() * 1000) for _ in range(runs + 1)][1:]
    return sorted(pairs, key=lambda pair: pair.ratio)[runs // 2]


def time_process(argv: Sequence[str], env: dict[str, str]) -> float:
    started = time.perf_counter()
    subprocess.run(argv, env=env, check=True, capture_output=True)
    return time.perf_counter() - started


def time_launch(argv: Sequence[str], env: dict[str, str], *words: str) -> float:
    with TimedProgram(argv, env) as program:
        return program.wait_for(*words) - program.started


def report_ratio(name: str, figure: Figure, most: float | None = None) -> bool:
    """Print a ratio, and say whether it meets its target."""
    values = f"{figure.ratio:7.2f}x   {figure.ours:7.1f} / {figure.baseline:5.1f} {figure.unit}"
    return _report(name, values, "" if most is None else f"{most:g}x", most is None or figure.ratio <= most)


def report_value(name: str, value: float, unit: str, most: float | None = None) -> bool:
    """Print a figure that has no baseline, and say whether it meets its target."""
    target = "" if most is None else f"{most:g} {unit}"
    return _report(name, f"{value:7.2f} {unit}", target, most is None or value <= most)


def _report(name: str, values: str, target: str, is_met: bool) -> bool:
    print(f"  {name:56}{values:32}{target and f'at most {target}'}{'' if is_met else '  MISSED'}".rstrip(), flush=True)
    return is_met
