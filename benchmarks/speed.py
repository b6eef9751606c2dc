"""The dashboard and the shell at three sizes, each beside its baseline. It needs Linux.

python -m benchmarks.speed [usual] [heavy] [extreme]
"""

import compileall
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median

from .background_work import measure_first_search, measure_people_changes
from .other_programs import measure_other_programs
from .stores import SIZES, WORDS, build, environment, open_home
from .terminal import MUSE, TimedProgram
from .timing import (
    DOWN,
    IMPORT_TINYDB,
    PANES,
    RUNS,
    STATIC_APP,
    UP,
    Figure,
    compare,
    report_ratio,
    report_value,
    time_launch,
    time_process,
)

OPTION_LIST = """
from textual.app import App
from textual.widgets import OptionList
class Baseline(App):
    def compose(self): yield OptionList(*(f"ready {n}" for n in range(20)))
Baseline().run()
"""
# The most that each ratio may be, at the usual, the heavy and the extreme size.
TARGETS = {"launch": (1.5, 1.9, 4), "cursor key": (2, 2, 2), "memory": (2, 3, 15)}
EVERYDAY, OVERVIEW = (3.2, 5.5, 20), (4, 7, 25)
COMMANDS = {
    "muse goal X": (["goal", "Mend the gate"], EVERYDAY),
    "muse todo X": (["todo", "Buy nails"], EVERYDAY),
    "muse wechat note A B": (["wechat", "note", "Visitor", "likes walnuts"], EVERYDAY),
    "muse wechat quiet": (["wechat", "quiet"], EVERYDAY),
    "muse agenda": (["agenda"], OVERVIEW),
    "muse capture --dry-run": (["capture", "--dry-run", "call Pal12 tomorrow at 3pm"], OVERVIEW),
}
SHORT_RUNS = 21  # nine runs of under a second can all fall in one busy moment
PREVIEW_MS = 30
PREVIEW_LAUNCHES = 3  # each types a sentence once, since a second time finds its patterns compiled
SEARCH_MS = 50
TYPED = ("call Pal12 about the lease next friday at 3pm", "Pal7 lent me $40 yesterday", "明天下午三点提醒我交房租")


def time_keys(ours: TimedProgram, baseline: TimedProgram) -> Figure:
    """Fifteen rows down and back, a key in each program by turns."""
    pairs = [(ours.press(key), baseline.press(key)) for key in [DOWN] * 15 + [UP] * 15]
    return Figure(median(pair[0] for pair in pairs) * 1000, median(pair[1] for pair in pairs) * 1000)


def measure_dashboard(env: dict[str, str]) -> tuple[dict[str, Figure], float]:
    """Launch, cursor key and memory; and the share of a core that it uses when idle."""
    static, options = STATIC_APP, [sys.executable, "-c", OPTION_LIST]
    ours, least = partial(time_launch, [MUSE], env, *PANES), partial(time_launch, static, env, "ready")
    figures = {"launch": compare(ours, least, SHORT_RUNS)}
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
    times: dict[str, list[float]] = {sentence: [] for sentence in TYPED}
    for _ in range(PREVIEW_LAUNCHES):
        with TimedProgram([MUSE], env) as program:
            program.wait_for(*PANES)
            program.wait_until_quiet(3)
            for sentence in TYPED:
                program.press("\x10", quiet=0.3)
                times[sentence] += [program.press(key) for key in sentence]
                program.press("\x1b", quiet=0.3)
    return max(map(median, times.values())) * 1000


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


def measure(size: str, home: Path) -> bool:
    """Print one size's figures, and say whether they meet their targets."""
    env, column, is_extreme = environment(home), list(SIZES).index(size), size == "extreme"
    met = [
        measure_first_search(home),
        report_value("slowest search", time_slowest_search(home), "ms", None if is_extreme else SEARCH_MS),
    ]
    figures, idle = measure_dashboard(env)
    met += [report_ratio(name, figure, TARGETS[name][column]) for name, figure in figures.items()]
    met.append(report_value("idle, of one core", idle * 100, "%", 1))
    met.append(report_value("palette key to preview", time_previews(env), "ms", None if is_extreme else PREVIEW_MS))
    for name, (argv, targets) in COMMANDS.items():
        ours, baseline = partial(time_process, [MUSE, *argv], env), partial(time_process, IMPORT_TINYDB, env)
        figure = compare(ours, baseline, RUNS if is_extreme else SHORT_RUNS)
        met.append(report_ratio(name, figure, targets[column]))
    if is_extreme:
        met.append(measure_people_changes(home))
    measure_other_programs(home)
    return all(met)


def main(sizes: Sequence[str] = ()) -> int:
    """Measure, print, and return 1 if a target is missed."""
    for folder in ("cli", "core", "tui", "styles"):
        compileall.compile_dir(Path(__file__).parents[1] / folder, quiet=2)
    met = True
    for size in sizes or SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            build(size, home := Path(scratch, size))
            print(f"{size}, with a people.json of {(home / 'people.json').stat().st_size / 1e6:.1f} MB", flush=True)
            met &= measure(size, home)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
