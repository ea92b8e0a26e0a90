"""What happens between fights: rest, first aid, regrouping, and the next fight."""
