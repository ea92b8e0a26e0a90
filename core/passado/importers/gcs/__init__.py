"""GURPS Character Sheet files, data versions 2 to 5."""

from passado.importers.gcs.character import read_gcs
from passado.importers.gcs.document import SAVE_AGAIN

__all__ = ["SAVE_AGAIN", "read_gcs"]
