"""The work that the dashboard, `muse watch` and `muse serve` do on a thread of their own while they are open."""

import os
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from ..companion import Companion
from ..errors import MuseError, Remedy
from ..log import log_error
from ..platform import find_program
from ..settings import Settings


class Job(NamedTuple):
    """A periodic job. Each keeps its own lease or timestamps, so several programs may try it."""

    name: str
    every: timedelta
    work: Callable[[Companion], object]


def _is_our_turn(muse: Companion, *, offline: bool) -> bool:
    """One long lease covers both jobs, so that renewing it seldom wakes the shared database."""
    return muse.store.peers.holds_lease("jobs", timedelta(hours=1).total_seconds(), offline=offline)


def _refresh_feed(muse: Companion) -> None:
    # Offline from the shared database, a machine fetches for itself: an article fetched twice becomes one.
    if not muse.store.peers.joined or (muse.subscriptions.list() and _is_our_turn(muse, offline=True)):
        muse.subscriptions.refresh(only_stale=True, apart=True)


def _run_upkeep(muse: Companion) -> None:
    if any(area.startswith("mind/") for area in muse.store.stamps()) and _is_our_turn(muse, offline=False):
        from ..mind.upkeep import run_upkeep

        run_upkeep(muse.store, muse.minds())


def check_scheduled_agent(settings: Settings) -> None:
    """Refuse a schedule whose agent cannot be found, as under the bare PATH of launchd, systemd or cron."""
    command = settings.mind.command
    if command and settings.mind.run_every_minutes and not find_program(command[0]):
        raise MuseError(
            f"The agent “{command[0]}” was not found, or cannot be run; PATH is {os.environ.get('PATH') or 'empty'}.",
            Remedy("muse config mind.command", lead="Give its full path with"),
        )


def _run_wakes(muse: Companion) -> None:
    if muse.settings.mind.command and muse.settings.mind.run_every_minutes:
        from ..mind.wakes.agent_process import run_scheduled

        check_scheduled_agent(muse.settings)
        run_scheduled(muse.minds(), muse.config_path)


def _propose_merges(muse: Companion) -> None:
    from ..exchange.merge_proposals import propose_script_merges

    propose_script_merges(muse)


def _sweep_article_bodies(muse: Companion) -> None:
    if (muse.home / "articles").is_dir():
        muse.store.bodies.sweep()


REFRESH = Job("refresh", timedelta(minutes=5), _refresh_feed)
UPKEEP = Job("upkeep", timedelta(minutes=5), _run_upkeep)
MERGES = Job("merges", timedelta(days=1), _propose_merges)
SWEEP = Job("sweep", timedelta(days=1), _sweep_article_bodies)
# Only `muse watch` starts the user's agent. It goes last, since it lasts as long as the agent does.
WAKES = Job("wakes", timedelta(minutes=1), _run_wakes)


class JobRunner:
    """Runs each job when its time has come."""

    def __init__(self, muse: Companion, jobs: Sequence[Job] = (REFRESH, UPKEEP, MERGES, SWEEP)) -> None:
        self._muse = muse
        self._jobs = jobs
        self._last: dict[str, datetime] = {}

    def tick(self, before_job: Callable[[], object] = lambda: None) -> list[str]:
        """Run the jobs that are due, and return what went wrong. One failure stops no other job."""
        problems: list[str] = []
        for job in self._jobs:
            now, last = self._muse.clock.utc(), self._last.get(job.name)
            if last and last <= now < last + job.every:
                continue
            self._last[job.name] = now
            before_job()
            try:
                job.work(self._muse)
            except MuseError as error:
                problems.append(f"{job.name}: {error}")
            except Exception as error:
                problems.append(f"{job.name} failed; see {log_error(self._muse.home, error)}")
        return problems
