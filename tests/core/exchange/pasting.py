"""Importing text without a file."""

from muse.core.exchange.importing import import_all
from muse.core.exchange.source import ImportSource


def import_text(muse, text, options=None):
    return import_all(muse, [ImportSource.of_text(text)], options)[0]
