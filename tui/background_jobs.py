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
        from .screens.search_thread import wait_for_searches

        # A job shares the GIL with a search, which the user is waiting for.
        background = JobRunner(muse)
        background.tick(wait_for_searches)
        while not stop.wait(_JOBS_SECONDS):
            background.tick(wait_for_searches)

    threading.Thread(target=work, name="background", daemon=True).start()
    return stop
