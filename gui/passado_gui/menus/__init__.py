"""The menu bar and the context menus."""
