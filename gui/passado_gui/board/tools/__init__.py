"""What the pointer does on the map, a tool at a time."""
