"""Time arguments, and when they load the phrase parser."""

import subprocess
import sys

from muse.core import when


def test_listing_quiet_people_does_not_load_the_phrase_parser(tmp_path):
    program = (
        "import sys; from muse.core import Companion; Companion.open(sys.argv[1]).people.quiet();"
        "print(*sorted(name for name in sys.modules if name.startswith('muse.core.when.')))"
    )
    done = subprocess.run([sys.executable, "-c", program, tmp_path], capture_output=True, text=True, check=True)
    assert done.stdout.split() == [f"muse.core.when.{name}" for name in ("countries", "hours", "instants")]


def test_every_exported_name_resolves():
    assert [getattr(when, name).__name__ for name in when.__all__] == when.__all__
