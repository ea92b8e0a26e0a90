"""The roster beside the map, and the sheet editor."""
