"""The GM's commands for setting up a fight and overriding its rules."""
