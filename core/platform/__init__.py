"""What macOS and Windows do differently: flushing and replacing files, command lines, programs and time."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path

_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)


def is_windows() -> bool:
    """Whether this is Windows. Code that uses one system's own modules tests `sys.platform`, which pyright follows."""
    return sys.platform == "win32"


def flush_descriptor(descriptor: int) -> None:
    """Wait until an open file is on the disk. On macOS, `fsync` neither empties the drive's cache nor keeps order."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # a network drive has only fsync, which also reports a real failure
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def flush_path(path: Path) -> None:
    """Flush a file, or a folder's list of names. Windows opens no folder, and flushes only what is open to write."""
    if is_windows() and path.is_dir():
        return
    descriptor = os.open(path, os.O_RDWR if is_windows() else os.O_RDONLY)
    try:
        flush_descriptor(descriptor)
    finally:
        os.close(descriptor)


def replace_path(source: Path, target: Path) -> None:
    """`os.replace`, which waits a moment for a reader of `target`."""
    _retry_while_open(lambda: os.replace(source, target))


def delete_file(path: Path) -> None:
    """Delete a file if it is there, waiting a moment for a reader."""
    _retry_while_open(lambda: path.unlink(missing_ok=True))


def _retry_while_open(change: Callable[[], None]) -> None:
    """Windows, and a drive that it shares, refuse to replace or delete a file while any program has it open."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            return change()
        time.sleep(seconds)
    return change()


def split_command(line: str) -> list[str]:
    """The words of a command line, without their quotes. On Windows, a backslash and an apostrophe are text.

    Raises ValueError for a quote that is not closed.
    """
    import shlex

    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if is_windows():
        words.escape, words.quotes = "", '"'
    return list(words)


def find_program(name: str) -> str | None:
    """The file that a shell would run for `name`. Unlike `subprocess` on Windows, it finds `claude.cmd` too."""
    import shutil

    return shutil.which(os.path.expanduser(name))


def from_timestamp(seconds: float) -> datetime:
    """The instant in UTC. On Windows, `datetime.fromtimestamp` fails before 1970."""
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def read_system_zone() -> tzinfo:
    """The local zone where no file holds it: on Windows, or with a POSIX rule such as CST-8 in `TZ`."""
    if is_windows():  # its C library, which dateutil asks, fails before 1970
        from tzlocal import get_localzone

        with suppress(LookupError, ValueError):
            return get_localzone()
    from dateutil.tz import tzlocal

    return tzlocal()
