"""The detached process that runs a round after a shell command has answered, and the decision to start it."""

import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from ..companion import Companion
from ..errors import MuseError
from ..platform.processes import start_detached
from ..store.lock import hold_lock
from ..store.storage import area_path, list_areas

_STALE_SECONDS = 60


def sync_in_background(muse: Companion) -> None:
    """Start a round if anything was written since the last was started, or if that is a minute ago."""
    peers = muse.store.peers
    queue = peers.folder / "queue.lock"
    written = [peers.purges_path, *(area_path(muse.home, area) for area in list_areas(muse.home))]
    started = _read_mtime(queue)
    is_fresh = max(map(_read_mtime, written)) < started and 0 <= time.time() - started < _STALE_SECONDS
    if is_fresh or not muse.settings.sync.auto:
        return
    with suppress(OSError):  # the next command tries again
        queue.touch(0o600)
        start_detached(__name__, str(muse.home), str(muse.config_path))


def _read_mtime(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


def _run_round(home: str, config_path: str) -> None:
    """At most one process waits for its turn: its round will send whatever a later one would."""
    from ..log import log_error
    from ..settings import read_settings

    try:
        with suppress(MuseError), ExitStack() as queued:  # a round keeps its refusal for the top line
            queued.enter_context(hold_lock(Path(home, "sync", "queue.lock"), 0))
            settings = read_settings(Path(config_path))
            Companion.open(home, settings=settings).sync.run_round(on_start=queued.close)
    except Exception as error:
        log_error(Path(home), error)


if __name__ == "__main__":
    _run_round(*sys.argv[1:])
