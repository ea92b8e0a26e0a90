"""The cinematic duel: minutes of swordplay in a few rolls, on the same map and clock."""
