"""Importing text without a file."""

from muse.core.exchange.importing import import_all
from muse.core.exchange.source import Source


def import_text(muse, text, options=None):
    return import_all(muse, [Source.of_text(text)], options)[0]
