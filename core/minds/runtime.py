"""Moved."""

from ..thinking.runtime import *  # noqa: F403
