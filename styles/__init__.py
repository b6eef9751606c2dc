"""The dashboard's style sheets, one file an area. They use theme variables only."""

from pathlib import Path


def sheet(name: str) -> Path:
    """The path of `NAME.tcss`, for a screen's `CSS_PATH`."""
    return Path(__file__).with_name(f"{name}.tcss")
