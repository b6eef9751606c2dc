"""Builds a chat `Format` from a function that recognises its files and one that reads them."""

from collections.abc import Callable
from dataclasses import dataclass

from ..format import Confidence, Format, ImportJob
from ..source import ImportSource
from .chat import ChatFile


@dataclass(frozen=True)
class ChatLoader:
    """The `prepare` of a chat format: `read` fills a `ChatFile`, whose chats are then written to the store."""

    read: Callable[[ChatFile], None]

    def __call__(self, job: ImportJob) -> Callable[[], None]:
        from .importer import import_chats

        file = ChatFile(job.source, job.muse.clock.now(), job.options, job.result)
        self.read(file)
        return lambda: import_chats(file, job)


def chat_format(
    name: str,
    title: str,
    recognise: Callable[[ImportSource], Confidence],
    read: Callable[[ChatFile], None],
    *marker_files: str,
) -> Format:
    """The format whose files `read` turns into chats."""
    return Format(name, title, recognise, prepare=ChatLoader(read), marker_files=marker_files, is_chat=True)
