"""Finding record kinds and other declarations by folder and file name, so that adding one edits no list."""

import os
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TypeVar

from .store import Record

T = TypeVar("T")
_ROOT = os.path.dirname(__file__)


def list_modules(package: str) -> list[str]:
    """The modules of a package of the core, such as `commands.muse`, without importing them."""
    names = sorted(os.listdir(os.path.join(_ROOT, *package.split("."))))
    return [f"{package}.{name[:-3]}" for name in names if name.endswith(".py") and not name.startswith("_")]


def find_declared(module: str, kind: type[T]) -> Iterator[T]:
    """The module-level values of type `kind` in a module of the core."""
    return (value for value in vars(import_module(f".{module}", __package__)).values() if isinstance(value, kind))


@cache
def record_kinds() -> list[type[Record]]:
    """Every kind of record: the classes in each area's `*records.py` files."""
    areas = ("plans", "feed", "people", "review", "mind.identity", "mind.memory", "mind.wakes", "mind.work", "exchange")
    modules = [module for area in areas for module in list_modules(area) if module.endswith("records")]
    classes = dict.fromkeys(found for module in modules for found in find_declared(module, type))
    return [kind for kind in classes if issubclass(kind, Record) and "stored_as" in vars(kind)]
