"""The fight log, written out."""
