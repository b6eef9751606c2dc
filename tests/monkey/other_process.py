"""The other program on the same home: runs each line that it is sent, and answers with any fault."""

import json
import subprocess
import sys
import traceback
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from muse.core import Clock, Companion
from muse.core.commands import run_line
from muse.core.errors import MuseError

from .sandbox import confine


class OtherProcess:
    """Start it before this process is confined."""

    def __init__(self, folder):
        command = [sys.executable, "-m", __spec__.name, str(folder)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes)
        self._unanswered = 0

    def send(self, muse, actor, line):
        print(json.dumps([str(muse.home), muse.clock.utc().isoformat(), actor, line]), file=self._process.stdin)
        self._process.stdin.flush()
        self._unanswered += 1

    def wait(self):
        """Wait until it has run all that was sent, and return the traceback of its fault, if any."""
        count, self._unanswered = self._unanswered, 0
        return "".join([json.loads(self._process.stdout.readline()) for _ in range(count)])

    def close(self):
        self._process.communicate()


@lru_cache(1)
def _open(home):
    return Companion.open(home)


def _run(home, now, actor, line):
    try:
        muse = _open(home)
        muse.clock.advance(Clock(datetime.fromisoformat(now)).utc() - muse.clock.utc())
        muse.reload_settings()
        with muse.acting_as(actor):
            run_line(muse, line)
    except MuseError:
        pass
    except Exception:
        return traceback.format_exc()
    return ""


if __name__ == "__main__":
    confine(sys.argv[1])
    for request in sys.stdin:
        print(json.dumps(_run(*json.loads(request))), flush=True)
