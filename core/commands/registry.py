"""Finding commands. A module is imported only when a search reaches it, since launch time is a feature."""

from collections.abc import Iterator
from functools import cache
from typing import TypeVar

from ..discovery import declared_in, modules_in
from ..kinds.spec import spec_for as spec_for
from .declaration import Command

COMMAND_GROUPS = ("muse", "wechat", "mind")
T = TypeVar("T")


def _declarations(kind: type[T], doors: tuple[str, ...], hint: str = "") -> Iterator[T]:
    """Those in the modules named like `hint` come first."""
    modules = [module for door in doors for module in modules_in(f"commands.{door}")]
    for module in sorted(modules, key=lambda module: not module.rpartition(".")[2].startswith(hint[:4])):
        yield from declared_in(module, kind)


def find_command(door: str, word: str = "") -> Command | None:
    """The command that `word` names behind `door`; with no word, the door's panel."""
    name = f"{door} {word}".strip()
    for found in _declarations(Command, (door,), word or "panel"):
        if found.name == name or word in found.aliases:
            return found
    return None


@cache
def all_commands() -> list[Command]:
    """Every command that a person can type."""
    return list({found.name: found for found in _declarations(Command, COMMAND_GROUPS) if found.listed}.values())
