"""Importing a file or a pasted chat that came from afar."""

from collections.abc import Callable
from pathlib import PurePosixPath

from ..commands import Answer, parse_line
from ..commands.import_arguments import build_options
from ..commands.runner import get_command
from ..companion import Companion
from ..errors import UsageError
from ..exchange.importing import import_all
from ..exchange.source import ImportSource
from ..views.imports import format_import_summary, import_page
from .commands import restore_flags
from .prompts import Upload


def import_upload(muse: Companion, upload: Upload, download: Callable[[str], bytes]) -> Answer:
    """Import it from memory. A caption that is not flags of `import` is passed over."""
    flags = restore_flags(upload.flags.strip(), get_command("muse import"))
    arguments = parse_line(f"import - {flags if flags.startswith('--') else ''}").arguments
    if arguments.pop("paths") != ["-"]:
        raise UsageError("The caption can hold only flags, like --me Mei --with Lin. Send the file again.")
    name = PurePosixPath(upload.name).name or "the file"
    source = (
        ImportSource.of_bytes(download(upload.file_id), name) if upload.file_id else ImportSource.of_text(upload.text)
    )
    results = import_all(muse, [source], build_options(**arguments))
    detailed = results[0].skipped or results[0].remarks
    return Answer(results, format_import_summary(results), (lambda: import_page(results)) if detailed else None)
