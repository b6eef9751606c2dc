"""The wheel holds the whole tree, and runs outside the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
FOLDERS = ("cli", "core", "server", "styles", "tui")


def test_the_wheel_holds_every_file_and_runs_by_itself(tmp_path):
    source = tmp_path / "source"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run([sys.executable, "-m", "build", "-wnx", "-o", tmp_path, source], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
        wheel.extractall(tmp_path / "site")
    files = (path for folder in FOLDERS for path in (source / folder).rglob("*") if path.is_file())
    assert packed == {f"muse/{path.relative_to(source).as_posix()}" for path in files}

    # -S leaves out the hook that points `muse` at the checkout.
    script = (
        f"import sys; sys.path += [{str(tmp_path / 'site')!r}, {sysconfig.get_path('purelib')!r}]\n"
        "import muse.tui.run, muse.cli.main as cli; print(cli.__file__); sys.exit(cli.run(['demo']))"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", script], cwd=tmp_path, check=True, capture_output=True, text=True
    )
    assert done.stdout.startswith(str(tmp_path / "site"))
    assert "quiet" in done.stdout
