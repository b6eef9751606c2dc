"""Moved."""

from ..thinking.upkeep import *  # noqa: F403
