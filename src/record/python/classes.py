"""The members and bases of a class."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Iterator
from enum import Enum
from types import ClassMethodDescriptorType, FunctionType, MemberDescriptorType, MethodType
from typing import Any, NamedTuple

from .defaults import spell
from .golden import FIELD, PROPERTY, Kind, Member
from .objects import Scope, is_a, is_type_alias, namespace_of, peek, public_name
from .signatures import Signatures, marks, with_receiver, without_receiver
from .values import Origins, Values

OPERATORS = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and xor or"
# The special methods whose loss makes an operation fail. `object` has a working version of the others.
PROTOCOLS = (
    "call len length_hint iter next reversed contains getitem setitem delitem missing class_getitem getattr "
    "enter exit aenter aexit await aiter anext get set delete set_name fspath bool int float complex index bytes "
    "neg pos abs invert round trunc floor ceil lt le gt ge"
)
SPECIAL = {f"__{name}__" for name in PROTOCOLS.split()}
SPECIAL |= {f"__{side}{name}__" for name in OPERATORS.split() for side in ("", "r", "i")}
# These come and go between versions of Python.
SCAFFOLDING = ("enum.ReprEnum", "typing.Generic")


class Entry(NamedTuple):
    member: Member
    value: object = None


def is_member_name(name: object) -> bool:
    return type(name) is str and name.isidentifier() and (not name.startswith("_") or name in SPECIAL)


def fields_of(cls: type) -> dict[str, bool]:
    """The declared fields, and whether each is read-only."""
    if "__dataclass_fields__" in namespace_of(cls):
        frozen = bool(peek(peek(cls, "__dataclass_params__"), "frozen"))
        return {field.name: frozen for field in sys.modules["dataclasses"].fields(cls)}
    names = namespace_of(cls).get("_fields")
    return dict.fromkeys(names, True) if issubclass(cls, tuple) and type(names) is tuple else {}


def is_read_only(descriptor: Any) -> bool:
    return is_a(descriptor, property) and descriptor.fset is None and type(descriptor).__set__ is property.__set__


class Classes:
    def __init__(self, scope: Scope, signatures: Signatures, origins: Origins) -> None:
        self._scope = scope
        self._signatures = signatures
        self._origins = origins
        self._values = Values(scope, signatures)
        self._declared: dict[int, dict[str, Entry]] = {}

    def lineage(self, cls: type) -> list[str]:
        named = [base for base in cls.__mro__[:-1] if self._scope.has(base) or public_name(base)]
        return [name for name in map(self._scope.class_name, named) if name not in SCAFFOLDING]

    def indirect_bases(self, cls: type) -> list[str]:
        """Those that come only through a dependency's class, which may change them without the package."""
        own = [base for base in cls.__mro__ if self._scope.has(base)]
        direct = {id(parent) for base in own for parent in base.__bases__} | set(map(id, own))
        return [self._scope.class_name(base) for base in cls.__mro__[1:-1] if id(base) not in direct]

    def entries(self, cls: type) -> dict[str, Entry]:
        found: dict[str, Entry] = {}
        for base in reversed(cls.__mro__[:-1]):
            found.update(self._declared_by(base))
        # A metaclass's members can be reached through the class.
        for base in filter(self._scope.has, inspect.getmro(type(cls))):
            for name, (member, _) in self._declared_by(base).items():
                if not name.startswith("_"):
                    binding = member.binding or ("CLASS" if member.mtype is None else "")
                    found.setdefault(name, Entry(member._replace(binding=binding, unlisted=True)))
        for name in peek(cls, "__abstractmethods__") or ():
            if name in found and not found[name].member.foreign:
                found[name] = found[name]._replace(member=found[name].member._replace(abstract=True))
        hasher = next(base for base in cls.__mro__ if "__hash__" in namespace_of(base))
        if self._scope.has(cls) and namespace_of(hasher)["__hash__"] is None:
            origin = self._origin(hasher if self._scope.has(hasher) else cls, "__hash__")
            found["__hash__"] = Entry(self._values.describe(None)._replace(origin=origin, foreign=False))
        if issubclass(cls, Enum):
            found.update(self._enum_members(cls))
        else:
            found["__init__"] = Entry(self._constructor(cls))
        return found

    def _origin(self, cls: type, name: str) -> str:
        return f"{self._origins.of(cls, self._scope.class_name(cls))}.{name}"

    def _enum_members(self, cls: type[Enum]) -> Iterator[tuple[str, Entry]]:
        for name, member in cls.__members__.items():
            if is_member_name(name):
                value, origin = spell(member._value_, trusted=True), self._origin(cls, member._name_)
                yield name, Entry(self._values.describe(member)._replace(value=value, origin=origin))

    def _constructor(self, cls: type) -> Member:
        params, owner = self._signatures.constructor(cls)
        declared = self._signatures.declared(cls)
        if declared is not None:
            params, owner = declared, cls
        if not self._scope.has(owner):
            return Member(None, with_receiver("self", params), foreign=True)
        return Member(None, with_receiver("self", params), origin=self._origin(owner, "__init__"))

    def _declared_by(self, cls: type) -> dict[str, Entry]:
        """The members that this class itself contributes to those that inherit from it."""
        if id(cls) in self._declared:
            return self._declared[id(cls)]
        own = self._scope.has(cls)
        found: dict[str, Entry] = {}
        first_names: dict[int, str] = {}
        foreign_bases = [namespace_of(base) for base in cls.__mro__[1:] if not self._scope.has(base)]
        for name, raw in list(namespace_of(cls).items()):
            # `__iter__ = None` takes the operation away. Newer Pythons copy methods from `Flag` into its subclasses.
            if not is_member_name(name) or (name in SPECIAL and raw is None):
                continue
            if cls is BaseException and name == "add_note":  # It would change every exception's file in Python 3.11.
                continue
            if own and callable(raw) and issubclass(cls, Enum) and any(base.get(name) is raw for base in foreign_bases):
                continue
            member = self._describe(cls, name, raw, own)
            if not own:
                member = member._replace(foreign=True, unlisted=True, deprecated="")
            elif is_a(raw, type) and not member.foreign:
                member = member._replace(origin=self._origins.of(raw, self._origin(cls, name)))
            else:
                first = first_names.setdefault(id(raw), name) if member.mtype in (None, PROPERTY) else name
                member = member._replace(origin=self._origin(cls, first))
            found[name] = Entry(member, raw)
        if own:
            for name, read_only in fields_of(cls).items():
                if is_member_name(name) and not is_a(namespace_of(cls).get(name), property):
                    owner = next(base for base in reversed(cls.__mro__) if name in fields_of(base))
                    found[name] = Entry(Member(FIELD, read_only=read_only, origin=self._origin(owner, name)))
        self._declared[id(cls)] = found
        return found

    def _describe(self, cls: type, name: str, raw: Any, own: bool) -> Member:
        kind = type(raw)
        if not own and (name == "with_traceback" or (name in SPECIAL and name != "__call__")):
            return Member()
        if issubclass(kind, staticmethod) and callable(raw.__func__) and not is_a(raw.__func__, type):
            return self._values.describe(raw.__func__)._replace(binding="STATIC")
        if issubclass(kind, classmethod) and callable(raw.__func__):
            return self._method(name, raw.__func__, "CLASS")
        if peek(kind, "__get__") is None or issubclass(kind, (MethodType, functools.partial)) or is_type_alias(raw):
            member = self._values.describe(raw)
            return member._replace(binding="STATIC") if member.mtype is None else member
        if kind is MemberDescriptorType:
            return Member(FIELD)
        if peek(kind, "__set__") is None:
            if callable(raw):
                return self._method(name, raw, "CLASS" if kind is ClassMethodDescriptorType else "")
            if "property" not in kind.__name__.lower() and (method := self._behind_descriptor(cls, name, raw)):
                return method
        getter = peek(raw, "fget") or peek(raw, "func")
        return Member(PROPERTY, read_only=is_read_only(raw), deprecated=marks(getter)[1])

    def _behind_descriptor(self, cls: type, name: str, raw: object) -> Member | None:
        """The method that a descriptor such as `partialmethod` stands for."""
        if is_a(raw, functools.singledispatchmethod):
            return self._describe(cls, name, peek(raw, "func"), True)
        value = peek(cls, name)
        if is_a(value, MethodType):
            return self._method(name, value.__func__, "CLASS")
        if is_a(raw, functools.partialmethod) and type(value) is FunctionType:
            return Member(None, with_receiver("self", without_receiver(self._signatures.inspected(value))))
        return self._method(name, value, "") if type(value) is FunctionType else None

    def _method(self, name: str, function: object, binding: str) -> Member:
        params = without_receiver(self._signatures.of(function))
        # Python passes these by position, so their names mean nothing to a caller.
        if params and name in SPECIAL and name != "__call__":
            params = tuple(
                each._replace(kind=Kind.POSITIONAL_ONLY) if each.kind == Kind.EITHER else each for each in params
            )
        asynchronous, deprecated = marks(function)
        return Member(
            params=with_receiver("cls" if binding else "self", params),
            binding=binding,
            asynchronous=asynchronous,
            deprecated=deprecated,
            foreign=not self._scope.has(function),
        )
