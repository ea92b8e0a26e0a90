"""The start screen and the fight screen."""
