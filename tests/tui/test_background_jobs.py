"""The dashboard's periodic jobs."""

import threading

from muse.core.background import jobs
from muse.tui import background_jobs
from muse.tui.screens import search_thread


def test_jobs_wait_for_a_search_and_for_what_it_queues(muse, monkeypatch):
    order, waiting, done = [], threading.Event(), threading.Event()
    wait = search_thread.wait_for_searches

    def search():
        assert waiting.wait(30)
        search_thread.start_on_search_thread(lambda: order.append("index"))
        order.append("search")

    job = jobs.Job("job", jobs.SWEEP.every, lambda _: (order.append("job"), done.set()))
    runner = jobs.JobRunner(muse, [job])
    monkeypatch.setattr(jobs, "JobRunner", lambda _: runner)
    monkeypatch.setattr(background_jobs, "_FIRST_JOBS_SECONDS", 0)
    monkeypatch.setattr(search_thread, "wait_for_searches", lambda: (waiting.set(), wait()))
    search_thread.start_on_search_thread(search)
    stop = background_jobs.start_background_jobs(muse)
    assert done.wait(30)
    stop.set()
    assert order == ["search", "index", "job"]
