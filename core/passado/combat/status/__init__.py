"""What lasts on a figure, and the rolls that it makes against its own scores."""
