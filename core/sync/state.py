"""What sync keeps besides records: the shared manifest, and this machine's membership and index."""

from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar

import msgspec

from ..store.files import new_token, read_json, replace_file
from ..store.migrations import FORMAT
from ..store.peers import Peers, Tombstone
from .errors import SyncStoppedError

INDEX = "index.json"
_TOKENS_KEPT = 50

T = TypeVar("T")


class Member(msgspec.Struct, frozen=True):
    """One machine, as the manifest lists it."""

    name: str
    seat: int
    token: str = ""
    """That of its last write. It tells whether a write arrived, and whether a copy of the home has written."""


class Manifest(msgspec.Struct, frozen=True):
    """The state of the whole shared store. It is encrypted, and replaced by every write."""

    format: int = FORMAT
    version: int = 0
    tokens: tuple[str, ...] = ()
    """A random token for each of the last writes, newest first, which shows whether a past is the same."""
    digest: str = "0"
    """Sums up the version of every row, so that a row that is missing or put back shows."""
    members: dict[str, Member] = {}
    counters: dict[str, dict[str, int]] = {}

    def advance(self, machine: str) -> "Manifest":
        """The manifest of the next write, made by `machine`."""
        token, members = new_token(), dict(self.members)
        if machine in members:
            members[machine] = msgspec.structs.replace(members[machine], token=token)
        tokens = (token, *self.tokens[: _TOKENS_KEPT - 1])
        return msgspec.structs.replace(self, format=FORMAT, version=self.version + 1, tokens=tokens, members=members)

    def follows(self, earlier: "Manifest") -> bool:
        """Whether this came from `earlier`, as far as the tokens reach."""
        writes = self.version - earlier.version
        return writes >= 0 and (not earlier.tokens or self.tokens[writes : writes + 1] in ((), earlier.tokens[:1]))


class Membership(msgspec.Struct, frozen=True):
    """This machine's place in one shared store, which its salt identifies."""

    machine: str
    seat: int
    salt: bytes
    secret: bytes


class SyncIndex(msgspec.Struct):
    """The database as this machine last saw it, beside the copy of its areas. Rows go by `area/table/number`."""

    epoch: str
    """New at each join. With `marks` it is written into the area files, so that an older file shows."""
    manifest: Manifest = msgspec.field(default_factory=Manifest)
    marks: dict[str, int] = {}
    versions: dict[str, int] = {}
    tombstones: dict[str, Tombstone] = {}
    bodies: dict[str, str] = {}
    """For each article, the name of the body that the database holds."""
    owed: dict[str, Tombstone] = {}
    """Deletions to send that no difference between the areas shows: purges, and those that the database has lost."""
    unscrubbed: list[str] = []
    """Purged records that history and backups may still hold."""
    absorbed: dict[str, list[str]] = {}
    """For a record, those that were merged into it, which its purge must reach too."""
    own_tokens: list[str] = []
    """The tokens of this machine's last writes, whether they arrived or not."""
    joining: bool = False
    formerly_shared: list[str] = []
    """While joining again, the records whose ids other machines know."""

    def digest_with(self, versions: Mapping[str, int]) -> str:
        """The manifest's digest once these rows have these versions."""
        digest = int(self.manifest.digest, 16)
        for row, version in versions.items():
            digest ^= _hash_row(row, version) ^ (_hash_row(row, self.versions[row]) if row in self.versions else 0)
        return f"{digest:x}"


def _hash_row(row: str, version: int) -> int:
    return int.from_bytes(blake2b(f"{row} {version}".encode(), digest_size=16).digest())


def read_state(path: Path, kind: type[T]) -> T | None:
    """One of sync's own files; None if it is missing or damaged."""
    return read_json(path, kind, strict=True)


def require_state(path: Path, kind: type[T]) -> T:
    """One of sync's own files, without which no round is safe."""
    if (found := read_state(path, kind)) is None:
        raise SyncStoppedError(f"{path} is missing or damaged")
    return found


def identify_machine(peers: Peers, *, anew: bool = False) -> str:
    """The id of this home on this disk. A copy has another, since it depends on a file's inode."""
    path = peers.folder / "identity"
    if anew or not path.exists():
        replace_file(path, new_token().encode())
    return blake2b(b"%b %d" % (path.read_bytes(), path.stat().st_ino), digest_size=8).hexdigest()
