"""A seeded monkey: types, pastes, clicks and resizes the dashboard while another process changes the store."""

import argparse
import gc
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from textual import screen
from textual.widgets import Input, TextArea

from muse.tui import app

from .other_process import OtherProcess
from .player import Player
from .sandbox import confine
from .shrink import identify, shrink

STEPS_A_SEED = 400


def parse_options():
    parser = argparse.ArgumentParser(prog="python -m tests.monkey", description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS_A_SEED, help=f"in all; each seed takes {STEPS_A_SEED}")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1, help="processes to share the seeds")
    parser.add_argument("--shrink", action="store_true", help="shorten each failing run")
    parser.add_argument("--replay", type=Path, metavar="FILE", help="play the `replay:` line of a report")
    return parser.parse_args()


def run_in_processes(options):
    """Give each process its own range of seeds, and return the worst exit status."""
    share = -(-options.steps // (options.jobs * STEPS_A_SEED)) * STEPS_A_SEED
    processes = []
    for start in range(0, options.steps, share):
        steps, seed = min(share, options.steps - start), options.seed + start // STEPS_A_SEED
        command = [sys.executable, "-m", __package__, f"--steps={steps}", f"--seed={seed}"]
        processes.append(subprocess.Popen(command + ["--shrink"] * options.shrink))
    return max(abs(process.wait()) for process in processes)


def report(player, seed, steps, fault, shortens):
    if shortens:
        steps = shrink(steps, lambda fewer: identify(player.replay(seed, fewer)[1]) == identify(fault))
    replay = json.dumps({"seed": seed, "steps": steps}, ensure_ascii=False)
    print(f"Seed {seed} fails after {len(steps)} steps.\n{fault}replay: {replay}\n", flush=True)


def run_seeds(player, options, recorded):
    """Report each distinct fault once, and return how many runs failed."""
    faults = []
    for start in range(0, 1 if recorded else options.steps, STEPS_A_SEED):
        seed = recorded["seed"] if recorded else options.seed + start // STEPS_A_SEED
        count = min(STEPS_A_SEED, options.steps - start)
        steps, fault = player.replay(seed, recorded["steps"]) if recorded else player.explore(seed, count)
        if fault and identify(fault) not in faults:
            report(player, seed, steps, fault, options.shrink)
        faults += [identify(fault)] if fault else []
        gc.collect()
    return len(faults)


def main():
    options = parse_options()
    if options.jobs > 1:
        return run_in_processes(options)
    recorded = options.replay and json.loads(options.replay.read_text("utf-8").removeprefix("replay:"))
    # Only a step polls or draws, so that a seed means the same run on a slow machine as on a quick one.
    app.POLL_SECONDS = screen.UPDATE_PERIOD = 1e6
    Input.cursor_blink._default = TextArea.cursor_blink._default = False
    gc.set_threshold(200_000)
    with tempfile.TemporaryDirectory(prefix="muse-monkey-") as folder:
        other = OtherProcess(folder)
        confine(folder)
        player = Player(os.getcwd(), other)
        failed = run_seeds(player, options, recorded)
        other.close()
    steps, seconds = player.steps_on.total(), sum(os.times()[:4])
    print("Screens:", ", ".join(f"{name} {count:,}" for name, count in player.steps_on.most_common()))
    print(f"{steps:,} steps, {steps / seconds:.0f} a second of processor time, {failed} faults")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
