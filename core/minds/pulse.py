"""Moved."""

from ..thinking.pulse import *  # noqa: F403
