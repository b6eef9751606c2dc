"""Exports the store in one of the formats, to files that only the user can read."""

import os
from pathlib import Path

import msgspec

from ..errors import MuseError, UsageError
from ..services import Services
from ..store.files import disk_errors, replace_file
from ..store.storage import AREAS
from .detect import find_format
from .format import Format, load_formats
from .source import path_to_text

_OWN_FOLDERS = ("articles", "backups", "cache", "damaged", "history", "mind", "pending", "spare")


class ExportResult(msgspec.Struct, frozen=True):
    """What an export wrote."""

    format: str
    paths: list[str]
    bytes: int


def export_text(muse: Services, name: str | None = None) -> str:
    """The export in a format of one file, for standard output."""
    found = _choose_format(name, None)
    content = _render(muse, found)
    if not isinstance(content, str):
        raise UsageError(f"{found.title} are several. Name a folder: export FOLDER --format {found.name}.")
    return content


def export_to(muse: Services, path: Path, name: str | None = None) -> ExportResult:
    """Write the export at `path`, or into it if it is a folder. Without `name`, its suffix chooses the format."""
    found = _choose_format(name, path)
    content = _render(muse, found)
    if not isinstance(content, str):
        files = {path / relative: text for relative, text in content.items()}
    elif os.path.isdir(path):
        files = {path / f"muse-{muse.clock.today()}{(found.suffixes or ('.txt',))[0]}": content}
    else:
        files = {path: content}
    for target in files:
        _check_outside_store(muse, target)
    size = sum(_write(target, text.encode(errors="replace")) for target, text in files.items())
    return ExportResult(found.name, [path_to_text(target) for target in files], size)


def _choose_format(name: str | None, path: Path | None) -> Format:
    writable = [each for each in load_formats() if each.export]
    suffix = path.suffix.lower() if path else ""
    by_suffix = None if name else next((each for each in writable if suffix in each.suffixes), None)
    return by_suffix or find_format(name or "json", writable)


def _render(muse: Services, found: Format) -> str | dict[str, str]:
    assert found.export, "only formats that can be written are offered"
    with muse.store.reading():
        content = found.export(muse)
    return content if isinstance(content, str) else dict(content)


def _check_outside_store(muse: Services, target: Path) -> None:
    home, real = Path(os.path.realpath(muse.store.home)), Path(os.path.realpath(target))
    own = {*(f"{area}.json" for area in AREAS), "config.toml", "lock", *_OWN_FOLDERS}
    if real.is_relative_to(home) and own.intersection(real.relative_to(home).parts[:1]):
        raise MuseError(f"{target} is part of Muse's own store. Export somewhere else.")


def _write(target: Path, data: bytes) -> int:
    if os.path.exists(target) and not os.path.isfile(target):
        # A pipe or a device is written to, never replaced.
        with disk_errors(target):
            target.write_bytes(data)
    else:
        replace_file(Path(os.path.realpath(target)), data)
    return len(data)
