"""`--tools brain`: the tools of a mind in the dialect of MUSE Brain 1.7."""
