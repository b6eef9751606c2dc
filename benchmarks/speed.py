"""The dashboard and the shell at three sizes, each beside its baseline. It needs Linux.

python -m benchmarks.speed [usual] [heavy] [extreme]
"""

import compileall
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from .stores import SIZES, WORDS, build, environment, open_home
from .terminal import MUSE, TimedProgram

RUNS = 9
DOWN, UP = "\x1b[B", "\x1b[A"
PANES = ("Aim", "Piece", "Errand", "Pal", "Hello")
ONE_STATIC = """
from textual.app import App
from textual.widgets import Static
class Baseline(App):
    def compose(self): yield Static("ready")
Baseline().run()
"""
OPTION_LIST = """
from textual.app import App
from textual.widgets import OptionList
class Baseline(App):
    def compose(self): yield OptionList(*(f"ready {n}" for n in range(20)))
Baseline().run()
"""
COMMANDS = {
    "muse goal X": ["goal", "Mend the gate"],
    "muse wechat note A B": ["wechat", "note", "Visitor", "likes walnuts"],
    "muse wechat quiet": ["wechat", "quiet"],
    "muse agenda": ["agenda"],
    "muse capture --dry-run": ["capture", "--dry-run", "call Pal12 tomorrow at 3pm"],
}
# The most that each ratio may be, at the usual and the heavy size.
TARGETS = {"launch": (2.0, 2.5), "cursor key": (2.0, 2.0), "memory": (2.0, 3.0)} | dict.fromkeys(COMMANDS, (4.5, 7.0))
TARGETS["muse agenda"] = TARGETS["muse capture --dry-run"] = (4.0, 7.0)
PREVIEW_MS = 30
TYPED = ("call Pal12 about the lease next friday at 3pm", "Pal7 lent me $40 yesterday", "明天下午三点提醒我交房租")
EXTREME_OVER_HEAVY = 8


class Figure(NamedTuple):
    """A median and its baseline's."""

    ours: float
    baseline: float
    unit: str = "ms"

    @property
    def ratio(self) -> float:
        return self.ours / self.baseline


def compare(ours: Callable[[], float], baseline: Callable[[], float], runs: int = RUNS) -> Figure:
    """Alternate the two, so that a busy moment of the machine touches both."""
    pairs = [(ours(), baseline()) for _ in range(runs + 1)][1:]
    return Figure(median(pair[0] for pair in pairs) * 1000, median(pair[1] for pair in pairs) * 1000)


def time_process(argv: Sequence[str], env: dict[str, str]) -> float:
    started = time.perf_counter()
    subprocess.run(argv, env=env, check=True, capture_output=True)
    return time.perf_counter() - started


def time_launch(argv: Sequence[str], env: dict[str, str], *words: str) -> float:
    with TimedProgram(argv, env) as program:
        return program.wait_for(*words) - program.started


def time_keys(ours: TimedProgram, baseline: TimedProgram) -> Figure:
    """Fifteen rows down and back, a key in each program by turns."""
    pairs = [(ours.press(key), baseline.press(key)) for key in [DOWN] * 15 + [UP] * 15]
    return Figure(median(pair[0] for pair in pairs) * 1000, median(pair[1] for pair in pairs) * 1000)


def measure_dashboard(env: dict[str, str]) -> tuple[dict[str, Figure], float]:
    """Launch, cursor key and memory; and the share of a core that it uses when idle."""
    static, options = ([sys.executable, "-c", source] for source in (ONE_STATIC, OPTION_LIST))
    figures = {"launch": compare(lambda: time_launch([MUSE], env, *PANES), lambda: time_launch(static, env, "ready"))}
    with TimedProgram(static, env) as program:
        program.wait_for("ready")
        program.wait_until_quiet(1)
        least_memory = program.peak_megabytes()
    with TimedProgram(options, env) as baseline, TimedProgram([MUSE], env) as program:
        baseline.wait_for("ready")
        program.wait_for(*PANES)
        baseline.wait_until_quiet(1)
        program.wait_until_quiet(3)
        by_pane = [time_keys(program, baseline)]
        for pane in "2345":
            program.press(pane, quiet=0.3)
            by_pane.append(time_keys(program, baseline))
        figures["cursor key"] = max(by_pane, key=lambda figure: figure.ratio)
        figures["memory"] = Figure(program.peak_megabytes(), least_memory, "MB")
        before = program.cpu_seconds()
        program.wait_until_quiet(10)
        return figures, (program.cpu_seconds() - before) / 10


