"""Finds a package's public modules and imports them, keeping watch on how each one behaves."""

from __future__ import annotations

import os
import pkgutil
import sys
import traceback
import types
import warnings
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from importlib import import_module, machinery
from types import ModuleType
from typing import Any

from .channel import Request, covers, send
from .objects import Scope, home_of, is_a, namespace_of

NOT_API = ("tests", "test", "testsuite", "conftest", "setup")
LONGEST_QUOTE = 200


def is_api_name(name: str) -> bool:
    return not name.startswith(("_", "test_")) and name not in NOT_API


def is_plain_library(name: str, error: BaseException) -> bool:
    """A shared library that extension modules link to has a file name like theirs, but is no module."""
    if type(error) is not ImportError or "does not define module export function" not in str(error):
        return False
    last = name.rpartition(".")[2]
    return last.startswith("lib") and os.path.basename(error.path or "") == last + ".so"


def submodules(module: object) -> list[str]:
    """Found by their files, with the folders that hold Python but have no `__init__.py`."""
    folders = [folder for folder in namespace_of(module).get("__path__") or () if isinstance(folder, str)]
    names = {found.name for found in pkgutil.iter_modules(folders)}
    for folder in filter(os.path.isdir, folders):
        names |= {name for name in set(os.listdir(folder)) - names if holds_python(os.path.join(folder, name))}
    return sorted(name for name in names if name.isidentifier() and name not in ("__main__", "__pycache__"))


def holds_python(folder: str) -> bool:
    if not os.path.basename(folder).isidentifier():
        return False
    for _, inner, files in os.walk(folder):
        inner[:] = [name for name in inner if name.isidentifier() and name != "__pycache__"]
        if any(file.endswith(".py") and file[:-3].isidentifier() for file in files):
            return True
    return False


def holds_package(folder: str, package: str) -> bool:
    path = os.path.join(folder, *package.split("."))
    return os.path.isfile(path + ".py") or holds_python(path)


