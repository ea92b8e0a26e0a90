"""The procedures that every edition shares."""
