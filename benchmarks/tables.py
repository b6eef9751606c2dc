"""Where an index of our own is needed: jobs on the heavy store with it, and with a TinyDB `search` for each lookup.

python -m benchmarks.tables
"""

import sys
import tempfile
import time
from collections.abc import Callable, Hashable, Iterable
from contextlib import nullcontext
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from muse.core import Companion
from muse.core.commands import quote, run_line
from muse.core.store import Table

from .stores import build, open_home

RUNS = 3
LEAST_GAIN = 2
"""An index that gains a job less than this many times is not worth its code."""


def search_by_key(table: Table[Any], keys_of: Callable[[Any], Iterable[Hashable]], key: Hashable) -> list[Any]:
    """`Table.lookup` without the index."""
    return table.search(lambda value: key in keys_of(value))


def read_briefs(muse: Companion) -> None:
    for number in range(1, 51):
        muse.people.brief(f"person-{number}")


def add_people(muse: Companion) -> None:
    for number in range(200):
        muse.people.add(f"Newcomer{number}")


def add_articles(muse: Companion) -> None:
    for number in range(200):
        muse.feed.add(f"Fetched{number}", "words", key=f"item-{number}")


def import_text(muse: Companion, name: str, text: str) -> None:
    (path := muse.home.with_name(name)).write_text(text)
    run_line(muse, f"import {quote(str(path))}")


def import_cards(muse: Companion) -> None:
    cards = (f"BEGIN:VCARD\nVERSION:3.0\nFN:Card{n}\nTEL:+1202555{n:04}\nEND:VCARD\n" for n in range(100))
    import_text(muse, "cards.vcf", "".join(cards))


def import_tasks(muse: Companion) -> None:
    tasks = "".join(f"BEGIN:VTODO\nUID:{n}\nSUMMARY:Task{n}\nEND:VTODO\n" for n in range(200))
    import_text(muse, "tasks.ics", f"BEGIN:VCALENDAR\nVERSION:2.0\n{tasks}END:VCALENDAR\n")


def import_subscriptions(muse: Companion) -> None:
    outlines = "".join(f'<outline text="Site{n}" xmlUrl="https://example.org/{n}.xml"/>' for n in range(300))
    import_text(muse, "feeds.opml", f'<opml version="2.0"><body>{outlines}</body></opml>')


def observe_entities(muse: Companion) -> None:
    for number in range(1_000):
        muse.mind().observe(f"Memory {number}", about=f"Project{number}")


def link_memories(muse: Companion) -> None:
    mind = muse.mind()
    memories = [mind.memories.observe(f"Memory {number}") for number in range(2_000)]
    for first, second in pairwise(memories):
        mind.links.create(first.id, second.id)


JOBS = {
    "50 briefs: notes and drafts by person": read_briefs,
    "200 new people: by name": add_people,
    "200 new articles: by key": add_articles,
    "100 vCards: people by phone and name": import_cards,
    "200 iCalendar tasks: by origin": import_tasks,
    "300 OPML feeds: by address": import_subscriptions,
    "1,000 memories: entities by name": observe_entities,
    "2,000 links: by memory": link_memories,
}


def measure(home: Path, job: Callable[[Companion], None], *, indexed: bool) -> float:
    """The CPU time of a job in a home just opened, so with the building of its indexes. Nothing reaches the disk."""
    muse = open_home(home)
    with nullcontext() if indexed else patch.object(Table, "lookup", search_by_key), muse.store.rehearsal():
        started = time.process_time()
        job(muse)
        return time.process_time() - started


def main() -> int:
    gains: list[float] = []
    with tempfile.TemporaryDirectory() as folder:
        build("heavy", home := Path(folder, "home"))
        for name, job in JOBS.items():
            pairs = [(measure(home, job, indexed=True), measure(home, job, indexed=False)) for _ in range(RUNS)]
            indexed, searched = (median(times) for times in zip(*pairs, strict=True))
            gains.append(searched / indexed)
            print(f"{name:42} index {indexed * 1000:6.0f} ms   search {searched * 1000:6.0f} ms   {gains[-1]:5.1f}x")
    return int(min(gains) < LEAST_GAIN)


if __name__ == "__main__":
    sys.exit(main())
