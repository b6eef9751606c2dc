"""Seeded homes of the usual, heavy and extreme sizes."""

import os
import random
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from muse.core import Clock, Companion

NOW = "2026-11-10T10:00:00+08:00"
ZONE = "Asia/Shanghai"


class Size(NamedTuple):
    """How many of each record a home holds. Articles are 4 kB each."""

    people: int
    notes: int
    goals: int
    reminders: int
    articles: int


SIZES = {
    "usual": Size(200, 2_000, 100, 300, 500),
    "heavy": Size(2_000, 20_000, 1_000, 3_000, 5_000),
    "extreme": Size(10_000, 200_000, 5_000, 10_000, 20_000),
}
VOCABULARY = (
    "lease harbour dentist orchard violin ferry lantern exam nephew kitchen sabbatical hiking invoice surgery "
    "letter pottery winter neighbour museum lecture 开会 体检 婚礼 租房 论文 爬山 签证 聚餐"
)
WORDS = VOCABULARY.split()


def environment(home: Path) -> dict[str, str]:
    """The variables for a process that works on `home`, at the time its records are dated around."""
    return {**os.environ, "MUSE_HOME": str(home), "MUSE_NOW": NOW, "TZ": ZONE}


def open_home(home: Path) -> Companion:
    """Open `home` at that time."""
    return Companion.open(home, clock=Clock(datetime.fromisoformat(NOW), ZoneInfo(ZONE)))


def build(size: str, home: Path) -> Companion:
    """Fill `home` through the services. Rows begin with Aim, Piece, Errand, Pal and Hello, a word for each pane."""
    counts, dice, muse = SIZES[size], random.Random(7), open_home(home)
    now = muse.clock.now()

    def words(count: int) -> str:
        return " ".join(dice.choices(WORDS, k=count))

    def days(low: float, high: float) -> datetime:
        return now + timedelta(days=dice.uniform(low, high))

    with muse.store.change("import", size):
        for n in range(counts.goals):
            goal = muse.goals.add(f"Aim{n} {words(4)}", deadline=days(-20, 200).date())
            if dice.random() < 0.5:
                muse.goals.done(goal.id)
        for n in range(counts.reminders):
            muse.reminders.add(f"Errand{n} {words(4)}", due=days(1, 300))
        for n in range(counts.articles):
            muse.feed.add(f"Piece{n} {words(4)}", words(540), why=words(5), sources=[f"https://example.org/{n}"])
        people = [
            muse.people.add(f"Pal{n} {dice.choice(['Ng', 'Adeyemi', '赵', '司马'])}") for n in range(counts.people)
        ]
        for n in range(counts.notes):
            kind = dice.choice(["said", "plan", "met", "fact", "other"])
            muse.notes.add(people[n % counts.people].id, words(12), kind=kind, at=days(-900, 0))
        for n, person in enumerate(people[::10]):
            muse.drafts.add(person.id, f"Hello{n} {words(8)}")
    muse.goals.add("Aim to measure")  # takes the day's backup, which is no part of a usual command
    return muse
