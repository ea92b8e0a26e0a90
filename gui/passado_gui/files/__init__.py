"""Opening, saving and exporting fights."""
