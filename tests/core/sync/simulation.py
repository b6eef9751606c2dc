"""Random work on homes that share a store, and the promises that must hold after it.

Every text that is typed is a word of its own. It may vanish only if someone who could see it replaced or removed it.
"""

import re
from contextlib import suppress
from datetime import timedelta
from itertools import count

import msgspec

from muse.core import MuseError
from muse.core.sync.errors import UnreachableError

from .machines import settle

NAMES = ("Sam", "Mia", "王伟")
TEXT_FIELDS = {"goals": ("title", "note"), "todos": ("text",), "reminders": ("text", "note"), "articles": ("content",)}


def list_words(records):
    return set(re.findall(r"word\d+x", msgspec.json.encode(list(records)).decode()))


class Simulation:
    def __init__(self, homes, dice):
        self.homes, self.dice, self._numbers = homes, dice, count()
        self.words, self.purged, self._discarded = set(), set(), set()
        self._made, self._said, self._offline, self._held = {}, [], set(), {}
        for home in homes:
            home.join()
        homes[-1].clock.advance(timedelta(minutes=-200))

    def step(self):
        home, roll = self.dice.choice(self.homes), self.dice.random()
        if roll < 0.6:
            self.work(home)
        elif roll < 0.85:
            self.run_round(home)
        elif roll < 0.93:
            self.set_online(home, home in self._offline)
        else:
            hours = self.dice.randint(1, 30)
            for each in self.homes:
                each.clock.advance(timedelta(hours=hours))

    def set_online(self, home, online):
        (home.go_online if online else home.go_offline)()
        (self._offline.discard if online else self._offline.add)(home)

    def run_round(self, home):
        try:
            home.sync()
        except UnreachableError:
            assert home in self._offline

    def work(self, home):
        before = home.read_records()
        line = self._choose_line(before)
        with suppress(MuseError):  # such as a goal that is done already
            answer = home(line) if isinstance(line, str) else line(home.muse)
            if isinstance(line, str) and line.endswith("--purge"):
                self.purged.add(line.split()[1])
            if line == "due":
                self._said += [((each["id"], each["due"]), home, home in self._offline) for each in answer]
        after = home.read_records()
        old, new = list_words(before.values()), list_words(after.values())
        self._discarded |= old - new
        self.words = (self.words | new) - self._discarded
        for (area, _, key), record in after.items():
            if before.get((area, _, key)) != record and area != "mind/scout":
                self._held.setdefault(key, set()).update(list_words([record]))
        # A redirect goes by the number of its person, so two machines may each make it.
        for place in (place for place in after.keys() - before.keys() if place[1] != "merged"):
            assert self._made.setdefault(place, after[place][0].created) == after[place][0].created

    def _choose_line(self, records):
        dice, word = self.dice, f"word{next(self._numbers)}x"
        name, other = dice.sample(NAMES, 2)

        def pick(*tables):
            # The oldest few, so that machines often touch the same record.
            found = [(table, key) for _, table, key in records if table in tables]
            table, key = dice.choice(sorted(found, key=lambda each: len(str(each[1])))[:4] or [("goals", "goal-999")])
            return table, f"#{key}" if isinstance(key, int) else key

        table, edited = pick(dice.choice(list(TEXT_FIELDS)))
        edit = f"edit {edited} --{dice.choice(TEXT_FIELDS[table])} {word}"
        return dice.choice(
            [
                f"goal {word}",
                f"todo {word} --goal {pick('goals')[1]}",
                f"log {pick('goals')[1]} {word}",
                f"remind {word} in 2 hours",
                f"remind {word} --every 'day at 9:00'",
                f"interest {name} things",
                f"mind remember {word} --mind {dice.choice(['companion', 'scout'])}",
                lambda muse: muse.feed.add(dice.choice(["Essay", word]), word),
                lambda muse: muse.notes.add(name, word),
                lambda muse: muse.notes.add(name, word, others=[other]),
                lambda muse: muse.gifts.add(name, word, kind="idea"),
                lambda muse: muse.people.update(name, call=word),
                lambda muse: muse.people.merge(name, other),
                *[edit] * 5,
                f"done {pick('goals', 'todos', 'reminders')[1]}",
                f"snooze {pick('reminders')[1]} in 5 hours",
                f"forget {pick(dice.choice(['goals', 'people', 'notes', 'articles', 'reminders']))[1]}",
                f"forget {pick('reminders', 'memories')[1]} --purge",
                f"accept {pick('proposals')[1]}",
                "undo",
                "due",
                "due",
            ]
        )

    def check(self):
        for home in self.homes:
            self.set_online(home, True)
        settle(*self.homes)
        first = self.homes[0]
        records = first.read_records()
        purged_words = {word for key in self.purged for word in self._held.get(key, ())}
        assert self.words - list_words(records.values()) - purged_words == set()
        assert all(records[place][0].created == created for place, created in self._made.items() if place in records)
        assert not self.purged & {key for area, _, key in records if area != "mind/scout"}
        names = [person.name for person in first.muse.people.list()]
        assert len(names) == len(set(names)) and len(first.muse.interests.list(all=True)) <= len(NAMES)
        assert all(home("doctor")["ok"] for home in self.homes)
        by_machine = [(turn, home) for turn, home, _ in self._said]
        online = [turn for turn, _, offline in self._said if not offline]
        assert len(by_machine) == len(set(by_machine)) and len(online) == len(set(online))
