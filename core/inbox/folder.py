"""Listing the files of the inbox, and telling which are still being written."""

import os
import re
import stat
import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..errors import MuseError
from ..platform import from_timestamp

SETTLE_SECONDS = 2
UNENDED_SECONDS = 10
"""How long a text must rest if its last line has no line break, and so may be half a line."""

# Hidden files, editors' backups, and the names under which browsers and sync tools write before they rename.
_TEMPORARY = re.compile(
    r"^[.~]|~$|\.(?:tmp|temp|part|partial|crdownload|download|swp|icloud|!sync|nstmp)$|^(?:desktop\.ini|thumbs\.db)$",
    re.IGNORECASE,
)


class ListedFile(NamedTuple):
    """A file as it was when listed."""

    path: Path
    size: int
    seconds: float
    """Its modification time."""

    @property
    def modified(self) -> datetime:
        """Its modification time, as a date."""
        return from_timestamp(self.seconds)

    def has_rested(self, seconds: float) -> bool:
        """Whether it was last written that long ago. A time far ahead is another machine's clock, and says nothing."""
        return abs(time.time() - self.seconds) >= seconds

    def has_changed(self) -> bool:
        """Whether it was written, replaced or removed since it was listed."""
        return _stat(self.path) != self


def list_files(folder: Path) -> list[ListedFile]:
    """The plain files at the top of `folder`, oldest first. A link could lead anywhere, so none is followed."""
    try:
        names = os.listdir(folder)
    except OSError as error:
        raise MuseError(f"The inbox {folder} cannot be read: {error.strerror}. Check inbox.folder.") from None
    found = (_stat(folder / name) for name in names if not _TEMPORARY.search(name))
    return sorted(filter(None, found), key=lambda file: (file.seconds, len(file.path.name), file.path))


def wait_until_settled(files: list[ListedFile]) -> list[ListedFile]:
    """Those of `files` that nobody is writing. If any is fresh, this waits a moment to see."""
    if not all(file.has_rested(SETTLE_SECONDS) and file.seconds < time.time() for file in files):
        time.sleep(SETTLE_SECONDS)
    return [file for file in files if not file.has_changed()]


def _stat(path: Path) -> ListedFile | None:
    try:
        status = path.lstat()
    except OSError:
        return None
    return ListedFile(path, status.st_size, status.st_mtime) if stat.S_ISREG(status.st_mode) else None
