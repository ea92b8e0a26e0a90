"""The ways of getting from hex to hex: walking, swimming, jumping and climbing."""
