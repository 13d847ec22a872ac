"""Describes each imported module, and each class that one leads to, once. gitapi joins that with the source."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .channel import send
from .classes import Classes, Entry
from .exports import Export, Exports
from .golden import CLASS, MODULE, TYPE_ALIAS, Member, record_text
from .importer import Importer
from .objects import aliased_class, is_a, peek
from .shims import hook_of
from .signatures import Signatures
from .values import Origins, Values


def plainness(name: str) -> tuple[int, int, str]:
    return name.count("."), len(name), name


class Recorder:
    def __init__(self, importer: Importer) -> None:
        scope = importer.scope
        self._importer = importer
        self._exports = Exports(importer)
        self._origins = Origins(scope)
        self._signatures = Signatures(scope)
        self._values = Values(scope, self._signatures)
        self._classes = Classes(scope, self._signatures, self._origins)
        self._modules: dict[str, dict[str, Entry]] = {}
        self._met: list[Any] = []  # The classes to describe.
        # The path of each one's record. A module has its plainest name, and a class is class.N, which no module is.
        self._paths: dict[int, str] = {}

    def records(self) -> Iterator[tuple[str, str]]:
        """Each path, with its text."""
        modules = self._importer.modules
        for name in sorted(modules, key=plainness):
            self._paths.setdefault(id(modules[name]), name)
        # Every lookup comes before any description, since a lookup may import more.
        exports = self._all_exports()
        for name, names in exports.items():
            self._importer.working_on(name)
            self._modules[name] = {key: self._entry(name, key, names[key]) for key in sorted(names)}
        self._add_submodules()
        for name, entries in self._modules.items():
            yield name, record_text(name, {key: self._in_module(entry) for key, entry in entries.items()})
            if name in modules and hook_of(modules[name]) is not None:
                send("hooked", name)
        for cls in self._met:
            path = self._paths[id(cls)]
            self._importer.working_on(self._importer.scope.class_name(cls))
            members = {key: self._in_class(key, entry) for key, entry in self._classes.entries(cls).items()}
            yield path, record_text(path, members, self._classes.lineage(cls) or ["object"])
            send("indirect", path, " ".join(self._classes.indirect_bases(cls)))

    def _all_exports(self) -> dict[str, dict[str, Export]]:
        importer = self._importer
        pending = sorted(importer.modules.items(), key=lambda item: plainness(item[0]))
        exports = {}
        for name, module in pending:
            exports[name] = self._exports.of(name, module)
            # A private module under a public name has no file that would lead to it.
            for key, (value, public, *_) in sorted(exports[name].items()):
                path = f"{name}.{key}"
                if not public or id(value) in self._paths or path in importer.modules or not importer.may_list(value):
                    continue
                self._paths[id(value)] = path
                pending.append((path, value))
        return exports

    def _entry(self, module: str, key: str, export: Export) -> Entry:
        member = self._values.describe(export.value)
        origin = self._origins.of(export.value, f"{self._exports.definer(key, export.value) or module}.{key}")
        return Entry(
            member._replace(
                origin=origin,
                deprecated=member.deprecated or export.warning,
                final=export.is_certain,
                unlisted=not export.public,
            ),
            export.value,
        )

    def _add_submodules(self) -> None:
        importer = self._importer
        for name in [*importer.modules, *importer.excluded]:
            parent, _, key = name.rpartition(".")
            entries = self._modules.get(parent)
            if entries is None or (name in importer.excluded and key.startswith("_")):
                continue
            held = entries.get(key)
            if held is None or held.member.mtype == MODULE or (held.member.unlisted and name in importer.modules):
                entries[key] = Entry(Member(MODULE, unlisted=name in importer.excluded, final=True))

    def _path_of(self, cls: object) -> str:
        if id(cls) not in self._paths:
            self._paths[id(cls)] = f"class.{len(self._met)}"
            self._met.append(cls)
        return self._paths[id(cls)]

    def _in_module(self, entry: Entry) -> Member:
        member, value = entry
        if member.mtype == CLASS:
            return member._replace(see=self._path_of(value), params=self._signatures.of(value))
        if member.mtype == TYPE_ALIAS:
            cls = aliased_class(value)
            is_own = is_a(cls, type) and self._importer.scope.has(cls)
            return member._replace(see=self._path_of(cls)) if is_own else member
        if member.mtype == MODULE:
            return member._replace(see=self._paths.get(id(value), ""))
        # The members of a private class are API where a public value holds it.
        is_own = member.mtype is not None and not member.unlisted and self._importer.scope.has(type(value))
        return member._replace(see=self._path_of(type(value))) if is_own else member

    def _in_class(self, key: str, entry: Entry) -> Member:
        member, value = entry
        if member.mtype != CLASS or member.foreign or not is_a(value, type):
            return member
        # An attribute that happens to hold a class is not there to be called.
        is_nested = peek(value, "__qualname__").endswith("." + key)
        return member._replace(see=self._path_of(value) if is_nested else self._paths.get(id(value), ""))
