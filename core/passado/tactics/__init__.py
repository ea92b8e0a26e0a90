"""Suggested turns. Nothing in the core but rehearsal depends on them."""

from passado.tactics.answers import answer
from passado.tactics.turn import Suggestion, SuggestionCache, playable, same_turn, suggest

__all__ = ["Suggestion", "SuggestionCache", "answer", "playable", "same_turn", "suggest"]
