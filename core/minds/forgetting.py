"""Moved."""

from ..thinking.forgetting import *  # noqa: F403
