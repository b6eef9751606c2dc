"""Moved."""

from ..thinking.running import *  # noqa: F403
