"""`python -m tests.soak [crashes] [limits] [sync] [--kills N]`. It needs Linux, and root for the full disk."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tests.conftest import NOW, ZONE

from .crashes import run_crashes
from .limits import try_limits
from .sync import run_sync

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", default=["crashes", "limits", "sync"])
parser.add_argument("--kills", type=int, default=1000)
options = parser.parse_args()

with tempfile.TemporaryDirectory(prefix="muse-soak-") as folder:
    for name in [name for name in os.environ if name.startswith("MUSE_")]:
        del os.environ[name]
    os.environ |= {"MUSE_NOW": NOW, "TZ": ZONE, "HOME": folder}
    faults = run_crashes(Path(folder), options.kills) if "crashes" in options.parts else []
    faults += try_limits(Path(folder)) if "limits" in options.parts else []
    faults += run_sync(Path(folder), options.kills * 3 // 10) if "sync" in options.parts else []

print(*faults[:30], f"{len(faults)} faults", sep="\n")
sys.exit(bool(faults))
