"""Runs rules as generators that ask questions, and records what comes of them."""
