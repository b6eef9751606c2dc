"""The servers through which other programs reach Muse."""
