"""What happens when Passado itself goes wrong: the GM is told, and the details are kept."""

import sys
import traceback
from collections.abc import Callable
from datetime import datetime

from passado.storage import data_folder

_LARGEST_LOG = 1_000_000


def report(fault: BaseException) -> str:
    """Writes a fault down, and gives the words for the GM."""
    details = "".join(traceback.format_exception(fault))
    if sys.stderr:
        print(details, file=sys.stderr)
    words, path = f"Passado went wrong ({type(fault).__name__}).", data_folder() / "faults.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        full = path.exists() and path.stat().st_size > _LARGEST_LOG
        with path.open("w" if full else "a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
    except OSError:
        return words
    return f"{words} The details are in {path}."


def catch_faults(say: Callable[[str], None]) -> None:
    """For those outside a step, such as in drawing a card, which Qt would only print."""
    sys.excepthook = lambda _, fault, __: say(f"{report(fault)} The fight is unharmed.")
