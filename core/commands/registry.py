"""Finding commands. A module is imported only when a search reaches it, to keep the launch quick."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from ..discovery import find_declared, list_modules
from .declaration import Command

COMMAND_GROUPS = ("muse", "wechat", "people", "mind")
_CORE = Path(__file__).parents[1]


def resolve_group(group: str) -> str:
    """The group under which commands are declared: `people` is another name for `wechat`."""
    return "wechat" if group == "people" else group


@cache
def _read_source(module: str) -> str:
    return (_CORE / f"{module.replace('.', '/')}.py").read_text("utf-8")


def _list_modules(group: str, name: str, word: str) -> Iterator[str]:
    """The group's modules, starting with the one whose source declares the command `name` or the alias `word`.

    Reading a file costs far less than importing it. The order only affects speed, and no file name enters into it.
    """
    modules = list_modules(f"commands.{group}")
    declaration = re.compile(rf'(?:command|program)\(\s*"{re.escape(name)}"|aliases=\([^)]*"{re.escape(word)}"')
    naming = (module for module in modules if f'{word}"' in _read_source(module))
    yield from (module for module in naming if declaration.search(_read_source(module)))
    yield from modules


@cache
def _list_declared(module: str) -> list[Command]:
    return list(find_declared(module, Command))


@lru_cache(maxsize=64)  # the palette asks again at each key
def find_command(group: str, word: str = "") -> Command | None:
    """The command that `word` names in `group`; with no word, the group's panel."""
    group = resolve_group(group)
    name = f"{group} {word}".strip()
    declared = (command for module in _list_modules(group, name, word) for command in _list_declared(module))
    return next((command for command in declared if command.name == name or word in command.aliases), None)


@cache
def all_commands() -> list[Command]:
    """Every command that a person can type."""
    groups = (group for group in COMMAND_GROUPS if group == resolve_group(group))
    modules = (module for group in groups for module in list_modules(f"commands.{group}"))
    return list({each.name: each for module in modules for each in _list_declared(module)}.values())
