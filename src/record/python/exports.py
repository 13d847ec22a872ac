"""Which names a module has. Whether one is public is a guess, for the names that the source does not show."""

from __future__ import annotations

import re
import sys
import warnings
from functools import cached_property
from types import ModuleType
from typing import Any, NamedTuple

from .channel import covers
from .importer import Importer, first_line
from .objects import home_of, is_a, namespace_of
from .shims import NONSENSE, Clues, hook_of

LOGGERS = ("Logger", "RootLogger", "LoggerAdapter")
TYPE_VARIABLES = ("TypeVar", "ParamSpec", "TypeVarTuple")
PLACEHOLDER = re.compile(r"([A-Z0-9]{1,3}|Ts|\w*T|T_?[A-Z_]\w*|Self([A-Z]\w*)?)(_co|_contra)?")
DEPRECATIONS = (DeprecationWarning, PendingDeprecationWarning, FutureWarning)


class Export(NamedTuple):
    value: Any
    public: bool
    warning: str = ""
    is_certain: bool = False  # Whether it is public, since `__all__` or a hook has said so.


def is_visible(name: object) -> bool:
    return type(name) is str and name.isidentifier() and (not name.startswith("_") or name == "__version__")


def is_compiled(module: object) -> bool:
    return not str(namespace_of(module).get("__file__")).endswith(".py")


def is_for_own_use(key: str, value: object) -> bool:
    """A logger, or a type variable named like T or KeyT. One named like a type is there to be imported."""
    kind = type(value).__name__
    return kind in LOGGERS or key == "TYPE_CHECKING" or (kind in TYPE_VARIABLES and bool(PLACEHOLDER.fullmatch(key)))


def listed_in_all(module: object) -> set[str] | None:
    try:
        names = namespace_of(module).get("__all__") if hook_of(module) is None else module.__all__  # type: ignore[attr-defined]
        return {name for name in names if type(name) is str and name.isidentifier()}  # type: ignore[union-attr]
    except Exception:
        return None


