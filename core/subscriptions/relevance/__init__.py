"""Whether a piece bears on what the user cares about, in English and Chinese."""
