"""Character files from other tools, and typed stat blocks, read into sheets."""
