"""Builds Passado as an application for this system, in `dist/`.

pip install ".[bundle]" && python packaging/bundle.py
"""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from notices import write_notices
from PIL import Image

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST, ICONS = ROOT / "dist", ROOT / "build" / "icons"
ICON = ROOT / "assets" / "passado_assets" / "art" / "icon.svg"


def make_icons() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtGui import QGuiApplication, QIcon

    _application = QGuiApplication([])
    ICONS.mkdir(parents=True, exist_ok=True)
    QIcon(str(ICON)).pixmap(1024, 1024).save(str(ICONS / "passado.png"))
    with Image.open(ICONS / "passado.png") as picture:
        for suffix in ("ico", "icns"):
            picture.save(ICONS / f"passado.{suffix}")


def finish_for_linux(name: str) -> Path:
    folder = DIST / "passado"
    if shutil.which("strip"):
        # Python's own libraries only: stripping can break those that a wheel has patched.
        inside = folder / "_internal"
        own = [*inside.glob("libpython*.so*"), *inside.glob("python3*/lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-unneeded", *own], check=True)
    write_notices(folder)
    shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
    shutil.copy(ICON, folder / "passado.svg")
    return Path(shutil.make_archive(str(DIST / name), "gztar", DIST, "passado"))


def finish_for_windows(name: str) -> Path:
    write_notices(DIST / "passado")
    if not (compiler := shutil.which("iscc")):
        print("Inno Setup (iscc) is not on the PATH, so there is a zip and no installer.")
        return Path(shutil.make_archive(str(DIST / name), "zip", DIST, "passado"))
    defines = f"/DVersion={version('passado')}", f"/O{DIST}", f"/F{name}"
    subprocess.run([compiler, *defines, HERE / "windows" / "passado.iss"], check=True)
    return DIST / f"{name}.exe"


def finish_for_macos(name: str) -> Path:
    # The notices go beside the application, since adding to it would break its signature.
    volume, image = ROOT / "build" / "volume", DIST / f"{name}.dmg"
    shutil.rmtree(volume, ignore_errors=True)
    shutil.copytree(DIST / "Passado.app", volume / "Passado.app", symlinks=True)
    (volume / "Applications").symlink_to("/Applications")
    write_notices(volume, DIST / "passado")
    create = ["hdiutil", "create", "-ov", "-volname", "Passado", "-srcfolder", str(volume)]
    subprocess.run([*create, image], check=True)
    return image


def main() -> None:
    finish = {"linux": finish_for_linux, "win32": finish_for_windows, "darwin": finish_for_macos}
    if sys.platform not in finish:
        sys.exit(f"There is no bundle for {sys.platform}.")
    make_icons()
    build = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    subprocess.run([*build, HERE / "passado.spec"], cwd=ROOT, check=True)
    name = f"passado-{version('passado')}-{platform.system()}-{platform.machine()}".lower()
    made = finish[sys.platform](name)
    print(f"{made} ({made.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
