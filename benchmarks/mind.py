"""A mind of 20,000 memories behind a running `muse serve`: search, observe, upkeep, and the dashboard's launch.

Run it with `python -m benchmarks.mind`. It exits with 1 if a target is missed.
"""

import itertools
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Generator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

import httpx

from muse.core import Companion
from muse.core.mind.memory.texture import GRIPS, TERRITORIES

from .stores import build, environment
from .terminal import MUSE
from .timing import PANES, compare, time_launch

MEMORIES = 20_000
TOKEN = "only-for-this-benchmark"
CALLS = 300  # several seconds of each, which outlasts a busy moment
NOISE = 1.05  # two launches within this of each other count as the same


class SentenceGenerator:
    """Made-up sentences whose words are as unevenly common as real ones. One in five is in Han characters."""

    def __init__(self) -> None:
        self.dice = random.Random(7)
        syllables = [first + second for first in "bdfgklmnprtvz" for second in "aeiou"]
        self._words = ["".join(self.dice.choices(syllables, k=self.dice.randint(2, 4))) for _ in range(12_000)]
        self._han = [chr(0x4E00 + self.dice.randrange(2_500)) + chr(0x4E00 + n % 2_500) for n in range(12_000)]
        self._weights = list(itertools.accumulate(1 / (rank + 10) for rank in range(12_000)))
        self.names = [word.capitalize() for word in dict.fromkeys(self._words[-200:])]

    def sentence(self, length: int) -> str:
        """A sentence of `length` words."""
        words, between = (self._han, "") if self.dice.random() < 0.2 else (self._words, " ")
        return between.join(self.dice.choices(words, cum_weights=self._weights, k=length))


def fill(muse: Companion, generator: SentenceGenerator, count: int = MEMORIES) -> None:
    """Keep `count` memories over a year, in conversations of twenty, a third of them about someone."""
    mind, dice = muse.mind(), generator.dice
    muse.clock.advance(timedelta(days=-365))
    with muse.store.unrecorded():
        for name in generator.names:
            if not muse.people.find(name):
                muse.people.add(name)
        for number in range(count):
            muse.clock.advance(timedelta(days=365) / count)
            mind.observe(
                generator.sentence(dice.randint(8, 35)),
                about=dice.choice(generator.names) if number % 3 == 0 else "",
                context=f"talk {number // 20}",
                territory=dice.choice(TERRITORIES),
                grip=dice.choice(GRIPS),
                charge=dice.sample(["joy", "worry", "pride", "担心"], number % 2),
            )
        for _ in range(count // 10):
            mind.links.create(*dice.sample(range(1, count + 1), 2))


@contextmanager
def serve(home: Path) -> Generator[Callable[..., float]]:
    """Start the server, and give a function that calls a tool and returns the milliseconds that took."""
    variables = environment(home) | {"MUSE_TOKEN": TOKEN}
    with subprocess.Popen([MUSE, "serve", "--port", "0"], env=variables, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split()[-1] if server.stderr else ""
            headers = {"Authorization": f"Bearer {TOKEN}", "Accept": "application/json, text/event-stream"}
            with httpx.Client(headers=headers, timeout=120, trust_env=False) as client:

                def call(tool: str, **arguments: object) -> float:
                    parameters = {"name": tool, "arguments": arguments}
                    start = time.perf_counter()
                    reply = client.post(
                        address, json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": parameters}
                    )
                    took = (time.perf_counter() - start) * 1000
                    result = reply.raise_for_status().json()["result"]
                    if result.get("isError") or result["structuredContent"].get("results") == []:
                        raise SystemExit(f"{tool} gave nothing: {result['content']}")
                    return took

                yield call
        finally:
            server.terminate()


def time_rewrite(path: Path) -> float:
    """The milliseconds that the disk alone needs to take a file of this size safely."""
    data, start = path.read_bytes(), time.perf_counter()
    with open(path.parent.parent.parent / "baseline", "wb") as file:
        file.write(data)
        os.fsync(file.fileno())
    return (time.perf_counter() - start) * 1000


def time_upkeep(home: Path) -> float:
    """The milliseconds of `muse mind upkeep`, as a whole process."""
    start = time.perf_counter()
    subprocess.run([MUSE, "mind", "upkeep"], env=environment(home), check=True, capture_output=True)
    return (time.perf_counter() - start) * 1000


def main() -> int:
    """Print each median beside its target."""
    generator, median = SentenceGenerator(), statistics.median
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder) / "home"
        muse = build("usual", home)
        fill(muse, generator)
        muse.configure("calls_per_minute", "100000")
        path = home / "mind" / "companion.json"

        def question() -> str:
            return f"{generator.dice.choice(generator.names)} {generator.sentence(6)}"

        with serve(home) as call:
            call("mind_state")
            first = call("mind_search", query=question())
            plain = [call("mind_state") for _ in range(CALLS)]
            searches = [call("mind_search", query=question()) for _ in range(CALLS)]
            turns = [
                (
                    call("mind_observe", content=generator.sentence(20), entity_name=generator.names[0], context="now"),
                    call("mind_search", query=question()),
                )
                for _ in range(CALLS)
            ]
            rows = [
                ("baseline: a call that reads one record", median(plain), None),
                (
                    f"baseline: writing {path.stat().st_size / 1e6:.1f} MB",
                    median(time_rewrite(path) for _ in range(9)),
                    None,
                ),
                ("first search", first, None),
                ("search", median(searches), 30),
                ("search straight after an observe", median(after for _, after in turns), 30),
                ("observe", median(observe for observe, _ in turns), 80),
                ("upkeep, with a year of fading to do", time_upkeep(home), 5_000),
                ("upkeep, the next round", time_upkeep(home), 5_000),
            ]
        bare = shutil.copytree(home, Path(folder) / "bare", ignore=shutil.ignore_patterns("mind", "backups", "cache"))
        launches = compare(
            lambda: time_launch([MUSE], environment(home), *PANES),
            lambda: time_launch([MUSE], environment(bare), *PANES),
            31,
        )
        rows += [
            ("baseline: launch with no mind", launches.baseline, None),
            ("launch with this mind", launches.ours, round(launches.baseline * NOISE)),
        ]
    print(f"{MEMORIES:,} memories")
    for name, took, target in rows:
        verdict = "" if target is None else f"  target {target:,} ms: {'met' if took <= target else 'MISSED'}"
        print(f"{name:<42}{took:>9,.1f} ms{verdict}")
    return int(any(target and took > target for _, took, target in rows))


if __name__ == "__main__":
    sys.exit(main())
