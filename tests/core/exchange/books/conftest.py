"""Importing text as a file, and looking at who came in."""

import pytest

from muse.core.exchange.format import Options
from muse.core.exchange.importing import import_all
from muse.core.exchange.source import Source


@pytest.fixture
def load(muse):
    def load(text, encoding="utf-8", **options):
        return import_all(muse, [Source.of_bytes(text.encode(encoding), "book")], Options(**options))[0]

    return load


@pytest.fixture
def everyone(muse):
    return lambda: {person.name: person for person in muse.people.list()}
