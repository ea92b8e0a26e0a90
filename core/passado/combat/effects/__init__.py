"""What an attack does beside its own damage. It needs no `Strike`, so a spell can use it."""
