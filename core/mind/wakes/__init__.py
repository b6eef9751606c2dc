"""Waking a mind: the policy, runs, the agent's process, skills and triggers."""
