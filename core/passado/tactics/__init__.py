"""Suggested turns. Nothing in the core but rehearsal depends on them."""

from passado.tactics.answers import answer
from passado.tactics.turn import Suggestion, SuggestionCache, same_turn, suggest

__all__ = ["Suggestion", "SuggestionCache", "answer", "same_turn", "suggest"]
