# The PyInstaller recipe for Linux, Windows and macOS. Run it with `dev.py bundle`.
# It makes one folder: a single file would unpack itself at each launch, and upsets virus scanners.

import os
import shutil
import sys
from pathlib import Path

from build_scripts.environment import ROOT
from build_scripts.freeze import contents, licences
from build_scripts.freeze.shiboken_support import compiled_helpers
from gnb_desktop import __version__

NAME = "gnb-desktop"
FREEZE = ROOT / "build_scripts" / "freeze"
ICON = str(ROOT / "resources" / "icons" / "icon.png")

found = Analysis(
    [str(FREEZE / "launch.py")],
    pathex=[str(ROOT)],
    hookspath=[str(FREEZE / "hooks")],
    hiddenimports=contents.app_modules(),
    excludes=contents.EXCLUDED_MODULES,
    datas=[(str(ROOT / "resources"), "gnb_desktop/resources"), *compiled_helpers(Path(workpath))],
    optimize=2,  # without docstrings, there is less to read at launch
)
files = [entry for entry in found.binaries + found.datas if contents.is_wanted_file(entry[0])]
modules = PYZ(found.pure)

entries = found.scripts + found.pure + files
# Links and namespace packages have no source file.
sources = [Path(os.path.abspath(source)) for _, source, kind in entries if kind != "SYMLINK" and source != "-"]
notices = Path(workpath, "licences")
licences.write_licences(sources, notices)


def program(name, **options):
    return EXE(modules, found.scripts, name=name, exclude_binaries=True, upx=False, **options)


if sys.platform == "win32":
    from build_scripts.freeze.windows import version_information

    # A windowed program has no standard output, so the command line gets one of its own.
    programs = [
        program(name, console=console, icon=ICON, version=version_information(name))
        for name, console in ((NAME, False), (f"{NAME}-cli", True))
    ]
else:
    programs = [program(NAME, console=sys.platform != "darwin")]

folder = COLLECT(*programs, files, name=NAME, upx=False)

if sys.platform == "darwin":
    from build_scripts.freeze.macos import INFO_PLIST

    BUNDLE(
        folder,
        Tree(str(notices), prefix="licences"),
        name=f"{NAME}.app",
        icon=ICON,
        version=__version__,
        bundle_identifier=NAME,
        info_plist=INFO_PLIST,
    )
else:
    shutil.copytree(notices, Path(DISTPATH, NAME, "licences"))
