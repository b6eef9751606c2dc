"""Monica's JSON export: contacts with their notes, calls, gifts, debts and reminders; relationships and activities."""

from collections.abc import Callable
from functools import partial

from ..format import Confidence, Format, ImportJob
from ..json_values import has_keys
from ..source import ImportSource


def _recognise(source: ImportSource) -> Confidence:
    is_monica = has_keys(source, "account", "uuid") and (
        has_keys(source, "app_version") or has_keys(source, "values", "first_name")
    )
    return Confidence.SURE if is_monica else Confidence.NO


def _prepare(job: ImportJob) -> Callable[[], None]:
    from .importer import import_address_book
    from .monica_reader import read_monica

    return partial(import_address_book, job, read_monica(job))


FORMAT = Format("monica", "Monica's JSON export", _recognise, _prepare)