class Importer:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.scope = Scope(request.packages)
        self.modules: dict[str, object] = {}
        self.excluded: set[str] = set()
        self.passed_over: set[str] = set()  # Tests and the like.
        self.failed = False
        self._running: list[str] = []
        self._in_circles: list[tuple[str, bool, frozenset[str]]] | None = []
        self._noisy: set[str] = set()
        self._printed = os.fstat(1).st_size

    def import_all(self) -> None:
        packages = self.request.packages
        sys.path[:0] = [path for path in self.request.paths if any(holds_package(path, each) for each in packages)]
        self._watch_loaders()
        if not all(self._run_setup(code) for code in self.request.setup if code):
            return
        for package in packages:
            self._descend(package, wanted=True, above=frozenset())
        # Of two modules that import each other, one may only work once the other has come first.
        again, self._in_circles = self._in_circles or [], None
        for arguments in again:
            self._descend(*arguments)
        self._resolve_lazy_imports()
        self._add_aliases()

    def places(self) -> Iterator[tuple[str, str]]:
        """Each top package whose objects count as the package's own, with its folders or its file."""
        for name, module in sorted(sys.modules.copy().items()):
            if "." not in name and self.scope.has_module(name):
                held = namespace_of(module)
                yield from ((name, str(place)) for place in held.get("__path__") or [held.get("__file__")] if place)

    def may_list(self, value: object) -> bool:
        """Whether this is one of the package's modules, and the policy lets it be recorded."""
        return is_a(value, ModuleType) and self.scope.has(value) and not covers(self.request.exclude, home_of(value))

    def working_on(self, name: str) -> None:
        self._running[:] = [name]
        send("working", name)

    def fail(self, name: str, error: BaseException) -> None:
        self.failed = True
        if (
            isinstance(error, ModuleNotFoundError)
            and name in self.request.packages
            and covers([error.name or ""], name)
        ):
            send("missing", name)
            return
        if isinstance(error, SystemExit):
            text = f"it exits when imported, with {error.code!r}"
        else:
            text = f"{type(error).__name__}: {first_line(str(error))}"
        places = self.own_imports_in(error)
        where = f" (in {places[-1][0]}, line {places[-1][1]})" if places else ""
        send("failed", name, text + where)

    def own_imports_in(self, error: BaseException) -> list[tuple[str, int]]:
        """The package's modules that were being imported when it was raised, and the line in each."""
        frames = traceback.walk_tb(error.__traceback__)
        places = [(str(at.f_globals.get("__name__")), line) for at, line in frames if at.f_code.co_name == "<module>"]
        return [place for place in places if self.scope.has_module(place[0])]

    def _run_setup(self, code: str) -> bool:
        self.working_on("the setup code")
        try:
            exec(compile(code, "<setup>", "exec"), {"__name__": "__setup__"})
        except BaseException as error:
            self.failed = True
            send("setup", "", f"{type(error).__name__}: {first_line(str(error))}")
        return not self.failed

    def _resolve_lazy_imports(self) -> None:
        """Until its first use, a lazy import (PEP 810) leaves a proxy in the module."""
        proxy = vars(types).get("LazyImportType")
        for name, module in self.modules.items() if proxy else ():
            for key in [key for key, value in namespace_of(module).items() if type(value) is proxy]:
                self.working_on(name)
                try:
                    setattr(module, key, getattr(module, key))
                except BaseException as error:
                    # A dependency that is imported lazily is often optional. The source still tells of the name.
                    delattr(module, key)
                    if not isinstance(error, ModuleNotFoundError) or self.scope.has_module(error.name or ""):
                        self.fail(f"{name}.{key}", error)

    def _descend(self, name: str, wanted: bool, above: frozenset[str]) -> None:
        if name in self.modules:
            return
        self.working_on(name)
        # A module may have turned warnings into errors for those that follow.
        warnings.simplefilter("ignore")
        try:
            module = import_module(name)
        except BaseException as error:
            if self._in_circles is not None and "circular import" in str(error):
                self._in_circles.append((name, wanted, above))
            elif is_plain_library(name, error):
                self.passed_over.add(name)
            else:
                self.fail(name, error)
            return
        if wanted:
            self.modules[name] = module
        # A module that puts another in its place, or a link to a folder above, would repeat a whole package.
        folders = {os.path.realpath(str(folder)) for folder in namespace_of(module).get("__path__") or ()}
        if namespace_of(module).get("__name__", name) != name or folders & above:
            return
        for child in submodules(module):
            self._visit(f"{name}.{child}", wanted and is_api_name(child), above | folders)

    def _visit(self, name: str, by_convention: bool, above: frozenset[str]) -> None:
        include = self.request.include
        wanted = by_convention or any(fnmatchcase(name, pattern) for pattern in include)
        if covers(self.request.exclude, name):
            self.excluded.add(name)
        elif wanted or any(pattern.startswith(name + ".") for pattern in include):
            self._descend(name, wanted, above)
        else:
            self.passed_over.add(name)

    def _add_aliases(self) -> None:
        """An entry in `sys.modules` can be imported, though it has no file."""
        for name, module in sorted(sys.modules.copy().items()):
            parent, _, last = name.rpartition(".")
            if name in self.modules or parent not in self.modules or not is_api_name(last) or not last.isidentifier():
                continue
            if self.may_list(module) and not covers(self.request.exclude, name):
                self.modules[name] = module

    def _watch_loaders(self) -> None:
        for loader in machinery.SourceFileLoader, machinery.ExtensionFileLoader:
            loader.exec_module = self._watched(loader.exec_module)  # type: ignore[method-assign]

    def _watched(self, exec_module: Callable[..., None]) -> Callable[..., None]:
        def watched(loader: Any, module: object) -> None:
            self._blame_output()
            self._running.append(str(loader.name))
            self._announce()
            try:
                exec_module(loader, module)
            finally:
                self._blame_output()
                del self._running[-1:]
                self._announce()

        return watched

    def _announce(self) -> None:
        """Any import shows that the work goes on, but only one of the package's own can be blamed."""
        send("working", next(filter(self.scope.has_module, reversed(self._running)), ""))

    def _blame_output(self) -> None:
        start, self._printed = self._printed, os.fstat(1).st_size
        if self._printed <= start or len(self._running) < 2:
            return
        name = self._running[-1]
        allowed = covers(self.request.may_print + self.request.exclude, name)
        if self.scope.has_module(name) and not allowed and name not in self._noisy:
            self._noisy.add(name)
            text = first_line(os.pread(1, LONGEST_QUOTE, start).decode(errors="replace"))
            send("printed", name, text)


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0][:LONGEST_QUOTE]
