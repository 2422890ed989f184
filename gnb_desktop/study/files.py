"""Writing a file so that a failure, or a kill, leaves the old one whole."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gnb_desktop.messages import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".{secrets.token_hex(4)}.gnb-draft")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} could not be saved: {error.strerror}. Choose another place.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
