"""Signals and job control: ending in good order on a signal or a closed terminal, and suspending."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue
from types import FrameType
from typing import Any

from textual.app import App

SIGNALLED = 128
"""A shell reports a program that a signal ended as this plus the signal's number."""

_ENDING = [each for each in signal.Signals if each.name in ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGBREAK")]
_HANGUP = 1
_CHECK_SECONDS = 0.25
_GRACE_SECONDS = 3


@contextmanager
def watch_for_ending(stop: Callable[[int], object], save: Callable[[], object]) -> Generator[None]:
    """Call `stop` with an exit status on a signal, or when the terminal goes away without one, as under `nohup`.

    Textual can block for good on a terminal that has gone. Then `save` is called, and the process ends at once.
    Both are called on another thread, and `stop` is repeated until it has its effect.
    """
    received, ended, had_terminal = SimpleQueue[int](), threading.Event(), os.isatty(0)

    def has_hung_up() -> bool:
        return had_terminal and not os.isatty(0)

    def watch() -> None:
        number, seconds_without_terminal = 0, 0.0
        while not ended.is_set():
            with suppress(Empty):
                number = received.get(timeout=_CHECK_SECONDS) or number
            if has_hung_up():
                _discard_output()
                number, seconds_without_terminal = number or _HANGUP, seconds_without_terminal + _CHECK_SECONDS
            if seconds_without_terminal > _GRACE_SECONDS:
                save()
                os._exit(SIGNALLED + number)
            if number and not ended.is_set():
                stop(SIGNALLED + number)

    heeded = [each for each in _ENDING if signal.getsignal(each) != signal.SIG_IGN]
    with _handling(heeded, lambda number, _: received.put(number)):
        threading.Thread(target=watch, name="signals", daemon=True).start()
        try:
            yield
        finally:
            ended.set()
            if has_hung_up():
                _discard_output()


@contextmanager
def ignoring_interrupts() -> Generator[None]:
    """While another program has the terminal, its `ctrl+c` is not meant for Muse."""
    with _handling([each for each in _ENDING if each.name in ("SIGINT", "SIGQUIT")], lambda _number, _frame: None):
        yield


def ignore_stray_continues(app: App[Any]) -> None:
    """Textual starts a second reader of the terminal on any SIGCONT, and `timeout` or a hangup sends one unasked."""
    if sys.platform != "win32" and not app.is_headless and callable(resume := signal.getsignal(signal.SIGCONT)):
        driver = app._driver  # pyright: ignore[reportPrivateUsage]

        def resume_if_suspended(number: int, frame: FrameType | None) -> None:
            if getattr(driver, "_must_signal_resume", True):
                resume(number, frame)

        signal.signal(signal.SIGCONT, resume_if_suspended)


def suspend_job(app: App[Any]) -> None:
    """Give the terminal back and stop until `fg`. The whole job stops, so that it works under `make run` too."""
    if sys.platform != "win32" and not app.is_headless:
        # The terminal is in order and the text is copied, so a signal meanwhile may end Muse outright.
        heeded = [each for each in _ENDING if callable(signal.getsignal(each))]
        with app.suspend(), _handling(heeded, signal.SIG_DFL), suppress(OSError):
            if os.getpgrp() == os.getsid(0):
                _stop_until_enter()
                return
            os.killpg(0, signal.SIGTSTP)
            while os.tcgetpgrp(0) != os.getpgrp():  # after `bg`
                os.killpg(0, signal.SIGTSTP)


def _stop_until_enter() -> None:
    """Where the terminal runs Muse with no shell, nobody could type `fg`."""
    import subprocess

    if sys.platform != "win32":
        script = 'echo "Muse is suspended. Enter goes back to it."; read line; while kill -CONT $PPID; do sleep 1; done'
        with subprocess.Popen(["/bin/sh", "-c", script]) as waiting:
            os.kill(os.getpid(), signal.SIGSTOP)
            waiting.kill()


@contextmanager
def _handling(numbers: Iterable[int], handler: Callable[[int, Any], object] | signal.Handlers) -> Generator[None]:
    with ExitStack() as restore:
        for number in numbers:
            restore.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _discard_output() -> None:
    """Writing to a terminal that has gone raises, in Textual's writer and again as Python exits."""
    with open(os.devnull, "wb") as nowhere:
        for descriptor in (1, 2):
            os.dup2(nowhere.fileno(), descriptor)
