"""How often plain words move, tick or drop the plan that was meant, and how often the wrong one with no doubt.

    python -m benchmarks.changes [FOLDER...] [--errors]

Each `NAME.json` in a folder holds one person's open plans and sentences; docs/accuracy.md gives the form.
The rules were written with `data/changes` in view. Tuning on `data/changes-held-out`, the default, would spoil it.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from muse.core import Companion
from muse.core.capture.offer import Offer
from muse.core.capture.offers import offer_lines
from muse.core.clock import Clock, rewind_clock
from muse.core.commands import run_line
from muse.core.text.han import has_han

SILENT = 0.02
ACTIONS = {"Move": "move", "Done": "done", "Drop": "drop", "Skip": "drop"}
COLUMNS = {"right": "right", "sure": "right, no doubt", "listed": "in the list"}


def add_plan(muse: Companion, plan: dict[str, str]) -> str:
    """Keep a plan with its words whole, and return its id."""
    if plan["kind"] == "reminder":
        due = datetime.fromisoformat(plan["due"]).replace(tzinfo=muse.clock.zone)
        return muse.reminders.add(plan["text"], due=due, every=plan.get("every")).id
    deadline = date.fromisoformat(plan["deadline"]) if plan.get("deadline") else None
    return (muse.goals if plan["kind"] == "goal" else muse.todos).add(plan["text"], deadline=deadline).id


def read_offers(path: Path) -> Iterator[tuple[dict[str, Any], list[Offer]]]:
    """Each sentence, with its plan's id and text, and its offers. A change that cannot be carried out raises."""
    person = json.loads(path.read_text("utf-8"))
    clock = Clock(datetime.fromisoformat(person["now"]), ZoneInfo(person["zone"]))
    with tempfile.TemporaryDirectory() as home:
        muse = Companion.open(home, clock=clock)
        run_line(muse, f"/muse config muse.country {person['country']}")
        for name in person["people"]:
            muse.people.add(name)
        with rewind_clock(clock.utc() - timedelta(1)):  # so that "it" does not name the last of them
            plans = [{"id": add_plan(muse, plan), "title": plan["text"]} for plan in person["plans"]]
        for row in person["sentences"]:
            offers = offer_lines(muse, row["text"])[0]
            if offers[0].kind == "change" and offers[0].label != "Undo":
                with muse.store.rehearsal():
                    run_line(muse, offers[0].line)
            yield row | ({} if row["plan"] is None else plans[row["plan"]]), offers


def is_right(row: dict[str, Any], offer: Offer) -> bool:
    """Whether it does the labelled thing to the labelled plan. A move is compared as far as both give a time."""
    if offer.kind != "change" or ACTIONS.get(offer.label) != row["action"]:
        return False
    words = offer.line.split()
    return words[2] == row["id"] and (
        row["action"] != "move" or words[3].startswith(row["to"]) or row["to"].startswith(words[3])
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "folders", nargs="*", type=Path, default=[Path(__file__).with_name("data") / "changes-held-out"]
    )
    parser.add_argument("--errors", action="store_true", help="print each sentence that is wrong or missed")
    options = parser.parse_args()
    counts = defaultdict(Counter)
    for path in sorted(path for folder in options.folders for path in folder.glob("*.json")):
        for row, offers in read_offers(path):
            first, is_real = offers[0], row["action"] != "none"
            right, listed = is_right(row, first), any(is_right(row, offer) for offer in offers)
            wrong = first.kind == "change" and not right
            silent = wrong and not first.doubt
            for key in ("Chinese" if has_han(row["text"]) else "English", "all"):
                counts[key].update(all=1, real=is_real, right=right, sure=right and not first.doubt, listed=listed)
                counts[key].update(silent=silent, asked=wrong and not silent)
            if options.errors and (wrong or (is_real and not right)):
                verdict = "SILENT" if silent else "asked" if wrong else "listed" if listed else "missed"
                label = " ".join(filter(None, (row["action"], row.get("title"), row.get("to"))))
                print(f"{verdict:7}{row['text']} | {label}\n{'':9}{first.preview}  {first.doubt or ''}")
    for key, count in sorted(counts.items()):
        shares = (
            f"{title} {count[name]:3} {count[name] / (count['real'] or 1):5.1%}" for name, title in COLUMNS.items()
        )
        print(f"{key:8}{count['real']:4} changes  ", *shares, sep="   ")
        wrongs = {"wrong change, no doubt": count["silent"], "wrong change, in doubt": count["asked"]}
        shares = (f"{title} {number:3} {number / count['all']:5.1%}" for title, number in wrongs.items())
        print(f"{'':8}{count['all']:4} sentences", *shares, sep="   ")
    return int(counts["all"]["silent"] / counts["all"]["all"] > SILENT)


if __name__ == "__main__":
    sys.exit(main())
