"""Time of a search in an open program, at the heavy size or another: python -m benchmarks.search [SIZE]."""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from .stores import SIZES, WORDS, build

MILLISECONDS = 50
LIMIT = 50
ROUNDS = 9


def time_call(work: Callable[[], object]) -> float:
    """Milliseconds that `work` takes."""
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def main() -> None:
    """Print the median time of each query, and fail if one is over the target, which the extreme size lacks."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", nargs="?", choices=SIZES, default="heavy")
    size = parser.parse_args().size
    latin, han = [word for word in WORDS if word.isascii()], [word for word in WORDS if not word.isascii()]
    queries = [latin[0][:1], latin[0][:3], latin[0], " ".join(latin[:3]), han[0][:1], han[0], "pal", "nowhere"]
    with tempfile.TemporaryDirectory() as folder:
        muse = build(size, Path(folder) / "home")
        print(f"{time_call(muse.search.warm):8.0f} ms  building the index")
        times = {
            query: median(time_call(partial(muse.search.find, query, LIMIT)) for _ in range(ROUNDS))
            for query in queries
        }
        after: list[float] = []
        for number in range(ROUNDS):
            muse.notes.add("Newcomer", f"{latin[0]} {number}")
            after.append(time_call(partial(muse.search.find, latin[0], LIMIT)))
        times[f"{latin[0]}, just after a new note"] = median(after)
    for query, taken in times.items():
        print(f"{taken:8.1f} ms  {query}")
    if size != "extreme" and max(times.values()) > MILLISECONDS:
        raise SystemExit(f"Over the target of {MILLISECONDS} ms.")


if __name__ == "__main__":
    main()
