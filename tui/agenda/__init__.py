"""The screens about time: the agenda, the catch-up and the weekly review."""
