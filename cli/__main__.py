"""The `muse` command as `python -m muse.cli`, which needs no `PATH`."""

from .main import main

if __name__ == "__main__":
    main()
