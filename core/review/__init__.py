"""The one queue for everything that Muse or an agent proposes."""
