"""Exact odds, found by walking the real rules."""
