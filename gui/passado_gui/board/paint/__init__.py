"""Drawing the ground and the figures."""
