"""Dialogs, none of which opens during play."""
