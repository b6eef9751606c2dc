"""The one worker thread that runs searches, so that typing never waits for them."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from queue import Queue
from typing import Any, TypeVar

T = TypeVar("T")
Jobs = Queue[tuple[Future[Any], Callable[[], Any]]]


@cache
def _search_queue() -> Jobs:
    """One thread for all searches, since each thread reads the store for itself. Quitting does not wait for it."""
    jobs = Jobs()

    def work() -> None:
        while True:
            future, job = jobs.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)
            jobs.task_done()

    threading.Thread(target=work, name="search", daemon=True).start()
    return jobs


def wait_for_searches() -> None:
    """Return once the thread has nothing left to do, building the index included."""
    if _search_queue.cache_info().currsize:  # it has been started
        _search_queue().join()


def start_on_search_thread(job: Callable[[], object]) -> None:
    """Queue `job`, whose result and errors nobody waits for."""
    _search_queue().put((Future(), job))


def run_on_search_thread(job: Callable[[], T]) -> asyncio.Future[T]:
    """Queue `job`. Cancelling the future drops it if it has not started."""
    future = Future[T]()
    _search_queue().put((future, job))
    return asyncio.wrap_future(future)
