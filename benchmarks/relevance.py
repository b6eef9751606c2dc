"""How many relevant items the Feed finds, and how many of its picks are right, on a folder of labelled readers.

    python benchmarks/relevance.py [FOLDER] [--embeddings] [--no-thesaurus] [--mistakes]

Each JSON file is one reader: `goals`, `interests`, and `items`, each with a `title`, a `summary` and `relevant_to`,
which is the goal or interest that the reader wants it for, or null. The items go through a real subscription on
loopback, with no daily limit.
"""

import argparse
import json
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from unittest.mock import patch

from muse.core import Companion

LEAST_FOUND = 0.6
LEAST_RIGHT = 0.8


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


def pick(reader: dict[str, Any], embeddings: bool) -> set[int]:
    """The places in `reader["items"]` of those that come into the Feed."""
    with tempfile.TemporaryDirectory() as folder:
        muse = Companion.open(Path(folder) / "home")
        muse.configure("feed_per_day", "100")
        muse.configure("mind.embeddings", str(embeddings).lower())
        for goal in reader["goals"]:
            muse.goals.add(goal)
        for interest in reader["interests"]:
            muse.interests.add(interest)
        now = muse.clock.utc().isoformat()
        items = [
            {"url": f"/{at}", "title": item["title"], "summary": item["summary"], "date_published": now}
            for at, item in enumerate(reader["items"])
        ]
        (Path(folder) / "feed.json").write_text(json.dumps({"items": items}))
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            first = muse.subscriptions.add(f"http://127.0.0.1:{server.server_port}/feed.json").first
            server.shutdown()
        if first.notice:
            raise SystemExit(first.notice)
        return {int(article.sources[0].rpartition("/")[2]) for article in first.added}


def main() -> int:
    parser = argparse.ArgumentParser(description="Score the Feed's picks on labelled items.")
    parser.add_argument("folder", type=Path, nargs="?", default=Path(__file__).parent / "data" / "feed" / "held-out")
    parser.add_argument("--embeddings", action="store_true", help="match by meaning too")
    parser.add_argument("--no-thesaurus", action="store_true", help="as if the thesaurus had none of the subjects")
    parser.add_argument("--mistakes", action="store_true", help="list each item that was missed or wrongly picked")
    options = parser.parse_args()
    if options.no_thesaurus:
        patch("muse.core.subscriptions.relevance.cues.find_topics", return_value={}).start()
    items = relevant = picks = right = 0
    for path in sorted(options.folder.glob("*.json")):
        reader = json.loads(path.read_bytes())
        wanted = {at for at, item in enumerate(reader["items"]) if item["relevant_to"]}
        picked = pick(reader, options.embeddings)
        items, relevant = items + len(reader["items"]), relevant + len(wanted)
        picks, right = picks + len(picked), right + len(picked & wanted)
        for at in sorted(picked ^ wanted) if options.mistakes else ():
            print("missed" if at in wanted else "wrong ", reader["items"][at]["title"])
    if not relevant:
        raise SystemExit(f"{options.folder} holds no relevant items.")
    found, precision = right / relevant, right / max(1, picks)
    print(f"{items} items: found {right} of {relevant} ({found:.0%}); {right} of {picks} picks right ({precision:.0%})")
    return int(not options.no_thesaurus and (found < LEAST_FOUND or precision < LEAST_RIGHT))


if __name__ == "__main__":
    raise SystemExit(main())
