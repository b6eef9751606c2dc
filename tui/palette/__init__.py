"""The palette: one line that runs any command."""
