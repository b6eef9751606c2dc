"""What the programs were told, and the audit of the home against it."""

import random
import threading
from collections import Counter
from itertools import count

from muse.core import Companion
from muse.core.overview.doctor import check_home


class Outcomes:
    """Each change carries a marker such as `m17x`, which is unique."""

    def __init__(self):
        self.lock = threading.Lock()
        self._numbers = count()
        self.acknowledged = set()
        self.said = Counter()
        self.notified = Counter()
        self.kills = Counter()
        self.full_disk_refusals = 0

    def new_marker(self):
        return f"m{next(self._numbers)}x"

    def add(self, counter, *keys):
        with self.lock:
            counter.update(keys)

    def count_refusal(self, message):
        """A full disk is the only acceptable reason for a refusal."""
        assert "No space left" in message or "File too large" in message, message
        with self.lock:
            self.full_disk_refusals += 1


def audit(home, outcomes):
    """The faults found: none, if every promise held."""
    muse = Companion.open(home)
    faults = [f"doctor: {check.name}: {check.detail}" for check in check_home(muse) if not check.ok]
    reminders = muse.reminders.list(all=True)
    goals = Counter(goal.title for goal in muse.goals.list())
    articles = Counter(muse.feed.get(article.id).content for article in muse.feed.list())
    with muse.store.reading():
        memories = Counter(memory.content for memory in muse.mind().memories.all())
    notes = Counter(note.text for note in muse.notes.list())
    kept = goals + articles + notes + memories + Counter(reminder.text for reminder in reminders)

    faults += [f"lost: {marker}" for marker in outcomes.acknowledged if marker not in kept]
    for marker, times in kept.items():
        # An import writes one goal, one article and one note: three files.
        whole = (goals[marker], articles[marker], notes[marker]) == (1, 1, 1) if marker.startswith("i") else times == 1
        faults += [] if whole else [f"half made, or made twice: {marker}"]
    faults += [f"said twice: {reminder}" for reminder, times in outcomes.said.items() if times > 1]
    # Saying is a reminder's only change here, so this also covers the dashboard, whose toasts are not read.
    faults += [f"said twice: {reminder.id}" for reminder in reminders if reminder.revision > 2]
    if (again := outcomes.notified.total() - len(outcomes.notified)) > outcomes.kills["watcher"]:
        faults.append(
            f"{again} notifications were repeated, with only {outcomes.kills['watcher']} crashes to excuse it"
        )
    found = random.Random(1).sample(sorted(goals), min(20, len(goals)))
    faults += [f"search misses {marker}" for marker in found if not muse.search.find(marker)]
    print(f"{kept.total():,} records; {sum(each.status == 'delivered' for each in reminders):,} reminders said")
    return faults
