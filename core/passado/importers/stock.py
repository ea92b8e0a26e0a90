"""The fighters that come with Passado."""

from functools import cache
from importlib.resources import files

from passado.importers.statblock import read_statblock
from passado.model.sheet import Sheet


@cache
def stock_fighters() -> dict[str, Sheet]:
    """Returns the stock sheets by id, in alphabetical order. Callers must not change the result."""
    folder = files("passado_assets") / "stock"
    names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".txt"))
    return {
        name.removesuffix(".txt"): read_statblock((folder / name).read_text("utf-8")).sheet
        for name in names
    }
