"""Working out which maneuvers, paths and reaches are possible."""
