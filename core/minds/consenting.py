"""Moved."""

from ..thinking.consenting import *  # noqa: F403
