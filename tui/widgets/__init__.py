"""Widgets that the dashboard and the other screens share."""
