"""Moved."""

from ..thinking.mind import *  # noqa: F403
