"""The menu bar and its keys."""
