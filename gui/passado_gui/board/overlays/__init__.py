"""What is drawn over the map to explain a move or an attack."""
