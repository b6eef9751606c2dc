"""The stand-in for a speech endpoint."""

from tests.speech import speech  # noqa: F401
