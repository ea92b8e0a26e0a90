"""The hex map."""
