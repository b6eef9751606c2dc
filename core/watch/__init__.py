"""Reaching the user while the dashboard is closed: notifications, and the loop behind `muse watch`."""
