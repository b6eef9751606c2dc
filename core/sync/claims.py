"""The local log of one-time tasks, such as saying one occurrence of a reminder: which fell to this machine."""

from collections.abc import Mapping
from typing import Literal

import msgspec

from ..store.files import disk_errors, replace_file
from ..store.lock import hold_lock
from ..store.peers import Peers
from .state import read_state

_KEPT = 5000


class Claim(msgspec.Struct, frozen=True, array_like=True):
    """What is known here of one task."""

    state: Literal["ours", "spent", "theirs"]
    known: bool
    """Whether the database knows of it. One that was taken offline is told at the next round."""


def read_claims(peers: Peers) -> dict[str, Claim]:
    """The claims by name, oldest first."""
    return read_state(peers.folder / "claims.json", dict[str, Claim]) or {}


def update_claims(peers: Peers, changes: Mapping[str, Claim]) -> None:
    """Note claims. One that is spent stays so."""
    with disk_errors(peers.folder), hold_lock(peers.folder / "claims.lock"):
        claims = read_claims(peers)
        for name, claim in changes.items():
            old = claims.get(name, claim)
            claims[name] = Claim("spent" if old.state == "spent" else claim.state, claim.known or old.known)
        kept = dict(list(claims.items())[-max(_KEPT, len(changes)) :])
        replace_file(peers.folder / "claims.json", msgspec.json.encode(kept))
