"""One file for each optional rule."""
