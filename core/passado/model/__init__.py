"""Frozen data: what a fight is, with no rules."""
