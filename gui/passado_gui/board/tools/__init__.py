"""The tools that handle the pointer on the map."""
