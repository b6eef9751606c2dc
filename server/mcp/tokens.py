"""The bearer tokens of `muse serve`: the owner's, and one for any mind that is given its own."""

import hashlib
import hmac
import os
import secrets
from dataclasses import dataclass
from pathlib import Path

from ...core.errors import MuseError
from ...core.store import files
from ...core.store.lock import hold_lock


@dataclass(frozen=True)
class Bearer:
    """Whoever holds a token. `mind` is the only mind that it opens; None for the owner's token, which opens all."""

    mind: str | None = None


class TokenStore:
    """`token` and `tokens/MIND` in the home. They are read at each request, so that a renewal acts at once."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self.env_token = os.environ.get("MUSE_TOKEN", "").strip()
        """`MUSE_TOKEN`, which takes the place of the owner's kept token."""

    def path(self, mind: str | None = None) -> Path:
        """Where the owner's token, or a mind's, is kept."""
        return self._home / "tokens" / mind if mind else self._home / "token"

    def issue(self, mind: str | None = None, *, renew: bool = False) -> str:
        """The token, made if there is none yet. With `renew`, a new one that ends the old."""
        if self.env_token and not mind:
            if renew:
                raise MuseError("MUSE_TOKEN sets the token. Change that variable, or unset it to use a kept token.")
            return self.env_token
        path = self.path(mind)
        with files.disk_errors(path):
            files.make_folder(self._home)
            with hold_lock(self._home / "lock"):
                if renew or not _read_token(path):
                    files.replace_file(path, f"{secrets.token_urlsafe(32)}\n".encode())
                path.chmod(0o600)
                return _read_token(path)

    def authenticate(self, offered: bytes) -> Bearer | None:
        """Who holds `offered`, if anyone."""
        minds = [name for name in files.list_names(self._home / "tokens") if not name.startswith(".")]
        known = [(self.env_token or _read_token(self.path()), Bearer())] + [
            (_read_token(self.path(m)), Bearer(m)) for m in minds
        ]
        # Digests of equal length, and no early exit: the time taken says nothing about any token.
        digest = hashlib.sha256(offered).digest()
        found = [
            bearer
            for token, bearer in known
            if hmac.compare_digest(digest, hashlib.sha256(os.fsencode(token)).digest()) and token
        ]
        return found[-1] if found else None


def _read_token(path: Path) -> str:
    try:
        return path.read_bytes().decode(errors="replace").strip()
    except OSError:
        return ""
