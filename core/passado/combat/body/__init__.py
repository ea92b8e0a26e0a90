"""A figure's body, skills and hands."""
