"""The one lock of a home, across threads and processes."""

import os
import sys
import threading
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

from ..errors import StoreError

LOCK_TIMEOUT = 10.0


class BusyError(StoreError):
    """Another program holds the lock. Nothing was changed, so the request can be tried again."""


def _busy_error(path: Path, seconds: float) -> BusyError:
    return BusyError(
        f"Another Muse has held {path} for {seconds:g} s. Nothing was changed. Let it finish, or end it, and try again."
    )


if sys.platform == "win32":

    @contextmanager
    def hold_lock(path: Path, seconds: float = LOCK_TIMEOUT) -> Generator[None]:
        """Hold the lock at `path`, waiting up to `seconds` for it."""
        from filelock import FileLock, Timeout

        try:
            held = FileLock(path, timeout=seconds).acquire()
        except Timeout:
            raise _busy_error(path, seconds) from None
        with held:
            yield

else:
    import fcntl

    @contextmanager
    def hold_lock(path: Path, seconds: float = LOCK_TIMEOUT) -> Generator[None]:
        """Hold the lock at `path`, waiting up to `seconds` for it."""
        # A fresh descriptor each time, since flock does not exclude threads that share one.
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                if not (seconds and _wait(descriptor, seconds)):
                    raise _busy_error(path, seconds) from None
            yield
        finally:
            os.close(descriptor)

    def _wait(descriptor: int, seconds: float) -> bool:
        """Queue in the kernel, because a writer that polls can starve.

        The wait cannot be cancelled, so a thread does it on a duplicate descriptor. The lock lasts while either is
        open: if we have given up by the time it comes, the thread's close releases it.
        """
        duplicate = os.dup(descriptor)
        acquired = threading.Event()

        def queue() -> None:
            try:
                fcntl.flock(duplicate, fcntl.LOCK_EX)
            finally:
                os.close(duplicate)
            acquired.set()

        threading.Thread(target=queue, daemon=True).start()
        return acquired.wait(seconds)
