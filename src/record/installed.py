"""Says which of the distributions on stdin this interpreter has. It imports none of them."""

import os
import sys
from importlib import metadata, util


def is_installed(name: str) -> bool:
    module = name.replace("-", "_")
    try:
        metadata.distribution(name)
    except (metadata.PackageNotFoundError, ValueError):
        return module.isidentifier() and util.find_spec(module) is not None
    return True


os.write(3, "\n".join(filter(is_installed, sys.stdin.buffer.read().decode().split())).encode())
