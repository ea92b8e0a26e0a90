"""Crippling, fainting, fatigue and contests: what every edition does alike to a figure."""
