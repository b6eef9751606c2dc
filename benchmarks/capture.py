"""How often the first offer for plain words is right in kind and time, wrong in silence, or in doubt, by language.

    python -m benchmarks.capture [FOLDER...] [--errors] [--model]

Each `NAME.tsv` in a folder holds one person's sentences; docs/accuracy.md gives the form.
The rules were written with `data/capture` in view. Tuning on `data/capture-held-out`, the default, would spoil it.
With --model, the first offer is that of `capture --model` with the model in your own settings.
"""

import argparse
import csv
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from muse.core import Companion
from muse.core.assistant.capture import split_records
from muse.core.assistant.client import ModelClient, ModelError
from muse.core.capture.offer import Offer
from muse.core.capture.offers import offer_lines
from muse.core.clock import Clock
from muse.core.commands import run_line
from muse.core.text.han import has_han
from muse.core.when import parse_stored_repeat

from .own_model import copy_model_settings

RIGHT, SILENT, DOUBT = 0.88, 0.02, 0.15
COLUMNS = ("sentence", "kinds", "day", "time", "second", "people")
PLANS = {"reminder", "todo", "goal"}


def read_with_model(muse: Companion, sentence: str) -> Offer:
    """The model's first offer, or the rules' where it fails."""
    try:
        return split_records(muse, ModelClient(muse), sentence)[0][0][0]
    except ModelError as error:
        print(f"{sentence}: {error}", file=sys.stderr)
        return offer_lines(muse, sentence)[0][0]


def read_offers(path: Path, model: bool = False) -> Iterator[tuple[dict[str, str], Offer]]:
    """Each row with its first offer, in a home that knows the file's people. An offer that cannot be kept raises."""
    lines = path.read_text("utf-8").splitlines()
    header = dict(line[2:].split(": ", 1) for line in lines if line.startswith("# ") and ": " in line)
    clock = Clock(datetime.fromisoformat(header["now"]), ZoneInfo(header["zone"]))
    with tempfile.TemporaryDirectory() as home:
        muse = Companion.open(home, clock=clock)
        run_line(muse, f"/muse config muse.country {header['country']}")
        for name in header["people"].split(","):
            muse.people.add(name.strip())
        if model:
            copy_model_settings(muse)
        rows = (line for line in lines if not line.startswith(("# ", "sentence\t")))
        for row in csv.DictReader(rows, COLUMNS, delimiter="\t", quoting=csv.QUOTE_NONE):
            offer = read_with_model(muse, row["sentence"]) if model else offer_lines(muse, row["sentence"])[0][0]
            if offer.keeps and offer.kind != "link":
                with muse.store.rehearsal():
                    run_line(muse, offer.line)
            yield row, offer


def fits(value: str, label: str) -> bool:
    """Whether a day or a time is the label's, one of its `A/B`, or within its `A..B`."""
    return any(each.split("..")[0] <= value <= each.split("..")[-1] for each in label.split("/"))


def is_kind_right(row: dict[str, str], offer: Offer) -> bool:
    """A note that counts as contact is right for a touch: it does the same, and keeps the words."""
    kinds = row["kinds"].split("/")
    is_contact = "touch" in kinds and offer.kind == "note" and "--kind said" in offer.line
    people = [] if offer.kind in PLANS or row["people"] == "-" else row["people"].split(",")
    return (offer.kind in kinds or is_contact) and all(name.strip() in offer.preview for name in people)


def is_time_right(row: dict[str, str], offer: Offer) -> bool:
    day = offer.deadline or (offer.due and offer.due.date())
    if offer.kind not in PLANS or not PLANS & set(row["kinds"].split("/")):
        return not day
    if row["day"] == "-":
        return not day or (row["second"] == "*" and bool(offer.every)) or "no time found" in offer.detail
    if not (day and fits(str(day), row["day"])):
        return False
    if row["time"] != "-" and offer.kind != "goal" and not (offer.due and fits(f"{offer.due:%H:%M}", row["time"])):
        return False
    if row["second"] in ("-", "*") or not (offer.every and offer.due):
        return row["second"] == "*" or (row["second"] == "-") != bool(offer.every)
    second = parse_stored_repeat(offer.every).after(offer.due, offer.due)
    return bool(second and fits(str(second.date()), row["second"]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "folders", nargs="*", type=Path, default=[Path(__file__).with_name("data") / "capture-held-out"]
    )
    parser.add_argument("--errors", action="store_true", help="print each sentence that is wrong or in doubt")
    parser.add_argument("--model", action="store_true", help="measure your own model instead of the rules")
    options = parser.parse_args()
    counts = defaultdict(Counter)
    for path in sorted(path for folder in options.folders for path in folder.glob("*.tsv")):
        for row, offer in read_offers(path, options.model):
            kind, time = is_kind_right(row, offer), is_time_right(row, offer)
            # A time that was meant and dropped is as wrong as one that was misread.
            silent = not time and not offer.doubt
            for key in ("Chinese" if has_han(row["sentence"]) else "English", "all"):
                counts[key].update(all=1, right=kind and time, kind=kind, silent=silent, doubt=bool(offer.doubt))
                counts[key].update(model=bool(offer.model))
            if options.errors and (offer.doubt or not (kind and time)):
                verdict = "SILENT" if silent else "time" if not time else "kind" if not kind else "doubt"
                print(f"{verdict:7}{' | '.join(row.values())}\n{'':9}{offer.preview}  {offer.doubt or ''}")
    columns = {"right": "right", "kind": "right kind", "silent": "wrong time, no doubt", "doubt": "in doubt"}
    columns |= {"model": "read by the model"} if options.model else {}
    for key, count in sorted(counts.items()):
        shares = (f"{title} {count[name]:3} {count[name] / count['all']:5.1%}" for name, title in columns.items())
        print(f"{key:8}{count['all']:4} sentences", *shares, sep="   ")
    right, silent, doubt = (counts["all"][name] / counts["all"]["all"] for name in ("right", "silent", "doubt"))
    return int(right < RIGHT or silent > SILENT or doubt >= DOUBT)


if __name__ == "__main__":
    sys.exit(main())
