"""Refreshing 50 feeds of 100 new items each on loopback, and the dashboard's keys meanwhile. It needs Linux.

python -m benchmarks.feeds
"""

import random
import shutil
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

from tests.core.subscriptions.site import Site, item, rss

from .stores import NOW, WORDS, build, environment, open_home
from .terminal import MUSE, TimedProgram
from .timing import DOWN, PANES, time_process

FEEDS, ITEMS, RUNS = 50, 100, 3
MOST_SECONDS = 5
MOST_KEY_RATIO = 1.5
UP = "\x1b[A"
BARE_FETCH = """
import sys, urllib.request
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
for url in sys.argv[1:]: opener.open(url).read()
"""


def publish(site: Site, urls: list[str]) -> None:
    """Items of about 1 kB, in a vocabulary of 5,000 words; one in twenty shares words with the goals."""
    dice, now = random.Random(5), datetime.fromisoformat(NOW)
    vocabulary = ["".join(dice.choices("aeioubcdfglmnprst", k=dice.randint(3, 9))) for _ in range(5_000)]

    def words(count: int, near: bool) -> str:
        return " ".join(dice.choices(vocabulary + WORDS * 50 if near else vocabulary, k=count))

    for feed in range(len(urls)):
        items = (
            item(
                words(7, near),
                f"<p>{words(70, near)}.</p><p>{words(70, near)} <a href='/more'>more</a>.</p>",
                at=now - timedelta(minutes=n),
                guid=f"{feed}-{n}",
            )
            for n in range(ITEMS)
            for near in [n % 20 == 0]
        )
        site.put(f"/{feed}", rss(*items))


def time_keys(home: Path) -> tuple[float, float]:
    """Median milliseconds of a cursor key at rest, and while `R` refreshes."""
    muse = open_home(home)
    before = muse.store.stamps()["feed"]
    with TimedProgram([MUSE], environment(home)) as program:
        program.wait_for(*PANES)
        program.press("2", quiet=3)
        at_rest = [program.press(key) for key in (DOWN, UP) * 8]
        program.press("R")
        meanwhile: list[float] = []
        deadline = time.monotonic() + 60
        while muse.store.stamps()["feed"] == before and time.monotonic() < deadline:
            meanwhile += [program.press(DOWN), program.press(UP)]
    return median(at_rest) * 1000, median(meanwhile) * 1000


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch, Site() as site:
        seed = Path(scratch, "seed")
        muse, urls = build("usual", seed), [site.put(f"/{feed}", rss()) for feed in range(FEEDS)]
        for url in urls:
            muse.subscriptions.add_unfetched(url)
        muse.subscriptions.refresh()
        publish(site, urls)
        *homes, watched = (Path(shutil.copytree(seed, Path(scratch, str(run)))) for run in range(RUNS + 1))
        first = median(time_process([MUSE, "refresh"], environment(home)) for home in homes)
        assert len(open_home(homes[0]).subscriptions.skipped()) == FEEDS * ITEMS - 5
        again = median(time_process([MUSE, "refresh"], environment(home)) for home in homes)
        bare = median(time_process([sys.executable, "-c", BARE_FETCH, *urls], environment(seed)) for _ in homes)
        at_rest, meanwhile = time_keys(watched)
    quick, calm = first <= MOST_SECONDS, meanwhile <= at_rest * MOST_KEY_RATIO
    print(f"  {FEEDS * ITEMS:,} new items    {first:6.2f} s   at most {MOST_SECONDS} s{'' if quick else '  MISSED'}")
    print(f"  nothing new (304)  {again:6.2f} s")
    print(f"  only downloading   {bare:6.2f} s   the baseline")
    print(
        f"  cursor key         {meanwhile:6.1f} ms while refreshing, {at_rest:.1f} ms at rest  "
        f"{meanwhile / at_rest:.2f}x  at most {MOST_KEY_RATIO}x{'' if calm else '  MISSED'}"
    )
    return 0 if quick and calm else 1


if __name__ == "__main__":
    sys.exit(main())
