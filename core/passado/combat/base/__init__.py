"""The types and hooks that the rest of combat is written in."""
