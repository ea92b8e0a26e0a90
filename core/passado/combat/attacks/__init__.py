"""The modifiers and the resolution of attacks, defenses and damage."""