def time_previews(env: dict[str, str]) -> float:
    """From a key in the palette until the last byte of its offers: the slowest sentence's median, in milliseconds."""
    with TimedProgram([MUSE], env) as program:
        program.wait_for(*PANES)
        program.wait_until_quiet(3)
        medians = []
        for sentence in TYPED:
            program.press("\x10", quiet=0.3)
            medians.append(median(program.press(key) for key in sentence))
            program.press("\x1b", quiet=0.3)
        return max(medians) * 1000


def time_slowest_search(home: Path) -> float:
    """The slowest of several queries' medians, in milliseconds, on an open store with its index built."""
    muse = open_home(home)
    muse.search.find("warm")

    def timed(query: str) -> float:
        started = time.perf_counter()
        muse.search.find(query, limit=50)
        return time.perf_counter() - started

    queries = ["l", "har", WORDS[0], " ".join(WORDS[:3]), "婚", WORDS[-1], "Pal12", "nowhere"]
    return max(median(timed(query) for _ in range(5)) for query in queries) * 1000


def report(size: str, figures: dict[str, Figure], heavy: dict[str, Figure] | None) -> bool:
    """Print one size's table, and say whether it meets its targets."""
    met = True
    for name, figure in figures.items():
        if size != "extreme" or name == "cursor key":
            most = TARGETS[name][size != "usual"]
            good, target = figure.ratio <= most, f"at most {most}x"
        elif heavy:
            over = figure.ours / heavy[name].ours
            good, target = over <= EXTREME_OVER_HEAVY, f"{over:.1f}x heavy, at most {EXTREME_OVER_HEAVY}x"
        else:
            good, target = True, "run with heavy to compare"
        met &= good
        values = f"{figure.ours:7.1f} / {figure.baseline:5.1f} {figure.unit}"
        print(f"  {name:24}{values}  {figure.ratio:5.2f}x  {target}{'' if good else '  MISSED'}", flush=True)
    return met


def time_dooit(folder: Path) -> None:
    """dooit's launch with an empty store, where it is installed."""
    if dooit := shutil.which("dooit"):
        env = environment(folder) | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        static = [sys.executable, "-c", ONE_STATIC]
        figure = compare(lambda: time_launch([dooit], env, "Workspaces"), lambda: time_launch(static, env, "ready"))
        print(f"dooit, empty: launch {figure.ours:.0f} / {figure.baseline:.0f} ms  {figure.ratio:.2f}x")


def main(sizes: Sequence[str] = ()) -> int:
    """Measure, print, and return 1 if a target is missed."""
    for folder in ("cli", "core", "tui", "styles"):
        compileall.compile_dir(Path(__file__).parents[1] / folder, quiet=2)
    met, results = True, dict[str, dict[str, Figure]]()
    with tempfile.TemporaryDirectory() as scratch:
        for size in sizes or SIZES:
            build(size, home := Path(scratch, size))
            env, baseline = environment(home), [sys.executable, "-c", "import tinydb"]
            search = time_slowest_search(home)
            results[size], idle = measure_dashboard(env)
            for name, argv in COMMANDS.items():
                results[size][name] = compare(
                    lambda argv=argv, env=env: time_process([MUSE, *argv], env),
                    lambda env=env, baseline=baseline: time_process(baseline, env),
                )
            print(f"{size}: Muse / baseline")
            met &= report(size, results[size], results.get("heavy"))
            good = idle < 0.01 and (size == "extreme" or search <= 50)
            print(
                f"  slowest search {search:.1f} ms (at most 50 when heavy); idle {idle:.1%} of a core (under 1%)",
                end="",
            )
            print("" if good else "  MISSED")
            is_quick = (preview := time_previews(env)) <= PREVIEW_MS or size == "extreme"
            print(
                f"  key to preview {preview:.1f} ms (at most {PREVIEW_MS} when heavy){'' if is_quick else '  MISSED'}"
            )
            met &= good and is_quick
        time_dooit(Path(scratch))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
