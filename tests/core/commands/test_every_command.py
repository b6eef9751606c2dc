"""Random commands, with undo, redo and reopening, against a plain model."""

import copy
import tempfile
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from muse.core import Clock, Companion, MuseError
from muse.core.commands import quote, run_line
from tests.conftest import NOW, ZONE

WORDS = st.text("ab 林🌙[]#'\"\\-", min_size=1, max_size=8).map(str.strip).filter(lambda text: text and text != "-")
NAMES = st.sampled_from(["Lin", "Kai", "老周"])
PICK = st.integers(0, 50)


class Commands(RuleBasedStateMachine):
    """The model is a dict of id to plain fields. Undo swaps in an earlier copy; "said" is kept outside it."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.clock = Clock(datetime.fromisoformat(NOW), ZoneInfo(ZONE))
        self.reopen()
        self.model, self.past, self.future = {}, [], []
        self.ever, self.said, self.revisions = set(), set(), {}

    def teardown(self):
        self.folder.cleanup()

    def run(self, typed):
        return self.muse.to_json(run_line(self.muse, typed).value)

    def refused(self, typed):
        with pytest.raises(MuseError):
            self.run(typed)

    def change(self, changes):
        changed = {key: value for key, value in (self.model | changes).items() if value is not None}
        if changed != self.model:
            self.past, self.future, self.model = [*self.past, copy.deepcopy(self.model)], [], changed

    def make(self, typed, **fields):
        made = self.run(typed)["id"]
        assert made not in self.ever
        self.ever.add(made)
        self.change({made: fields})

    def ids(self, prefix=""):
        return [key for key in self.model if str(key).startswith(prefix)]

    def pick(self, prefix, n):
        return self.ids(prefix)[n % len(self.ids(prefix))]

    @rule()
    def reopen(self):
        self.muse = Companion.open(self.folder.name, clock=self.clock)

    @rule()
    def next_day(self):
        self.clock.advance(timedelta(1))

    @rule(title=WORDS)
    def goal(self, title):
        self.make(f"/muse goal {quote(title)}", title=title, status="active", progress=0)

    @rule(text=WORDS)
    def remind(self, text):
        self.make(f"/muse remind {quote(text)} --due 2026-01-01", text=text, resolution=None)

    @rule(name=NAMES, text=WORDS)
    def note(self, name, text):
        self.make(f'/wechat note "{name}" {quote(text)}', contact=name, text=text)

    @precondition(lambda self: self.ids("goal"))
    @rule(n=PICK, how=st.sampled_from([("done", "done"), ("cancel", "cancelled"), ("reopen", "active")]))
    def close(self, n, how):
        self.run(f"/muse {how[0]} {(key := self.pick('goal', n))}")
        self.change({key: self.model[key] | {"status": how[1]}})

    @precondition(lambda self: self.ids("goal"))
    @rule(n=PICK, percent=st.integers(-20, 120))
    def progress(self, n, percent):
        typed = f"/muse progress {(key := self.pick('goal', n))} {percent}"
        if 0 <= percent <= 100:
            self.run(typed)
            self.change({key: self.model[key] | {"progress": percent}})
        else:
            self.refused(typed)

    @precondition(lambda self: self.model)
    @rule(n=PICK)
    def forget(self, n):
        key = self.pick("", n)
        self.run(f"/muse forget {'#' * isinstance(key, int)}{key}")
        self.change({key: None})

    @rule()
    def due(self):
        said = {each["id"] for each in self.run("/muse due")}
        assert said == set(self.ids("reminder")) - self.said
        self.said |= said

    @rule()
    def undo(self):
        if self.past:
            self.run("/muse undo")
            self.future.append(self.model)
            self.model = self.past.pop()
        else:
            self.refused("/muse undo")

    @rule()
    def redo(self):
        if self.future:
            self.run("/muse redo")
            self.past.append(self.model)
            self.model = self.future.pop()
        else:
            self.refused("/muse redo")

    @invariant()
    def the_store_is_the_model(self):
        records = self.run("goals --all") + self.run("reminders --all") + self.muse.to_json(self.muse.notes.list())
        assert {each["id"] for each in records} == set(self.model)
        for each in records:
            assert {name: each[name] for name in self.model[each["id"]]} == self.model[each["id"]]
            assert each["revision"] >= self.revisions.get(each["id"], 1)
            self.revisions[each["id"]] = each["revision"]


TestCommands = Commands.TestCase
TestCommands.settings = settings(max_examples=40, stateful_step_count=40)
