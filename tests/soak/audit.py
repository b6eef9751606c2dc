"""What the programs were told, and the audit of the home against it."""

import random
import threading
from collections import Counter
from itertools import count

from muse.core import Companion
from muse.core.overview.doctor import check_home

# By its marker's first letter, the records that one import, capture or batch keeps together.
PARTS = {"i": ("goals", "articles", "notes"), "c": ("todos", "ideas"), "b": ("todos", "gifts")}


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


def count_markers(muse):
    """For each kind of record, how often it holds each marker."""
    texts = {
        "goals": [goal.title for goal in muse.goals.list()],
        "todos": [todo.text for todo in muse.todos.list(all=True)],
        "log": [entry.text for entry in muse.goals.list_log("goal-1")],
        "ideas": [idea.title for idea in muse.ideas.list()],
        "reminders": [reminder.text for reminder in muse.reminders.list(all=True)],
        "articles": [muse.feed.get(article.id).content for article in muse.feed.list()],
        "notes": [note.text for note in muse.notes.list()],
        "relations": [each.relation for each in muse.relations.list()],
        "gifts": [gift.text for gift in muse.gifts.list()],
        "dates": [date.what for date in muse.dates.list()],
        "memories": [memory.content for memory in muse.mind().memories.all()],
    }
    return {kind: Counter(markers) for kind, markers in texts.items()}


def audit(home, outcomes):
    """The faults found: none, if every promise held."""
    muse = Companion.open(home)
    faults = [f"doctor: {check.name}: {check.detail}" for check in check_home(muse) if not check.ok]
    reminders = muse.reminders.list(all=True)
    kinds = count_markers(muse)
    kept = sum(kinds.values(), Counter())

    faults += [f"lost: {marker}" for marker in outcomes.acknowledged if marker not in kept]
    for marker, times in kept.items():
        parts = PARTS.get(marker[0], ())
        whole = times == (len(parts) or 1) and all(kinds[kind][marker] == 1 for kind in parts)
        faults += [] if whole else [f"half made, or made twice: {marker}"]
    faults += [f"said twice: {reminder}" for reminder, times in outcomes.said.items() if times > 1]
    # Saying is a reminder's only change here, so this also covers the dashboard, whose toasts are not read.
    faults += [f"said twice: {reminder.id}" for reminder in reminders if reminder.revision > 2]
    faults += [f"never notified: {marker}" for marker in kinds["reminders"] if marker not in outcomes.notified]
    if (again := outcomes.notified.total() - len(outcomes.notified)) > outcomes.kills["watcher"]:
        faults.append(
            f"{again} notifications were repeated, with only {outcomes.kills['watcher']} crashes to excuse it"
        )
    for markers in kinds.values():
        found = random.Random(1).sample(sorted(markers), min(5, len(markers)))
        faults += [f"search misses {marker}" for marker in found if not muse.search.find(marker)]
    print({kind: markers.total() for kind, markers in kinds.items()})
    print(f"{kept.total():,} records; {sum(each.status == 'delivered' for each in reminders):,} reminders said")
    return faults
