"""An inbox folder, written to as a sync tool would."""

import os

import pytest

from muse.core.inbox.service import Inbox
from tests.core.background.conftest import receiver, receivers  # noqa: F401
from tests.speech import speech  # noqa: F401


class Folder:
    """`log` has what the last round reported."""

    def __init__(self, muse, path):
        self.path, self.log = path, []
        self._muse, self._writes = muse, 0
        self._inbox = Inbox(muse, lambda text, is_problem: self.log.append(text))

    def write(self, name, content, *, hours_ago=0, mode="wb"):
        """A file that has settled. Each write is a moment later than the last."""
        with open(self.path / name, mode) as file:
            file.write(content.encode() if isinstance(content, str) else content)
        self._writes += 1
        seconds = self._muse.clock.utc().timestamp() - hours_ago * 3600 + self._writes / 100
        os.utime(self.path / name, (seconds, seconds))

    def take(self):
        self.log.clear()
        self._inbox.take_new()
        return "\n".join(self.log)

    def send(self, name, content, **options):
        self.write(name, content, **options)
        return self.take()


@pytest.fixture
def folder(muse, tmp_path, monkeypatch):
    (path := tmp_path / "Muse 收件箱").mkdir()
    muse.configure("inbox.folder", str(path))
    monkeypatch.setattr("muse.core.inbox.folder.SETTLE_SECONDS", 0.1)
    return Folder(muse, path)


@pytest.fixture
def todos(muse):
    return lambda: sorted(todo.text for todo in muse.todos.list())
