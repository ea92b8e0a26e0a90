"""Reading the small JSON files of the data folder."""

from typing import TypeVar

from pydantic import ValidationError

from passado.files import bad_file
from passado.model.base import Frozen
from passado.storage.folder import data_folder

D = TypeVar("D", bound=Frozen)


def read_document(name: str, model: type[D]) -> D:
    """Returns a file's contents, or the model's defaults if there is no file. Raises `BadFile`."""
    path = data_folder() / name
    try:
        return model.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return model()
    except OSError as error:
        raise bad_file(path, f"cannot be read: {(error.strerror or '').lower()}") from None
    except (UnicodeError, ValidationError):
        raise bad_file(
            path, "is damaged, or from a newer Passado; move it away to start anew"
        ) from None
