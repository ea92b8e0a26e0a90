"""The cards and forms that open in the side dock."""
