"""Loads an embedded program from stdin and runs it. Any Python 3 can parse this, and so say that it is too old."""

import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("gitapi needs Python 3.9 or later, and this is " + sys.version.split()[0])

# A json.py in the user's folder must not stand in for the standard library's.
sys.path[:] = [folder for folder in sys.path if folder]

import fcntl
import importlib.machinery
import os
import select
import signal

PACKAGE = "_gitapi"
ANSWER, LIFELINE = 3, 4
SOURCES = {PACKAGE: b""}


class Embedded:
    """Finds and loads the program's modules."""

    def find_spec(self, name: str, *_: object) -> "importlib.machinery.ModuleSpec | None":
        if name not in SOURCES:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=name == PACKAGE)  # type: ignore[arg-type]

    def create_module(self, _: object) -> None:
        return None

    def exec_module(self, module: object) -> None:
        run(vars(module)["__name__"], vars(module))


def run(name: str, namespace: "dict[str, object]") -> None:
    exec(compile(SOURCES[name], "<" + name + ">", "exec"), namespace)


def end_with_gitapi() -> None:
    """The system signals this group when the pipe closes. On Linux, that also ends an import that hangs in C."""
    signal.signal(signal.SIGIO, signal.SIG_DFL if sys.platform == "linux" else lambda *_: os._exit(1))
    fcntl.fcntl(LIFELINE, fcntl.F_SETOWN, -os.getpgrp())
    fcntl.fcntl(LIFELINE, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([LIFELINE], [], [], 0)[0]:
        sys.exit(1)


def main() -> None:
    end_with_gitapi()
    for descriptor in ANSWER, LIFELINE:
        os.set_inheritable(descriptor, False)
    name = PACKAGE
    for line in iter(sys.stdin.buffer.readline, b"\n"):
        module, size = line.decode().split()
        name = PACKAGE + "." + module
        SOURCES[name] = sys.stdin.buffer.read(int(size))
    sys.meta_path.insert(0, Embedded())
    program = sys.modules["__main__"] = type(sys)("__main__")
    program.__package__ = PACKAGE
    run(name, vars(program))


main()
