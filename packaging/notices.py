"""Collects the licenses of everything that goes into a bundle."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

_LICENSE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice")
_QT = """\
Qt and Qt for Python (PySide6, Shiboken) are used under the GNU Lesser General Public License,
version 3, as is libvips with the libraries built into it, and GEOS (in shapely) under version 2.1.
They are separate, unmodified libraries in this application's folder, which you may replace with
other builds. libvips's source is at https://github.com/libvips/libvips. Qt's source is at
https://download.qt.io/official_releases/ and the licenses of the code inside it, ICU among them, at
https://doc.qt.io/qt-6/licenses-used-in-qt.html. The LGPL and the GPL that it refers to are at
https://www.gnu.org/licenses/.
"""


def dependencies(name: str, seen: dict[str, Distribution]) -> dict[str, Distribution]:
    """Adds a package's installed dependencies to `seen`, recursively, and returns it."""
    for requirement in distribution(name).requires or ():
        key = re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")
        if "extra ==" not in requirement and key not in seen:
            try:
                seen[key] = distribution(key)
            except PackageNotFoundError:
                continue
            dependencies(key, seen)
    return seen


def _packages() -> Iterator[tuple[str, str]]:
    for _, package in sorted(dependencies("passado", {}).items()):
        about = package.metadata
        named = (about.get_all("License-Expression") or about.get_all("License") or [""])[0]
        files = (file for file in package.files or () if ".dist-info" in file.parts[0])
        texts = [file.read_text("utf-8") for file in files if _LICENSE_FILE.search(str(file))]
        yield (
            f"{package.name} {package.version}",
            "\n\n".join((*(texts or [named]), *_compiled_in(package))),
        )


def _compiled_in(package: Distribution) -> Iterator[str]:
    """Lists the libraries inside a compiled package, where its wheel lists them."""
    for file in package.files or ():
        if file.name.endswith(".cyclonedx.json"):
            lines = ["It includes:"]
            for part in json.loads(file.read_text("utf-8")).get("components", ()):
                licenses = (each.get("expression", "") for each in part.get("licenses", ()))
                lines.append(f"  {part['name']} {part.get('version', '')}  {' '.join(licenses)}")
            yield "\n".join(lines)


def _python() -> Iterator[tuple[str, str]]:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = (path.read_text("utf-8") for place in places for path in place.glob("LICENSE.txt"))
    yield f"Python {sys.version.split()[0]}", next(texts, "https://docs.python.org/3/license.html")


def _system(bundle: Path) -> Iterator[tuple[str, str]]:
    """Yields the licenses of the bundled system libraries, and the LGPL, on Debian-like systems."""
    if not shutil.which("dpkg"):
        return
    names = [f"*/{library.name}" for library in (bundle / "_internal").glob("lib*.so*")]
    found = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True).stdout
    for package in sorted({line.partition(":")[0] for line in found.splitlines()}):
        for path in Path("/usr/share/doc", package).glob("copyright"):
            yield package, path.read_text("utf-8", "replace")
    for name in ("LGPL-3", "GPL-3"):
        for path in Path("/usr/share/common-licenses").glob(name):
            yield name, path.read_text("utf-8")


def write_notices(folder: Path, bundle: Path | None = None) -> None:
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    parts = (("Qt, libvips and GEOS", _QT), *_python(), *_packages(), *_system(bundle or folder))
    sections = (f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in parts)
    (folder / "THIRD-PARTY-NOTICES.txt").write_text("\n\n".join(sections), "utf-8")
