"""What only the shell runs. Each module has `run(muse, request)` and is named after its command."""
