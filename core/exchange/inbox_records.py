"""What has been taken from each file of the inbox."""

from datetime import datetime
from typing import ClassVar

from ..store import Kind, MergeRules, Record


class InboxFile(Record, frozen=True, kw_only=True):
    """One file as it was last taken. It holds checksums, and neither the file's name nor its words."""

    stored_as: ClassVar[Kind] = Kind(
        noun="inbox file",
        area="review",
        table="inbox_files",
        prefix="inbox",
        merge=MergeRules(
            same=("key",),
            together=(("digest", "size", "modified"),),
            automatic=("origin", "digest", "size", "modified", "lines", "former"),
        ),
    )

    id: str = ""
    key: str
    """The checksum of its name."""
    origin: str
    """The key of the file that it is a copy of, or else its own."""
    digest: str
    size: int
    modified: datetime
    lines: tuple[str, ...] = ()
    """The key of each line that it held."""
    former: tuple[str, ...] = ()
    """The keys of lines that were taken, and have since been removed from it."""
