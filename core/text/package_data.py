"""Reading a table that a library ships, where importing the library would load far more."""

import os
from importlib.machinery import PathFinder


def read_package_file(package: str, *path: str) -> str:
    """The text of a file inside an installed package, which is not imported."""
    spec = PathFinder.find_spec(package)
    if not (spec and spec.origin):
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    with open(os.path.join(os.path.dirname(spec.origin), *path), encoding="utf-8") as file:
        return file.read()
