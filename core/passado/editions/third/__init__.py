"""Third edition."""
