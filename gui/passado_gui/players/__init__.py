"""The window for a second screen, and the GM's controls for it."""
