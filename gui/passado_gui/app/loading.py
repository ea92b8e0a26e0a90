"""Loads the rules and the fight screen's code, in steps short enough not to hold up input."""

import gc
import pkgutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from importlib import import_module

_IN_ORDER = (
    "typing_extensions",
    "pydantic_core",
    "annotated_types",
    "importlib.metadata",
    "pydantic.errors",
    "pydantic.types",
    "pydantic.fields",
    "pydantic.main",
    "passado.model",
    "passado.engine",
    "passado.combat.base",
    "passado.traits",
    "passado.conditions",
    *(
        f"passado.combat.{name}"
        for name in ("body", "space", "status", "movement", "planning", "maneuvers", "effects")
    ),
    "passado.combat",
    "passado.editions",
    "passado.magic",
    "passado.duel",
    "passado.options",
    "passado.catalog",
    "filelock",
    "passado.storage",
    "passado.fight",
    "passado.analysis",
    "passado.exporters",
    "passado.examples",
    "passado_gui.widgets",
    "passado_gui.state",
    "passado_gui.board",
    "passado.tactics",
    "passado_gui.panels",
    "passado_gui.screens",
    "passado_gui.files",
    "passado_gui.players",
    "passado_gui.menus",
)
"""Modules and packages, each after those that it needs, so that no one import takes long."""


def import_steps() -> Iterator[None]:
    """Imports one module at each step."""
    # numpy cannot be imported a piece at a time, so it comes first, on another thread.
    with ThreadPoolExecutor(1) as pool:
        loading = pool.submit(import_module, "numpy")
        while wait([loading], timeout=0.005).not_done:
            yield
    for name in _IN_ORDER:
        package = import_module(name)
        yield
        if name.startswith("passado") and hasattr(package, "__path__"):
            for module in pkgutil.walk_packages(package.__path__, f"{name}."):
                import_module(module.name)
                yield


@contextmanager
def no_garbage_collection() -> Iterator[None]:
    """Pauses the garbage collector, for work such as importing, which leaves it nothing."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
