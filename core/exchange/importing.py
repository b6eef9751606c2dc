"""An import from start to finish: recognise, read, then write as one change that one undo takes back."""

import codecs
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from .. import limits
from ..errors import MuseError
from ..services import Services
from ..text.strings import one_line
from ..text.wording import format_count
from .dates import ORDERS
from .detect import FormatDetector
from .format import Format, ImportBatch, ImportJob, ImportOptions, ImportResult, load_formats
from .source import ImportSource, path_to_text

Progress = Callable[[int, int], None]
"""Called with the amount done and the total."""

_READ_PERCENT = 85
"""The progress of an import once its files are read."""


def import_all(
    muse: Services,
    inputs: Sequence[Path | ImportSource],
    options: ImportOptions | None = None,
    progress: Progress | None = None,
    batch: ImportBatch | None = None,
) -> list[ImportResult]:
    """Import files, folders, zips or pasted text, with one result for each. If any is refused, none comes in.

    Raises `QuestionError` where a chat does not say who the user is, or a file its order of day and month.
    """
    options = _validate_options(options or ImportOptions())
    detector, batch = FormatDetector(load_formats(), options), batch or ImportBatch()
    results = [ImportResult("", path_to_text(given.name or str(given)), dry_run=options.dry_run) for given in inputs]
    jobs: list[tuple[Format, ImportJob, ImportResult]] = []
    for given, result in zip(inputs, results, strict=True):
        parts = detector.detect(given, result)
        result.format = ", ".join(dict.fromkeys(found.name for _, found in parts))
        for source, found in parts:
            own = result if len(parts) == 1 else ImportResult(found.name, source.name)
            jobs.append((found, ImportJob(source, muse, options, own, batch), result))
    jobs.sort(key=lambda job: job[0].is_chat)
    if progress:
        _track_progress([job.source for _, job, _ in jobs], progress)
    steps = [_prepare_job(found, job) for found, job, _ in jobs]

    store = muse.store
    subject = one_line(results[0].source, 80) if len(results) == 1 else format_count(len(results), "file")
    context = store.rehearsal() if options.dry_run else store.bodies.prewrite(batch.bodies)
    with context, store.change("import", subject, backup=True):
        for step in steps:
            step()
        for step in batch.final_steps.values():
            step()
    for _, job, result in jobs:
        if job.result is not result:
            _merge_result(result, job.result)
    for step in () if options.dry_run else batch.after_commit:
        step()
    if progress:
        progress(100, 100)
    return results


def is_chat(text: str) -> bool:
    """Whether pasted text is a chat that an import would read."""
    source = ImportSource.of_text(text[:20_000])
    return "\n" in text.strip() and any(
        each.is_chat and each.recognise and each.recognise(source) for each in load_formats()
    )


def _prepare_job(found: Format, job: ImportJob) -> Callable[[], None]:
    assert found.prepare, "the detector offers only formats that can be read"
    return found.prepare(job)


def _validate_options(options: ImportOptions) -> ImportOptions:
    if options.encoding:
        try:
            b"a".decode(options.encoding, "replace")
            codecs.getincrementaldecoder(options.encoding)
        except (LookupError, ValueError):
            raise MuseError(f"“{options.encoding[:40]}” is not an encoding. Use one like gb18030 or big5.") from None
    if options.year is not None and not re.fullmatch("2[01][0-9][0-9]", options.year):
        raise MuseError(f"“{options.year[:40]}” is not a year of a chat. Give all four digits, like --year 2025.")
    return replace(
        options,
        me=tuple(limits.check_title(name, "name after --me") for name in options.me),
        with_=options.with_ and limits.check_title(options.with_, "name after --with"),
        date_order=options.date_order and limits.check_choice(options.date_order, "date order", ORDERS),
    )


def _track_progress(sources: Sequence[ImportSource], progress: Progress) -> None:
    total, read, done = sum(source.size for source in sources) or 1, [0] * len(sources), 0

    def report(index: int, position: int) -> None:
        nonlocal done
        if position > read[index]:
            done, read[index] = done + position - read[index], position
            progress(min(done, total) * _READ_PERCENT // total, 100)

    for index, source in enumerate(sources):
        source.on_read = partial(report, index)


def _merge_result(whole: ImportResult, part: ImportResult) -> None:
    for kind, count in part.added.items():
        whole.add(kind, count)
    for kind, count in part.updated.items():
        whole.update(kind, count)
    for skipped in part.skipped:
        whole.skip(skipped.where if skipped.where == part.source else f"{part.source}, {skipped.where}", skipped.why)
    whole.remarks += [f"{part.source}: {remark}" for remark in part.remarks]
