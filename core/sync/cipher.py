"""Encrypting rows and hiding their names, with keys that come from the passphrase."""

import unicodedata
from hashlib import blake2b

from nacl.exceptions import CryptoError
from nacl.pwhash import argon2id
from nacl.secret import Aead

from ..errors import MuseError

SALT_BYTES = argon2id.SALTBYTES


def derive_key(passphrase: str, salt: bytes, megabytes: int) -> bytes:
    """The secret of a shared store. A passphrase gives the same one with any keyboard or input method."""
    typed = unicodedata.normalize("NFKC", passphrase).encode(errors="replace")
    try:
        return argon2id.kdf(2 * Aead.KEY_SIZE, typed, salt, argon2id.OPSLIMIT_MODERATE, megabytes << 20)
    except CryptoError:
        raise MuseError(f"Making the key takes {megabytes:,} MB of memory. Free that much, and try again.") from None


class Cipher:
    """XChaCha20-Poly1305 under one half of the secret, and keyed BLAKE2b under the other."""

    def __init__(self, secret: bytes) -> None:
        self._aead = Aead(secret[: Aead.KEY_SIZE])
        self._naming_key = secret[Aead.KEY_SIZE :]

    def hide(self, name: str) -> bytes:
        """The key under which the database knows `name`."""
        return blake2b(name.encode(), key=self._naming_key, digest_size=16).digest()

    def encrypt(self, data: bytes, key: bytes = b"", version: int = 0) -> bytes:
        """`data`, bound to the key and version of its row, so that it is good nowhere else."""
        return bytes(self._aead.encrypt(data, b"%d:%b" % (version, key)))

    def decrypt(self, data: bytes, key: bytes = b"", version: int = 0) -> bytes | None:
        """What `encrypt` was given; None if anything was altered, or the secret is another."""
        try:
            return self._aead.decrypt(data, b"%d:%b" % (version, key))
        except (CryptoError, ValueError):  # the latter for data shorter than its nonce and tag
            return None
