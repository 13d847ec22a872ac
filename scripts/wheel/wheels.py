"""Usage: wheels.py BINARY PLATFORM FOLDER [FILE=PLACE...]

Writes the wheel gitapi-cli to FOLDER, with the program for a platform such as manylinux_2_28_x86_64. Each FILE is
installed at its PLACE below the environment's prefix.

This is also the build backend of the repository, which pre-commit installs for a hook. That gives a wheel with no
files, which only asks for gitapi-cli of the same version.
"""

from __future__ import annotations

import base64
import hashlib
import re
import stat
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# A wheel holds no links.
GIT_API = b'#!/bin/sh\nexec "$(dirname "$0")/gitapi" "$@"\n'


def version() -> str:
    return str(re.findall(r"project\(gitapi VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))[0])


def write_wheel(folder: Path, name: str, platform: str, fields: str, data: dict[str, bytes]) -> str:
    stem = f"{name.replace('-', '_')}-{version()}"
    tag = f"py3-none-{platform}"
    files = {f"{stem}.data/{path}": content for path, content in data.items()}
    files[f"{stem}.dist-info/METADATA"] = (
        f"Metadata-Version: 2.1\nName: {name}\nVersion: {version()}\n{fields}".encode()
    )
    files[f"{stem}.dist-info/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: gitapi\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    record = ""
    for path, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        record += f"{path},sha256={digest},{len(content)}\n"
    files[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()

    wheel = folder / f"{stem}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for path, content in files.items():
            # Its date stays the default, so the same files give the same wheel.
            entry = zipfile.ZipInfo(path)
            entry.external_attr = (stat.S_IFREG | (0o755 if ".data/scripts/" in path else 0o644)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    fields = f"Summary: The pre-commit hooks of gitapi\nRequires-Dist: gitapi-cli=={version()}\n"
    return write_wheel(Path(wheel_directory), "gitapi-hooks", "any", fields, {})


def main(binary: str, platform: str, folder: str, *others: str) -> None:
    data = {"scripts/gitapi": Path(binary).read_bytes(), "scripts/git-api": GIT_API}
    for other in others:
        file, _, place = other.rpartition("=")
        data[f"data/{place}"] = Path(file).read_bytes()
    readme = (ROOT / "README.md").read_text("utf-8")
    fields = f"Summary: Says what a commit did to a public API\nDescription-Content-Type: text/markdown\n\n{readme}"
    print(write_wheel(Path(folder), "gitapi-cli", platform, fields, data))


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
