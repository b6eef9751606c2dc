"""Upkeep: small passes that maintain each mind in the background. A new pass is one function in any module here."""

from .runner import EVERY, PassResult, UpkeepRound, last_round, run_upkeep, upkeep_pass

__all__ = ["EVERY", "PassResult", "UpkeepRound", "last_round", "run_upkeep", "upkeep_pass"]
