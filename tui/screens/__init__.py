"""The screens that cover the dashboard. None is imported before it is opened."""
