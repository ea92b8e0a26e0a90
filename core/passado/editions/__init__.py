"""Each edition's tables and hooks."""
