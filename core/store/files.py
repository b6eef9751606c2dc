"""Writing private, durable files, and the commit protocol that replaces several of them atomically."""

import errno
import os
from collections.abc import Generator, Iterable
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from ..errors import StoreError
from ..platform import delete_file, flush_descriptor, flush_path, replace_path

T = TypeVar("T")

_PENDING = "pending"
_MARKER = "commit.json"


class _Marker(msgspec.Struct):
    moves: list[tuple[str, str]]
    removals: list[str]


def new_token() -> str:
    """Sixteen random hexadecimal digits."""
    return os.urandom(8).hex()


def make_folder(path: Path) -> None:
    """Create `path` and its missing parents with access for the owner only."""
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(0o700, exist_ok=True)
        flush_path(path.parent)


def list_names(folder: Path) -> list[str]:
    """The names in `folder`, sorted; none if it is missing."""
    try:
        return sorted(os.listdir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return []


def read_json(path: Path, kind: type[T], *, strict: bool = False) -> T | None:
    """The file as a `kind`; None if it is missing or damaged, or if it cannot be read and that is not `strict`."""
    with suppress(FileNotFoundError if strict else OSError, msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode(path.read_bytes(), type=kind)
    return None


def write_new(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Write a file that does not exist yet, with access for the owner only."""
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        if durable:
            file.flush()
            flush_descriptor(file.fileno())


def replace_file(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Put `data` at `path`, privately and whole, or leave what was there. `durable` waits for the disk."""
    with disk_errors(path):
        _replace(path, data, durable=durable)


def _replace(path: Path, data: bytes, *, durable: bool = True) -> None:
    draft = path.with_name(f".{path.name}.{new_token()}")
    try:
        make_folder(path.parent)
        write_new(draft, data, durable=durable)
        replace_path(draft, path)
        if durable:
            flush_path(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def move(draft: Path, path: Path) -> None:
    """Put a draft at `path`. A link there is kept and followed, even to another disk."""
    path = Path(os.path.realpath(path))
    make_folder(path.parent)
    try:
        replace_path(draft, path)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _replace(path, draft.read_bytes())
        draft.unlink()


def remove(path: Path) -> None:
    """Delete a file or a folder, if it is there. A link to a folder is left: what else that holds is not ours."""
    if path.is_dir():
        import shutil

        shutil.rmtree(path, ignore_errors=True)
    else:
        delete_file(path)


@contextmanager
def disk_errors(path: Path) -> Generator[None]:
    """Turn an OSError about `path` into a StoreError."""
    try:
        yield
    except OSError as error:
        where = error.filename if isinstance(error, PermissionError) and error.filename else path
        raise StoreError(
            f"Cannot write to {where}: {error.strerror or error}. Nothing was changed. "
            "Free some space or check the folder's permissions, then try again."
        ) from None


def make_scratch_path(home: Path) -> Path:
    """An unused path that the next holder of the lock cleans up after a crash."""
    make_folder(home / _PENDING)
    return home / _PENDING / new_token()


def commit(home: Path, files: Iterable[tuple[Path, bytes]], removals: Iterable[Path] = ()) -> None:
    """Replace and remove files under `home`, all or none. The caller holds the lock.

    The marker is the moment of commitment: before it the new files are ignored, after it any process finishes the job.
    """
    pending = home / _PENDING
    try:
        moves: list[tuple[str, str]] = []
        for path, data in files:
            make_folder(path.parent)
            draft = make_scratch_path(home)
            write_new(draft, data)
            moves.append((draft.name, path.relative_to(home).as_posix()))
        marker = _Marker(moves, [path.relative_to(home).as_posix() for path in removals])
        # Found out after the marker, a read-only folder would stop every command, even those that only read.
        for folder in _list_changed_folders(home, marker):
            if not os.access(folder, os.W_OK | os.X_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
        if len(moves) > 1 or marker.removals:
            make_folder(pending)
            flush_path(pending)
            write_new(pending / _MARKER, msgspec.json.encode(marker))
            flush_path(pending)
        elif moves:  # one rename needs no marker
            move(pending / moves[0][0], home / moves[0][1])
    except BaseException:
        with suppress(OSError):
            (pending / _MARKER).unlink(missing_ok=True)
            _clear(pending)
        raise
    try:
        _finish_commit(home, marker)
    except OSError as error:
        raise StoreError(
            f"The change is made, so do not repeat it, but {error.filename2 or error.filename or home} could not be "
            f"put in order: {error.strerror or error}. The next command finishes that, once the disk allows."
        ) from None


def is_committing(home: Path) -> bool:
    """Whether a change to several files is under way, or was cut short."""
    return os.path.exists(f"{home}/{_PENDING}/{_MARKER}")


def recover(home: Path) -> None:
    """Finish a commit that was cut short, and delete the files of one that never committed."""
    pending = home / _PENDING
    if not list_names(pending):
        return
    if marker := read_json(pending / _MARKER, _Marker, strict=True):
        _finish_commit(home, marker)
    _clear(pending)


def _finish_commit(home: Path, marker: _Marker) -> None:
    pending = home / _PENDING
    for draft, name in marker.moves:
        if (pending / draft).exists():
            move(pending / draft, home / name)
    for name in marker.removals:
        remove(home / name)
    for folder in _list_changed_folders(home, marker):
        flush_path(folder)
    (pending / _MARKER).unlink(missing_ok=True)


def _list_changed_folders(home: Path, marker: _Marker) -> list[Path]:
    """The folders whose lists of names the commit changes."""
    replaced = {Path(os.path.realpath(home / name)).parent for _, name in marker.moves}
    return [each for each in replaced | {(home / name).parent for name in marker.removals} if each.is_dir()]


def _clear(pending: Path) -> None:
    for name in list_names(pending):
        remove(pending / name)
