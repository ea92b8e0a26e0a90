"""The maneuvers other than attacks."""