class Exports:
    def __init__(self, importer: Importer) -> None:
        self._importer = importer
        self._scope = importer.scope
        # A lookup may leave its answer in the module, and the next one would then not warn.
        self._held = {name: dict(namespace_of(module)) for name, module in importer.modules.items()}
        self._lazy = {name: self._look_up_listed(name, module) for name, module in importer.modules.items()}

    def of(self, name: str, module: object) -> dict[str, Export]:
        held = self._held.get(name) or dict(namespace_of(module))
        lazy = self._lazy[name] if name in self._lazy else self._look_up_listed(name, module)
        listed = listed_in_all(module)
        found = {}
        for key, value in held.items():
            if listed is not None and key in listed:
                found[key] = Export(value, True)
            elif is_visible(key):
                by_convention = listed is None and self._is_promised(module, key, value)
                found[key] = Export(value, name in self._importer.request.packages if key[0] == "_" else by_convention)
        found.update(lazy)
        if hook_of(module) is not None:
            found.update(self._shims(name, module, set(found), listed is not None))
        plain = held.keys() - {"__getattr__"}
        return {
            key: export._replace(is_certain=listed is not None or (export.public and key not in plain))
            for key, export in found.items()
        }

    def definer(self, name: str, value: object) -> str | None:
        """The package's module that most likely gave this value this name."""
        return self._definers.get((name, id(value)))

    @cached_property
    def _own_modules(self) -> list[tuple[str, object]]:
        loaded = sys.modules.copy()
        return [(name, loaded[name]) for name in sorted(loaded) if self._scope.has_module(name)]

    @cached_property
    def _modules_called(self) -> dict[str, list[object]]:
        """The package's modules, by their whole name and by its last part."""
        found: dict[str, list[object]] = {}
        for name, module in self._own_modules:
            for word in {name, name.rpartition(".")[2]}:
                found.setdefault(word, []).append(module)
        return found

    @cached_property
    def _left_out(self) -> dict[str, set[str]]:
        """The submodules of each module that must not be imported."""
        found: dict[str, set[str]] = {}
        for name in self._importer.excluded | self._importer.passed_over:
            parent, _, last = name.rpartition(".")
            found.setdefault(parent, set()).add(last)
        return found

    @cached_property
    def _definers(self) -> dict[tuple[str, int], str]:
        found: dict[tuple[str, int], str] = {}
        # Names travel from compiled and deep modules towards the top.
        for name, module in sorted(self._own_modules, key=lambda own: (not is_compiled(own[1]), -own[0].count("."))):
            for key, value in list(namespace_of(module).items()) if self._scope.has(module) else ():
                if is_visible(key) and self._is_own(module, key, value):
                    found.setdefault((key, id(value)), name)
        return found

    @cached_property
    def _held_elsewhere(self) -> set[tuple[str, int]]:
        foreign = [module for name, module in sys.modules.copy().items() if not self._scope.has_module(name)]
        return {(key, id(value)) for module in foreign for key, value in list(namespace_of(module).items())}

    @cached_property
    def _all_names(self) -> set[str]:
        return {key for _, module in self._own_modules for key in list(namespace_of(module)) if is_visible(key)}

    def _is_own(self, module: object, key: str, value: object) -> bool:
        if is_a(value, ModuleType) or callable(value):
            return not is_a(value, ModuleType) and self._scope.has(value)
        return self._scope.has(value) or is_compiled(module) or (key, id(value)) not in self._held_elsewhere

    def _is_promised(self, module: object, key: str, value: object) -> bool:
        """Whether a module with no `__all__` makes the name public."""
        if is_for_own_use(key, value):
            return False
        if is_a(value, ModuleType):
            return "__path__" in namespace_of(module) and self._scope.has(value) and self._is_api_module(key, value)
        return self.definer(key, value) is not None

    def _is_api_module(self, key: str, module: object) -> bool:
        """A star also brings along the private and test modules that happen to have been imported."""
        home = home_of(module)
        return home in self._importer.modules or home.rpartition(".")[2] != key

    def _look_up_listed(self, name: str, module: object) -> dict[str, Export]:
        """The names in `__all__` or `dir()` that are only made on demand."""
        if hook_of(module) is None:
            return {}
        self._importer.working_on(name)
        listed = listed_in_all(module)
        try:
            shown = set(filter(is_visible, [*dir(module), *dir(type(module))]))
        except Exception:
            shown = set()
        held = self._held.get(name, namespace_of(module))
        answers = self._ask(name, module, (shown | (listed or set())) - held.keys(), listed or set())
        return {
            key: answer._replace(public=listed is None or key in listed or bool(answer.warning))
            for key, answer in answers.items()
        }

    def _shims(self, name: str, module: object, known: set[str], has_all: bool) -> dict[str, Export]:
        self._importer.working_on(name)
        if self._ask(name, module, {NONSENSE}, set()):
            return {"__getattr__": Export(hook_of(module), True)}
        clues = Clues(module, self._modules_called)
        candidates = set(filter(is_visible, clues.mentioned | clues.forwarded))
        if clues.open_ended:
            candidates |= self._all_names
        shims = self._ask(name, module, candidates - known, set())
        for key, shim in shims.items():
            meant = self.definer(key, shim.value) or (key in clues.mentioned and not is_a(shim.value, ModuleType))
            wanted = bool(shim.warning) or not has_all or key == "__version__"
            shims[key] = shim._replace(public=bool(meant) and wanted and not is_for_own_use(key, shim.value))
        return shims

    def _ask(self, name: str, module: object, keys: set[str], promised: set[str]) -> dict[str, Export]:
        importer = self._importer
        # Asking for a submodule may import it.
        left_out = self._left_out.get(name, set())
        answers = {}
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            for key in sorted(keys - left_out):
                try:
                    value = getattr(module, key)
                except BaseException as error:
                    # A hook that raises by itself says that the name is gone. A failed import says nothing.
                    unknown = isinstance(error, (ModuleNotFoundError, SyntaxError)) and key in promised
                    unusual = type(error) is not AttributeError
                    blocked = unknown or ((unusual or key in promised) and importer.own_imports_in(error))
                    if blocked and not covers(importer.request.exclude, f"{name}.{key}"):
                        importer.fail(f"{name}.{key}", error)
                else:
                    said = [each for each in caught if issubclass(each.category, DEPRECATIONS)]
                    answers[key] = Export(
                        value, False, first_line(str(said[0].message)) or "deprecated" if said else ""
                    )
                caught.clear()
        return answers
