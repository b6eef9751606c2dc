"""Tells when the dashboard is idle, from its event loop and its timers, with no fixed pause."""

import asyncio
import sys
import threading

# A widget's timer this short only waits for the typing to stop. Longer ones, such as a toast's, are left to run.
_DEBOUNCE_SECONDS = 0.25
_MOST_SECONDS = 60


async def wait_until_idle(app):
    """Return once no task can run, no key is held back, no debounce is pending and the screen is drawn."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + _MOST_SECONDS
    while True:
        await asyncio.sleep(0)
        assert loop.time() < deadline, "the dashboard never came to rest"
        if loop._ready:
            continue
        if app._exception or not app.screen_stack:
            return
        if app.key_queue.busy:
            await asyncio.sleep(0.001)
        elif not (_draw_frames(app) or _end_debounces(app)):
            return


async def wait_for_threads(app):
    """Return once the slow commands and the searches have ended too, and their results are drawn."""
    await wait_until_idle(app)
    while threads := [each for each in threading.enumerate() if each.name == "command"]:
        await asyncio.to_thread(threads[0].join)
        await wait_until_idle(app)
    if search_thread := sys.modules.get("muse.tui.screens.search_thread"):
        while not await search_thread.run_on_search_thread(search_thread._search_queue().empty):
            pass
    await wait_until_idle(app)


def run_intervals(app):
    """Run the app's repeating timers now, such as the one that looks for other programs' writes."""
    for timer in list(app._timers):
        if timer._repeat is None and timer._callback and _is_pending(timer):
            app.call_later(timer._callback)


def _draw_frames(app):
    waiting = [screen for screen in app.screen_stack if screen.is_running and screen._update_timer._active.is_set()]
    for screen in waiting:
        with screen._context():
            screen._on_timer_update()
    return bool(waiting)


def _end_debounces(app):
    timers = [app._resize_timer, *(timer for node in app._registry for timer in node._timers)]
    due = [each for each in timers if each and each._repeat == 0 and each._interval <= _DEBOUNCE_SECONDS]
    due = [each for each in due if each._callback and _is_pending(each)]
    for timer in due:
        timer.stop()
        timer._callback()
    return bool(due)


def _is_pending(timer):
    return timer._task is not None and not timer._task.done() and timer._active.is_set()
