"""Suggested turns. Nothing in the core but rehearsal depends on them."""

from passado.tactics.answers import answer
from passado.tactics.turn import Suggestion, Tactician, same_turn, suggest

__all__ = ["Suggestion", "Tactician", "answer", "same_turn", "suggest"]
