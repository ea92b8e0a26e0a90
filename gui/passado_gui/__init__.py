"""Passado's window and command line. Internal: scripts use the `passado` package."""
