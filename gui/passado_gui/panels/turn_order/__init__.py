"""The turn strip and the duel's timeline."""
