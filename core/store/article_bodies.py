"""Article bodies: Markdown files, written before their record and never changed."""

import os
import re
from collections.abc import Generator, Iterable
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import StoreError
from ..platform import flush_path, replace_path
from . import files
from .session import Session

_END = r"-\d+\.[0-9a-f]{16}\.md"
"""What follows the letters of a body's name. It is unique, and far quicker to look for in a large file."""
_NAME = re.compile(f"[a-z]+({_END})")


class ArticleBodies:
    """The `articles` folder of a home."""

    def __init__(self, home: Path, session: Session) -> None:
        self._home = home
        self._folder = home / "articles"
        self._session = session
        self._prewritten: dict[str, str] = {}

    def add(self, owner: str, text: str) -> str:
        """Keep `text` with the open transaction, and return the name for the record `owner` to hold."""
        name = f"{owner}.{files.new_token()}.md"
        self._session.require_transaction().bodies.append((name, text))
        return name

    def read(self, name: str) -> str:
        """The text that `add` returned `name` for."""
        transaction = self._session.transaction
        for staged, text in reversed(transaction.bodies if transaction else []):
            if staged == name:
                return text
        try:
            with open(os.path.join(self._folder, os.path.basename(name)), "rb", buffering=0) as file:
                return file.read().decode(errors="replace")
        except OSError as error:
            raise StoreError(
                f"Cannot read {self._folder / name}: {error.strerror}. Put the file back, or forget the article."
            ) from None

    def names(self) -> set[str]:
        """The bodies that are on the disk."""
        return set(files.list_names(self._folder))

    def list_paths(self, owners: set[str]) -> list[Path]:
        """The file of every body that the records with these ids have had."""
        return [self._folder / name for name in self.names() if name.partition(".")[0] in owners]

    @contextmanager
    def prewrite(self, texts: Iterable[str]) -> Generator[None]:
        """Flush many bodies before a change takes the lock, so that its commit only renames them."""
        names = {text: f"ahead-0.{files.new_token()}.md" for text in texts}  # after a kill, `sweep` clears these
        try:
            with files.disk_errors(self._folder), suppress(FileNotFoundError):  # swept: the commit writes them
                self._flush({name: text for text, name in names.items()})
                self._prewritten.update(names)
            yield
        finally:
            for text in names:
                self._prewritten.pop(text, None)
            self._remove(names.values())

    @contextmanager
    def write_for_commit(self, bodies: list[tuple[str, str]]) -> Generator[None]:
        """Put `bodies` on the disk for the commit inside, and delete them if one cannot be written."""
        try:
            if bodies:
                self._flush({name: text for name, text in bodies if not self._take_prewritten(name, text)})
                flush_path(self._folder)
        except OSError:
            self._remove(name for name, _ in bodies)
            raise
        yield

    def _take_prewritten(self, name: str, text: str) -> bool:
        with suppress(KeyError, FileNotFoundError):
            replace_path(self._folder / self._prewritten.pop(text), self._folder / name)
            return True
        return False

    def _flush(self, texts: dict[str, str]) -> None:
        if texts:
            files.make_folder(self._folder)
        for name, text in texts.items():
            files.write_new(self._folder / name, text.encode(), durable=False)
        # Flushing after all are written lets the file system do it in one go.
        for name in texts:
            flush_path(self._folder / name)

    def sweep(self) -> int:
        """Delete the bodies that no record, history entry or backup names. Return how many."""
        with self._session.lock():
            unused = {name: found[1] for name in self.names() if (found := _NAME.fullmatch(name))}
            self._session.area("feed")  # refuses a damaged file, whose names cannot be trusted
            for pattern in ("feed.json", "history/*.json", "spare/feed.json", "backups/*/feed.json", "damaged/feed*"):
                for path in self._home.glob(pattern):
                    if unused:
                        named = set(re.findall(_END, path.read_bytes().decode(errors="replace")))
                        unused = {name: end for name, end in unused.items() if end not in named}
            self._remove(unused)
        return len(unused)

    def _remove(self, names: Iterable[str]) -> None:
        for name in names:
            with suppress(OSError):
                (self._folder / name).unlink()
