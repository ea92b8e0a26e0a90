"""The main window, and starting it."""
