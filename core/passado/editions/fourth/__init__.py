"""Fourth edition."""
