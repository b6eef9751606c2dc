"""Homes that share a store, driven by palette lines."""

import os
from datetime import datetime
from unittest.mock import patch
from zoneinfo import ZoneInfo

from muse.core import Clock, Companion
from muse.core.commands import run, run_line
from tests.conftest import NOW, ZONE
from tests.postgres import find_free_port, format_url

PASSPHRASE = "correct horse 电池 staple"


class Machine:
    """A home with a clock of its own. It syncs only when told to, unless `auto` is set."""

    def __init__(self, home, url, *, auto=False):
        self.home, self.url = home, url
        self.clock = Clock(datetime.fromisoformat(NOW), ZoneInfo(ZONE))
        home.mkdir(exist_ok=True)
        self._auto = auto
        self.use(url)

    def use(self, url):
        sync = f'[sync]\nurl = "{url}"\nauto = {str(self._auto).lower()}\nkey_megabytes = 1\n'
        (self.home / "config.toml").write_text(f'{sync}[mind]\ntenants = ["scout"]\n')
        self.muse = Companion.open(self.home, clock=self.clock)

    def go_offline(self):
        self.use(format_url(find_free_port(), "postgres"))

    def go_online(self):
        self.use(self.url)

    def __call__(self, line):
        return self.muse.to_json(run_line(self.muse, line).value)

    def join(self, passphrase=PASSPHRASE, **arguments):
        with patch.dict(os.environ, MUSE_SYNC_PASSPHRASE=passphrase):
            arguments = {"name": self.home.name} | arguments
            return self.muse.to_json(run(self.muse, "muse sync", action="join", **arguments).value)

    def sync(self):
        return self("sync")

    def read_records(self):
        """Every record of every area, and each article's text."""
        store = self.muse.store
        return {
            (area, table.kind.stored_as.table, record.id): (
                record,
                getattr(record, "body", "") and store.bodies.read(record.body),
            )
            for area in store.stamps()
            for table in store.tables(area)
            for record in table.all()
        }

    def list_files_with(self, words):
        return [path for path in self.home.rglob("*") if path.is_file() and words.encode() in path.read_bytes()]

    def list_conflicts(self):
        return [each for each in self("review") if each["kind"] == "conflict"]


def settle(*machines):
    """Run rounds until none sends anything, and check that all hold the same."""
    for _ in range(4):
        if not sum(machine.sync()["sent"] for machine in machines):
            break
    first, *others = (machine.read_records() for machine in machines)
    assert all(other == first for other in others)
    assert [machine("sync status")["waiting"] for machine in machines] == [0] * len(machines)
