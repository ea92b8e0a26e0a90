"""Passado's rules core."""
