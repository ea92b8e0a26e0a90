"""The side dock and its fixed parts."""
