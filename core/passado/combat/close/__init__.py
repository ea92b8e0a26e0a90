"""Close combat: slams, shoves, holds, and attacks on weapons."""
