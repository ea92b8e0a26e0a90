"""Mounts: getting on and off, control, being thrown, and fighting from the saddle."""
