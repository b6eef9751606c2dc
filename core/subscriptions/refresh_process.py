"""A refresh in a child process. Parsing on a thread would hold the interpreter's lock against the screen's keys."""

import os
import subprocess
import sys
from datetime import datetime

import msgspec

from ..clock import Clock
from ..companion import Companion
from ..errors import MuseError
from ..log import log_error
from ..settings import MuseSection, Settings
from .results import Refreshed

_MOST_SECONDS = 600


class RefreshRequest(msgspec.Struct):
    home: str
    now: datetime
    settings: MuseSection
    only_stale: bool


class RefreshReply(msgspec.Struct):
    refreshed: Refreshed | None = None
    problem: str = ""


def refresh_in_child(muse: Companion, only_stale: bool) -> Refreshed:
    """`Subscriptions.refresh`, done by a child on the same home, clock and settings."""
    errand = RefreshRequest(str(muse.home), muse.clock.utc(), muse.settings.muse, only_stale)
    zone: str | None = getattr(muse.clock.zone, "key", None)
    try:
        done = subprocess.run(
            # -P: a folder called `muse` in the working directory must not be imported.
            [sys.executable, "-P", "-m", __name__],
            input=msgspec.json.encode(errand),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ({"TZ": zone} if zone else {}),
            timeout=_MOST_SECONDS,
            check=False,
        )
        report = msgspec.json.decode(done.stdout, type=RefreshReply)
    except (OSError, subprocess.TimeoutExpired, msgspec.DecodeError):
        raise MuseError("The refresh did not finish. Run `muse refresh` in a shell to see why.") from None
    if report.refreshed is None:
        raise MuseError(report.problem)
    return report.refreshed


def _run(errand: RefreshRequest) -> RefreshReply:
    if sys.platform != "win32":
        os.nice(10)
    muse = Companion.open(errand.home, clock=Clock(errand.now), settings=Settings(muse=errand.settings))
    try:
        return RefreshReply(muse.subscriptions.refresh(errand.only_stale))
    except MuseError as error:
        return RefreshReply(problem=str(error))
    except Exception as error:
        return RefreshReply(problem=f"The refresh hit a fault of Muse's own. See {log_error(muse.home, error)}.")


if __name__ == "__main__":
    sys.stdout.buffer.write(
        msgspec.json.encode(_run(msgspec.json.decode(sys.stdin.buffer.read(), type=RefreshRequest)))
    )
