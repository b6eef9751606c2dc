"""todo.txt: one task a line, with `due:`, `t:`, `rec:` and `pri:` as the common clients write them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date, datetime

from ...text.strings import fold_case, strip_controls
from ..format import Confidence, Format, ImportJob
from ..source import ImportSource
from .importer import prepare_tasks
from .task import ImportedTask, with_default_time

_DAY = r"\d{4}-\d\d-\d\d"
# A date followed by a time opens a line of a chat or a log.
_OPENING = rf"(?:(x) +(?:({_DAY}) +)?)?(?:\(([A-Z])\) +)?(?:({_DAY}) +)?"
_MARKS = rf"^(?:x {_DAY} |\([A-Z]\) )|(?:^|\s)(?:due|t):{_DAY}"
_HINTS = rf"^x |^{_DAY} (?!\d\d?:\d\d)|\s[+@][^\W\d]"


def _recognise(source: ImportSource) -> Confidence:
    lines = [line.strip() for line in source.head.splitlines() if line.strip()]
    if not lines or lines[0].startswith(("{", "[", "<", "BEGIN:")):
        return Confidence.NO
    if re.search(r"(?:^|[/._ -])(?:todo|done)[^/]*\.txt$", source.name.lower()):
        return Confidence.LIKELY
    marked = sum(bool(re.search(_MARKS, line)) for line in lines)
    if marked * 3 >= len(lines):
        return Confidence.LIKELY
    hinted = sum(bool(re.search(f"{_MARKS}|{_HINTS}", line)) for line in lines)
    return Confidence.LOOSE if hinted * 2 >= len(lines) else Confidence.NO


def _prepare(job: ImportJob) -> Callable[[], None]:
    return prepare_tasks(job, _read_tasks(job))


def _read_tasks(job: ImportJob) -> Iterator[ImportedTask]:
    now = job.muse.clock.now()
    lines = enumerate(job.source.lines(), 1)
    tasks = [
        _parse_task(f"line {number}", " ".join(strip_controls(line).split()), now)
        for number, line in lines
        if line.strip()
    ]
    seen = Counter[str]()
    # A client finishes a repeating task by closing its line and adding the next. Only open lines are imported.
    for task in tasks:
        if task.repeat and task.status == "done":
            job.result.skip(task.where, "it is a finished turn of a repeating task")
            continue
        seen[task.key] += 1
        task.key += f"#{seen[task.key]}"
        yield task


def _parse_task(where: str, line: str, now: datetime) -> ImportedTask:
    opening = re.match(_OPENING, line)
    assert opening
    done, closed, letter, created = opening.groups()
    task = ImportedTask("", where, "", "done" if done else "active")

    def read_day(what: str, written: str | None) -> date | datetime | None:
        try:
            moment = datetime.fromisoformat(written) if written else None
            if moment and not 1900 <= moment.year <= 2200:
                raise ValueError
        except ValueError:
            task.keep_in_notes(what, written, "is not a day written as YYYY-MM-DD")
            return None
        if moment and len(written or "") > 10:
            return moment.astimezone(now.tzinfo) if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)
        return moment and moment.date()

    def read_instant(what: str, written: str | None) -> datetime | None:
        found = read_day(what, written)
        return found and with_default_time(found, now)

    task.created, task.closed = read_instant("creation date", created), read_instant("completion date", closed)
    words: list[str] = []
    for word in line[opening.end() :].split():
        key, _, value = word.partition(":")
        if word[0] in "+@" and re.search(r"[^\W\d]", word):
            task.tags.append(word[1:])
        elif key == "due" and value:
            task.due = read_day("due date", value)
        elif key == "t" and value:
            task.alarms += filter(None, [read_instant("start date", value)])
        elif key == "rec" and value:
            task.set_repeat(value)
        elif key == "pri" and re.fullmatch("[A-Z]", value):
            letter = letter or value
        else:
            words.append(word)
    task.title = " ".join(words) or line[opening.end() :]
    task.priority = "normal" if letter in (None, "B") else "high" if letter == "A" else "low"
    task.key = f"todo.txt:{'' if task.repeat else created or ''}:{fold_case(task.title)}"
    return task


FORMAT = Format("todotxt", "todo.txt", recognise=_recognise, prepare=_prepare, aliases=("todo.txt", "todo"))
