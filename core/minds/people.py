"""Moved."""

from ..thinking.people import *  # noqa: F403
