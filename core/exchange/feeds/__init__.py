"""Lists of subscriptions."""
