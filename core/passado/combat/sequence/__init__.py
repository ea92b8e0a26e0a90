"""Turns, sides and surprise."""
