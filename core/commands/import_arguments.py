"""The arguments that `import` and `highlights` share: the paths, and the flags that explain a chat."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from ..errors import MuseError
from .declaration import option, words

if TYPE_CHECKING:
    from ..exchange.format import ImportOptions
    from ..exchange.source import ImportSource

PATHS = words("paths", "PATH", completes=("path",))
CHAT_FLAGS = (
    option("me", "NAME", many=True, help="Your own name in a chat; an import remembers it"),
    option("with_", "NAME", flag="with", completes=("name",), help="Whom a chat is with"),
    option("date_order", "ORDER", choices=("dmy", "mdy", "ymd"), help="How to read 05/03/2026"),
    option("year", "YEAR", help="For a chat whose dates have none"),
    option("encoding", "CODEC", help="For a file in an unusual one, such as big5"),
    option("format", "F", help="Where the content is not recognised"),
)


def build_options(me: Sequence[str] = (), **flags: Any) -> "ImportOptions":
    """The flags as options. A form or an answered question gives `me` as one name."""
    from ..exchange.format import ImportOptions

    return ImportOptions(me=(me,) if isinstance(me, str) else tuple(me), **flags)


def open_inputs(paths: Sequence[str], stdin: IO[bytes] | None) -> "list[Path | ImportSource]":
    """The typed paths, with standard input for `-`."""
    from ..exchange.source import ImportSource

    if "-" in paths and (stdin is None or paths.count("-") > 1):
        raise MuseError("`-` reads standard input, once, and only in the shell. Name a file instead.")
    return [ImportSource.of_stream(stdin) if stdin and path == "-" else parse_path(path) for path in paths]


def parse_path(typed: str) -> Path:
    """A typed path, with `~` expanded."""
    if not typed.strip() or "\0" in typed:
        raise MuseError("That is not a path. Name a file or a folder.")
    try:
        os.fsencode(typed)
    except UnicodeEncodeError:
        # Under the C locale, files are still named in UTF-8.
        typed = os.fsdecode(typed.encode(errors="replace"))
    return Path(os.path.expanduser(typed))
