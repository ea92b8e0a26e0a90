"""The first screen and the fight screen."""
