"""Counting which memories are recalled together."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

from ...store import Store
from ...store.files import make_folder
from .memories import Memories
from .records import Pairing

_TOP_RESULTS = 3  # of a recall's best results
_LOG_BYTES = 500_000
_MAX_PAIRINGS = 2_000


def _pair(pairing: Pairing) -> tuple[tuple[str, str]]:
    return (pairing.memory_ids,)


class Pairings:
    """A recall only adds a line of ids to a file in the cache, so that it never waits for the mind to be rewritten."""

    def __init__(self, store: Store, mind: str, memories: Memories) -> None:
        self._store = store
        self._memories = memories
        self._log = store.cache / f"recalled-{mind}.log"
        self.table = store.table(Pairing, mind)

    def log_recall(self, memory_ids: Sequence[str]) -> None:
        """Log one recall's results, best first. If the write fails, only the count is lost."""
        if len(memory_ids) < 2 or self._store.session.rehearsing:
            return
        with suppress(OSError):
            make_folder(self._log.parent)
            with open(os.open(self._log, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "ab") as log:
                if log.tell() < _LOG_BYTES:
                    log.write(" ".join(memory_ids[:_TOP_RESULTS]).encode() + b"\n")

    def count_logged_recalls(self) -> int:
        """Move the logged recalls into the mind, each once. Return how many pairs they held."""
        if not self._log.exists():
            return 0
        with self._store.unrecorded():
            try:
                lines = self._log.read_text("ascii", "ignore").splitlines()
                self._log.unlink()
            except FileNotFoundError:
                return 0
            recalls = (sorted(filter(self._memories.table.get, set(line.split()))) for line in lines)
            counts = Counter(pair for ids in recalls for pair in combinations(ids, 2))
            for pair, times in counts.most_common(_MAX_PAIRINGS):
                if known := self.table.lookup(_pair, pair):
                    self.table.update(known[0], times=known[0].times + times)
                else:
                    self.table.add(Pairing(memory_ids=pair, times=times))
            for pairing in self.strongest()[_MAX_PAIRINGS:]:
                self.table.remove(pairing)
        return len(counts)

    def strongest(self) -> list[Pairing]:
        """The pairs, those recalled together most often first, then the latest."""
        return sorted(self.table.all(), key=lambda pairing: (pairing.times, pairing.updated), reverse=True)
