"""Importing a to-do list from text."""

import pytest

from muse.core.exchange.importing import import_all
from muse.core.exchange.source import ImportSource


@pytest.fixture
def take(muse):
    def take(content, name="tasks", into=muse):
        return import_all(
            into, [ImportSource.of_bytes(content.encode() if isinstance(content, str) else content, name)]
        )[0]

    return take
