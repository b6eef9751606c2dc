"""A refresh in a child process. Parsing on a thread would hold the interpreter's lock against the screen's keys."""

import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import msgspec

from ..clock import Clock
from ..discovery import record_kinds
from ..errors import MuseError, Remedy
from ..log import log_error
from ..settings import MindSection, MuseSection, Settings
from ..store import Store
from .refresh import refresh_feeds
from .results import Refreshed

_TIMEOUT_SECONDS = 600


class RefreshRequest(msgspec.Struct):
    """What the child reads from its standard input."""

    home: str
    now: datetime
    settings: MuseSection
    embeddings: bool
    only_stale: bool


class RefreshReply(msgspec.Struct):
    """What the child writes to its standard output: the outcome, or an error's message."""

    refreshed: Refreshed | None = None
    problem: str = ""


def refresh_in_child(store: Store, settings: Settings, only_stale: bool) -> Refreshed:
    """Run `refresh_feeds` in a child process, on the same home, clock and settings."""
    request = RefreshRequest(str(store.home), store.clock.utc(), settings.muse, settings.mind.embeddings, only_stale)
    zone: str | None = getattr(store.clock.zone, "key", None)
    try:
        done = subprocess.run(
            # -P: a folder called `muse` in the working directory must not be imported.
            # `__name__` follows any move or rename of this module.
            [sys.executable, "-P", "-m", __name__],
            input=msgspec.json.encode(request),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ({"TZ": zone} if zone else {}),
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
        reply = msgspec.json.decode(done.stdout, type=RefreshReply)
    except (OSError, subprocess.TimeoutExpired, msgspec.DecodeError):
        raise MuseError(
            "The refresh did not finish.", Remedy("muse refresh", "in a shell to see why", lead="Run")
        ) from None
    if reply.refreshed is None:
        raise MuseError(reply.problem)
    return reply.refreshed


def _run(request: RefreshRequest) -> RefreshReply:
    if sys.platform != "win32":
        os.nice(10)
    store = Store(Path(request.home), Clock(request.now), record_kinds)
    settings = Settings(muse=request.settings, mind=MindSection(embeddings=request.embeddings))
    try:
        return RefreshReply(refresh_feeds(store, settings, request.only_stale))
    except MuseError as error:
        return RefreshReply(problem=str(error))
    except Exception as error:
        return RefreshReply(problem=f"The refresh hit a fault of Muse's own. See {log_error(store.home, error)}.")


if __name__ == "__main__":
    sys.stdout.buffer.write(
        msgspec.json.encode(_run(msgspec.json.decode(sys.stdin.buffer.read(), type=RefreshRequest)))
    )
