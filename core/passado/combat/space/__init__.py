"""Figures on the map: room, sight, cover and knockback."""
