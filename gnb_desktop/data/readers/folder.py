"""A folder that holds one subfolder of text files for each class."""

from pathlib import Path

from gnb_desktop.data import limits
from gnb_desktop.data.column import encode
from gnb_desktop.data.options import ReadOptions
from gnb_desktop.data.raw import Declared, Raw, Request
from gnb_desktop.data.readers.values import HEAD_ROWS
from gnb_desktop.data.source import Source, encoding_notices, encoding_of, plain_errors
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import counted, listed
from gnb_desktop.work import Job, Progress

_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx"}


def read(folder: Path, place: str, request: Request) -> Job[Raw]:
    entries = _visible(folder)
    classes = [entry for entry in entries if entry.is_dir()]
    limits.check_classes(f"The list of subfolders of {place}", len(classes))
    files, size = [], 0
    for subfolder in classes:
        for file in _files(subfolder):
            files.append(file)
            size += file.stat().st_size
            limits.check_bytes(place, size)
        yield Progress(0)
    files = files[:: len(files) // HEAD_ROWS + 1] if request.head_only else files
    skipped = [entry.name for entry in entries if not entry.is_dir()]
    rows = []
    notices: list[Notice] = []
    for done, file in enumerate(files):
        name = file.relative_to(folder)
        if (found := _text(file, request.options.encoding)) is None:
            skipped.append(name.as_posix())
        else:
            text, encoding = found
            rows.append((name.as_posix(), text, name.parts[0]))
            if not notices and not request.options.encoding:
                notices += encoding_notices(name.as_posix(), encoding)
        yield Progress(done / len(files))
    if not rows:
        raise InputError(f"{place} is a folder, so it needs one subfolder of text files for each class.")
    if skipped:
        said = f"Left out {counted(len(skipped), 'file')}, not text or in no subfolder: {listed(skipped)}."
        notices.append(Notice("files-skipped", said))
    return Raw(
        place,
        ["file", "text", "class"],
        [encode(cells) for cells in zip(*rows, strict=True)],
        ReadOptions(encoding=request.options.encoding, missing=()),
        notices,
        Declared({0: "ignore", 1: "text", 2: "category"}, target=2),
        free_form=False,
    )


def _visible(folder: Path) -> list[Path]:
    return sorted(
        p for p in folder.iterdir() if not p.name.startswith(".") and p.name.lower() not in _CLUTTER
    )


def _files(folder: Path) -> list[Path]:
    files = []
    for entry in _visible(folder):
        if entry.is_file():
            files.append(entry)
        elif entry.is_dir() and not entry.is_symlink():
            files += _files(entry)
    return files


def _text(file: Path, encoding: str | None) -> tuple[str, str] | None:
    """The text and its encoding, or None for a file that is not text."""
    with plain_errors(f"{file.parent.name}/{file.name}"):
        data = file.read_bytes()
        try:
            encoding = encoding or encoding_of(file.name, data)
        except InputError:
            return None
        return Source(file.name, data).open_text(encoding).read(), encoding
