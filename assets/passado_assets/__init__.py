"""Passado's data files and art."""
