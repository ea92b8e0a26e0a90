"""The controller, and what the GM has selected."""
