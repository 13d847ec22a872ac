"""Finds the names that a module's `__getattr__` answers for, though nothing lists them."""

from __future__ import annotations

import functools
import re
import sys
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from .objects import is_a, namespace_of, peek

DEEPEST = 6
IMPORTS = ("import_module", "__import__")
NONSENSE = "no_module_has_this_name"
TABLES = (dict, list, tuple, set, frozenset)
WORD = re.compile(r"[^\W\d]\w*")


def hook_of(module: object) -> object:
    """What the module runs for a name that it does not hold; None for most modules."""
    own = namespace_of(module).get("__getattr__")
    if own is not None or type(module) is ModuleType:
        return own
    return peek(type(module), "__getattr__") or peek(type(module), "__getattribute__")


def refuses_by_table(hook: Any) -> bool:
    """Whether it turns an unknown name down without `getattr`, an import or any other compiled function."""
    calls: list[object] = []
    sys.setprofile(lambda _, event, called: calls.append(called) if event == "c_call" else None)
    try:
        hook(NONSENSE)
    except BaseException:
        return not calls
    finally:
        sys.setprofile(None)
    return False


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if type(inner) is CodeType:
            yield from names_in(inner)


def constants(code: CodeType) -> Iterator[object]:
    """Every literal in the code, and in what it defines."""
    pending = list(code.co_consts)
    while pending:
        value = pending.pop()
        if type(value) is CodeType:
            pending += value.co_consts
        elif type(value) in (tuple, frozenset):
            pending += value
        else:
            yield value


def parts_of(value: object) -> list[object]:
    """What a hook could consult through this value: a function's literals and variables, or a table's entries."""
    if type(value) is FunctionType:
        used = [value.__globals__.get(name) for name in names_in(value.__code__)]
        cells = [peek(cell, "cell_contents") for cell in value.__closure__ or ()]
        return [*constants(value.__code__), *used, *cells, value.__defaults__]
    if is_a(value, (MethodType, functools.partial)):
        return [peek(value, name) for name in ("__func__", "__self__", "func", "args", "keywords")]
    if is_a(value, ModuleType):
        return [hook_of(value)]
    if is_a(value, dict):
        return [*dict.keys(value), *dict.values(value)]  # type: ignore[arg-type]
    if type(value) in (list, tuple, set, frozenset):
        return list(value)  # type: ignore[call-overload, no-any-return]
    return []


class Clues:
    """What a module's hook may answer for."""

    def __init__(self, module: object, own_modules: Mapping[str, list[object]]) -> None:
        self.mentioned: set[str] = set()
        self.forwarded: set[str] = set()  # The names of the modules and classes that it uses.
        # Whether it could forward to any module at all.
        self.open_ended = type(hook_of(module)) is not FunctionType
        self._words: set[str] = set()
        level = [hook_of(module)]
        if type(module) is not ModuleType:
            level += [value for name, value in namespace_of(module).items() if not name.startswith("__")]
        seen: dict[int, object] = {}
        for _ in range(DEEPEST):
            level = [seen.setdefault(id(value), value) for value in level if id(value) not in seen]
            for value in level:
                self._note(value)
            level = [part for value in level for part in parts_of(value)]
            # It may import them only when it runs.
            level += [other for word in self._words for other in own_modules.get(word, ())]
        for word in self._words & sys.modules.keys():
            self.forwarded.update(namespace_of(sys.modules[word]))
        for holder in seen.values():
            if is_a(holder, (ModuleType, type)):
                self._note_tables(namespace_of(holder))
        # Asking every hook about every name costs the square of the package's size, so it is the last resort.
        self.open_ended |= "modules" in self._words
        if not self.open_ended and not self._words.isdisjoint(IMPORTS):
            self.open_ended = not refuses_by_table(hook_of(module))
        # A shim is often kept under a private name, such as _deprecated_old for old.
        for name in namespace_of(module):
            if name.startswith("_") and not name.endswith("__"):
                self.mentioned.update(name[at + 1 :] for at, letter in enumerate(name) if letter == "_")

    def _note_tables(self, namespace: Mapping[str, Any]) -> None:
        for word in self._words:
            if is_a(table := namespace.get(word), TABLES):
                self.forwarded.update(key for key in parts_of(table) if type(key) is str)

    def _note(self, value: object) -> None:
        if type(value) is str:
            # A table may spell a name as "package.module:name". Text with spaces is a message.
            self.mentioned.update(() if " " in value else WORD.findall(value))
        elif type(value) is FunctionType:
            self._words.update(names_in(value.__code__))
        elif is_a(value, (ModuleType, type)):
            self.forwarded.update(namespace_of(value))
        elif namespace_of(value):
            self.forwarded.update(namespace_of(value), namespace_of(type(value)))
            self.open_ended = True
