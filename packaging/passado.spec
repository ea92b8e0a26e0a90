# PyInstaller's recipe. Run it through bundle.py, which first makes the icons.
import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
ICON = {"win32": "passado.ico", "darwin": "passado.icns"}.get(sys.platform)
icon = ICON and str(ROOT / "build" / "icons" / ICON)

# What Qt's hooks bring along that Passado never loads.
UNUSED = re.compile(
    r"Qt6?(Network|OpenGL|Pdf|Qml|Quick|VirtualKeyboard|EglFS|EglFs|WlShell)|opengl32sw"
    r"|/translations/|/plugins/(tls|networkinformation|generic|egldeviceintegrations)/"
    r"|/plugins/(xcbglintegrations|wayland-graphics-integration-client)/"
    r"|/platforms/libq(eglfs|linuxfb|minimal|vkkhrdisplay|vnc)|qtvirtualkeyboard|libqgtk3"
    r"|/imageformats/(lib)?q(icns|pdf|tga|tiff|wbmp)|_avif|libavif|direct_url\.json"
)
# On Linux these belong to the desktop: a copy from another system would break its fonts or drivers.
SYSTEM = re.compile(
    r"^lib(stdc\+\+|gcc_s|fontconfig|freetype|glib|gobject|gio|gmodule|gthread|dbus|systemd|X11|Xau"
    r"|Xdmcp|Xext|xkbcommon|wayland|mount|blkid|selinux|pcre|gcrypt|gpg|cap|lz4|bsd|md|png16|brotli"
    r"|gtk|gdk|atk|atspi|cairo|pango|harfbuzz|pixman|epoxy|fribidi|thai|datrie|graphite|jpeg|krb5"
    r"|k5crypto|gssapi|com_err|keyutils|readline|tinfo|gbm|xcb-glx|X[a-z]+)[-.\w+]*\.so"
)

found = Analysis(
    [str(ROOT / "packaging" / "launch.py")],
    pathex=[str(ROOT / folder) for folder in ("core", "gui", "assets")],
    datas=[
        *(item for name in ("passado", "passado_assets") for item in collect_data_files(name)),
        *copy_metadata("passado"),
    ],
    # pyvips's extension module imports cffi's from C, which PyInstaller cannot detect.
    hiddenimports=[
        *collect_submodules("passado"),
        *collect_submodules("passado_gui"),
        "_cffi_backend",
    ],
    excludes=[
        *("tkinter", "unittest", "pydoc", "readline", "setuptools", "pytest", "hypothesis"),
        *("mypy", "pydantic.mypy", "ssl", "_ssl", "PySide6.QtNetwork", "PySide6.QtDBus"),
    ],
)


def wanted(entry):
    name = Path(entry[0]).as_posix()
    # A wheel's own copy of a library has a hash in its name, and is needed.
    from_system = entry[2] == "BINARY" and "site-packages" not in entry[1] and SYSTEM.match(name)
    return not (UNUSED.search(f"/{name}") or from_system)


def program(name, *, console):
    return EXE(pure, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon,
               argv_emulation=not console)


pure = PYZ(found.pure)
programs = [program("passado", console=True)]
if sys.platform != "linux":
    # Windows and macOS need separate terminal and desktop programs. A bundle starts the first.
    programs.insert(0, program("passado-window", console=False))
folder = COLLECT(
    *programs, [*filter(wanted, [*found.binaries, *found.datas])], name="passado"
)

if sys.platform == "darwin":
    kind = "org.passado.fight"
    BUNDLE(
        folder,
        name="Passado.app",
        icon=icon,
        bundle_identifier="org.passado.Passado",
        version=version("passado"),
        info_plist={
            "CFBundleExecutable": "passado-window",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [{"CFBundleTypeRole": "Editor", "LSItemContentTypes": [kind]}],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": kind,
                    "UTTypeDescription": "Passado fight",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["passado"]},
                }
            ],
        },
    )
