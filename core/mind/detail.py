"""What is shown of one memory."""

import msgspec

from .identity.records import Anchor, Loop
from .memory.links import LinkedMemory
from .memory.records import Engagement, Memory, Version


class MemoryDetail(msgspec.Struct, frozen=True, kw_only=True):
    """A memory with the records that refer to it."""

    memory: Memory
    links: list[LinkedMemory]
    versions: list[Version]
    notes: list[Engagement]
    anchors: list[Anchor]
    loops: list[Loop]
