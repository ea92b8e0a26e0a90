"""Readers of character files."""
