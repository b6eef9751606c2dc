"""How many of the lines worth a note `wechat highlights` finds, and how many of its picks are right, by language.

    python -m benchmarks.chats [FOLDER] [--errors] [--model]

FOLDER holds chats as `NAME.txt`, and `worth-a-note.tsv` with the columns chat, me, speaker and line.
The ranking was written with `data/chats` in view. Tuning on `data/chats-held-out`, the default, would spoil it.
With --model, the model in your own settings picks the lines. It is sent these chats, and nothing of yours.
"""

import argparse
import csv
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from msgspec.structs import replace

from muse.core import Companion
from muse.core.commands import run
from muse.core.text.language import detect_language

from .own_model import copy_model_settings

FOUND, RIGHT = 0.7, 0.6


def read_labels(folder: Path) -> dict[str, list[dict[str, str]]]:
    rows = [row for row in (folder / "worth-a-note.tsv").read_text("utf-8").splitlines() if not row.startswith("#")]
    labels = defaultdict(list)
    for row in csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE):
        labels[row["chat"]].append(row)
    return labels


def list_lines(path: Path, me: str, model: bool = False) -> list:
    """The chat's highlights, in a home that knows all its speakers."""
    with tempfile.TemporaryDirectory() as home:
        muse = Companion.open(home)
        for speaker in {line.speaker for line in run(muse, "wechat highlights", paths=[str(path)], me=me).value} - {me}:
            muse.people.add(speaker)
        if model:
            copy_model_settings(muse)
        answer = run(muse, "wechat highlights", paths=[str(path)], me=me, model=model)
        if answer.warning:
            print(f"{path.name}: {answer.warning}", file=sys.stderr)
        # Where the model failed, the rules' picks must not count as its own.
        return (
            [replace(line, likely=line.likely and bool(line.model)) for line in answer.value] if model else answer.value
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).with_name("data") / "chats-held-out")
    parser.add_argument("--errors", action="store_true", help="print the missed lines and the wrong picks")
    parser.add_argument("--model", action="store_true", help="measure your own model instead of the rules")
    options = parser.parse_args()
    counts = defaultdict(Counter)
    for chat, labels in read_labels(options.folder).items():
        lines = list_lines(options.folder / f"{chat}.txt", labels[0]["me"], options.model)
        wanted = {(row["speaker"], row["line"].strip()) for row in labels}
        picked = {(line.speaker, line.text) for line in lines if line.likely}
        for key in (detect_language(line.text for line in lines) or "en", "all"):
            counts[key].update(chats=1, wanted=len(wanted), picked=len(picked), both=len(wanted & picked))
        for speaker, text in sorted(wanted ^ picked) if options.errors else ():
            print("missed" if (speaker, text) in wanted else "wrong ", chat, text)
    for key, count in sorted(counts.items(), key=lambda each: (each[0] == "all", each[0])):
        found, right = count["both"] / count["wanted"], count["both"] / max(1, count["picked"])
        print(
            f"{key:8}{count['chats']:3} chats   found {count['both']:3}/{count['wanted']:<3} {found:4.0%}"
            f"   right {count['both']:3}/{count['picked']:<3} {right:4.0%}"
        )
    return int(found < FOUND or right < RIGHT)


if __name__ == "__main__":
    sys.exit(main())
