"""Grenades, sights and suppression fire."""
