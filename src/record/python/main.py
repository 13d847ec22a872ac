"""Imports the packages that gitapi names, and answers with what only a running Python can tell of them."""

from __future__ import annotations

import gc
import os
import warnings

from .channel import read_request, send
from .importer import Importer
from .recorder import Recorder


def main() -> None:
    gc.disable()  # The process is short, and nearly all that it makes stays in use.
    importer = Importer(read_request())
    importer.import_all()
    warnings.simplefilter("ignore")
    if not importer.failed:
        for path, text in Recorder(importer).records():
            send("record", path, text)
        for name, place in importer.places():
            send("place", name, place)
    send("done", "")
    # The package may have started threads, or left work for the exit.
    os._exit(0)


main()
