"""How a mind is doing. Each module here is one section, named after it, with a function `report(mind)`."""

import importlib
import pkgutil
from typing import Any

from ... import limits
from ..mind import Mind


def sections() -> tuple[str, ...]:
    """The names of the sections."""
    return tuple(module.name for module in pkgutil.iter_modules(__path__))


def health(mind: Mind, section: str = "all") -> dict[str, Any]:
    """One section or all of them, each under its name."""
    section = limits.choice(section, "section", ("all", *sections()))
    with mind.store.reading():
        wanted = sections() if section == "all" else (section,)
        return {name: importlib.import_module(f"{__name__}.{name}").report(mind) for name in wanted}
