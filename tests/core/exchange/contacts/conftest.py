"""Importing text as a file, and looking at who came in."""

import pytest

from muse.core.exchange.format import ImportOptions
from muse.core.exchange.importing import import_all
from muse.core.exchange.source import ImportSource


@pytest.fixture
def load(muse):
    def load(text, encoding="utf-8", **options):
        return import_all(muse, [ImportSource.of_bytes(text.encode(encoding), "book")], ImportOptions(**options))[0]

    return load


@pytest.fixture
def everyone(muse):
    return lambda: {person.name: person for person in muse.people.list()}
