"""The version information that Windows shows under Properties."""

from PyInstaller.utils.win32 import versioninfo as info

from gnb_desktop import __version__

BRITISH_ENGLISH, UNICODE = 0x0809, 1200


def version_information(name: str) -> info.VSVersionInfo:
    numbers = (*map(int, __version__.split(".")[:3]), 0)
    fields = {
        "FileDescription": "gnb-desktop",  # the name in Task Manager and "Open with"
        "FileVersion": __version__,
        "InternalName": name,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "gnb-desktop",
        "ProductVersion": __version__,
    }
    strings = [info.StringStruct(key, value) for key, value in fields.items()]
    return info.VSVersionInfo(
        ffi=info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        kids=[
            info.StringFileInfo([info.StringTable(f"{BRITISH_ENGLISH:04X}{UNICODE:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [BRITISH_ENGLISH, UNICODE])]),
        ],
    )
