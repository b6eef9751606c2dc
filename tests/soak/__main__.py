"""`python -m tests.soak [storm] [limits] [--kills N]`. It needs Linux, and root for the full disk."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from tests.conftest import NOW, ZONE

from .limits import try_limits
from .storm import storm

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", default=["storm", "limits"])
parser.add_argument("--kills", type=int, default=1000)
options = parser.parse_args()

with tempfile.TemporaryDirectory(prefix="muse-soak-") as folder:
    for name in [name for name in os.environ if name.startswith("MUSE_")]:
        del os.environ[name]
    os.environ |= {"MUSE_NOW": NOW, "TZ": ZONE, "HOME": folder}
    faults = storm(Path(folder), options.kills) if "storm" in options.parts else []
    faults += try_limits(Path(folder)) if "limits" in options.parts else []

print(*faults[:30], f"{len(faults)} faults", sep="\n")
sys.exit(bool(faults))
