"""Runs the background jobs on a thread while the dashboard is open."""

import threading

from ..core.companion import Companion

_FIRST_JOBS_SECONDS = 3
_JOBS_SECONDS = 60


def start_background_jobs(muse: Companion) -> threading.Event:
    """Refresh feeds and do upkeep on a thread until the returned event is set. Their writes show like anyone's."""
    stop = threading.Event()

    def work() -> None:
        if stop.wait(_FIRST_JOBS_SECONDS):
            return
        from ..core.background.jobs import JobRunner

        background = JobRunner(muse)
        background.tick()
        while not stop.wait(_JOBS_SECONDS):
            background.tick()

    threading.Thread(target=work, name="background", daemon=True).start()
    return stop
