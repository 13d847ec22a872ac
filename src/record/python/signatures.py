"""The parameters that a call must match."""

from __future__ import annotations

import functools
import inspect
import sys
from types import FunctionType, MethodType
from typing import Any, Optional

from .defaults import spell
from .golden import Kind, Param
from .objects import PLAIN, Scope, home_of, is_a, namespace_of, peek

Params = Optional[tuple[Param, ...]]  # None where they are hidden.

KINDS = list(Kind)
MOST_WRAPPERS = 20
# Since Python 3.14 `inspect` evaluates annotations, which may name what only a type checker imports.
UNEVALUATED: dict[str, Any] = {}
if sys.version_info >= (3, 14):
    from annotationlib import Format

    UNEVALUATED["annotation_format"] = Format.STRING


def without_receiver(params: Params) -> Params:
    return params[1:] if params and params[0].kind <= Kind.EITHER else params


def with_receiver(name: str, params: Params) -> Params:
    if params is None:
        return None
    only = bool(params) and params[0].kind == Kind.POSITIONAL_ONLY
    return (Param(name, Kind.POSITIONAL_ONLY if only else Kind.EITHER), *params)


def tells_nothing(params: Params) -> bool:
    return params is None or [param.kind for param in params] == [Kind.VARARGS, Kind.KWARGS]


def layers(value: object) -> list[object]:
    """A callable, and then what it wraps."""
    found: list[object] = []
    while value is not None and len(found) < MOST_WRAPPERS:
        found.append(value)
        kind = type(value)
        if kind is FunctionType:
            value = getattr(value, "__wrapped__", None)
        elif issubclass(kind, (MethodType, staticmethod, classmethod)):
            value = peek(value, "__func__")
        elif issubclass(kind, (functools.partial, functools.partialmethod, functools.singledispatchmethod)):
            value = peek(value, "func")
        else:
            value = None if issubclass(kind, type) else peek(value, "__wrapped__")
    return found


def marks(value: object) -> tuple[str, str]:
    """How it is `async`, and the message of its `@deprecated`, which a subclass does not inherit."""
    asynchronous = deprecated = ""
    for layer in reversed(layers(value)):
        flags = peek(peek(layer, "__code__"), "co_flags") or 0
        if flags & (inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
            asynchronous = "COROUTINE" if flags & inspect.CO_COROUTINE else "GENERATOR"
        message = namespace_of(layer).get("__deprecated__")
        if type(message) is str:
            deprecated = " ".join(message.split()) or "deprecated"
    return asynchronous, deprecated


def through_wrapper(outer: tuple[Param, ...], inner: Params) -> Params:
    """A wrapper's own parameters, with those that its stars pass on to what it wraps."""
    kinds = {param.kind for param in outer}
    if inner is None or not kinds & {Kind.VARARGS, Kind.KWARGS}:
        return outer
    if Kind.VARARGS in kinds:
        names = {param.name for param in inner}
        extra = [each for each in outer if each.kind == Kind.KEYWORD_ONLY and each.name not in names]
        return (*inner, *(param for param in extra if not param.name.startswith("_")))
    own = [param for param in outer if param.kind != Kind.KWARGS]
    names = {param.name for param in own}
    by_position = sum(param.kind <= Kind.EITHER for param in own)
    for at, param in enumerate(inner):
        if param.name not in names and (param.kind > Kind.VARARGS or (param.kind == Kind.EITHER and at >= by_position)):
            own.append(param._replace(kind=max(param.kind, Kind.KEYWORD_ONLY)))
    return tuple(own)


class Signatures:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._known: dict[int, tuple[object, Params]] = {}
        self._by_text: dict[tuple[type, str | None, bool], Params] = {}

    def of(self, value: object) -> Params:
        if id(value) not in self._known:
            self._known[id(value)] = value, None  # Ends a circle of wrappers.
            self._known[id(value)] = value, self._find(value)
        return self._known[id(value)][1]

    def constructor(self, cls: type) -> tuple[Params, type]:
        """The parameters of a call of the class, and the class that decides them."""
        candidates = [(base, "__call__") for base in inspect.getmro(type(cls))[:-2]]
        candidates += [(base, name) for base in cls.__mro__[:-1] for name in ("__init__", "__new__")]
        vague: tuple[Params, type] | None = None
        seen = set()
        for base, name in candidates:
            method = namespace_of(base).get(name)
            # `Generic` and `Protocol` plant stand-ins, which differ between versions of Python.
            if method is None or name in seen or home_of(layers(method)[-1]) in ("typing", "typing_extensions"):
                continue
            if any(layers(method)[-1] is plain for plain in (object.__new__, object.__init__)):
                continue
            seen.add(name)
            compiled = not any(type(layer) is FunctionType for layer in layers(method))
            params = without_receiver(self.of(peek(method, "__func__") or method))
            if compiled and tells_nothing(params) and name != "__call__":
                params = self.inspected(base)
            if not tells_nothing(params):
                return params, base
            if name != "__call__":
                vague = vague or (params, base)
        return vague or ((), object)

    def declared(self, value: object) -> Params:
        """What `__signature__` says, as model classes and generated functions set it."""
        signature = peek(value, "__signature__")
        return self._converted(signature, False) if is_a(signature, inspect.Signature) else None

    def _find(self, value: Any) -> Params:
        if is_a(value, MethodType):
            return without_receiver(self.of(value.__func__))
        if (declared := self.declared(value)) is not None:
            return declared
        if is_a(value, type):
            return self.constructor(value)[0]
        wrapped = peek(value, "__wrapped__")
        if type(value) is FunctionType:
            own = self._from_code(value)
            return own if wrapped is None else through_wrapper(own, self.of(wrapped))
        if wrapped is not None:
            return self.of(wrapped)
        if is_a(value, tuple(PLAIN)):
            # Parsing is slow, and the classes of an extension module often repeat each other's methods.
            key = type(value), peek(value, "__text_signature__"), peek(value, "__self__") is None
            if key not in self._by_text:
                self._by_text[key] = self.inspected(value)
            return self._by_text[key]
        call = peek(type(value), "__call__")
        return without_receiver(self.of(call)) if type(call) is FunctionType else self.inspected(value)

    def _from_code(self, function: FunctionType) -> tuple[Param, ...]:
        code = function.__code__
        names, count = code.co_varnames, code.co_argcount
        given = dict(zip(reversed(names[:count]), reversed(function.__defaults__ or ())))
        given.update(function.__kwdefaults__ or {})
        kinds = [Kind.POSITIONAL_ONLY] * code.co_posonlyargcount + [Kind.EITHER] * (count - code.co_posonlyargcount)
        kinds += [Kind.KEYWORD_ONLY] * code.co_kwonlyargcount
        kinds += [Kind.VARARGS] * bool(code.co_flags & inspect.CO_VARARGS)
        kinds += [Kind.KWARGS] * bool(code.co_flags & inspect.CO_VARKEYWORDS)
        texts = {name: spell(value) if self._scope.has(function) else "..." for name, value in given.items()}
        params = [Param(name, kind, texts.get(name)) for name, kind in zip(names, kinds)]
        return tuple(sorted(params, key=lambda param: param.kind))

    def inspected(self, value: Any) -> Params:
        try:
            signature = inspect.signature(value, **UNEVALUATED)
        except Exception:
            return None
        return self._converted(signature, not any(type(layer) is FunctionType for layer in layers(value)))

    def _converted(self, signature: inspect.Signature, compiled: bool) -> Params:
        return tuple(
            Param(name, KINDS[param.kind], None if param.default is param.empty else spell(param.default, compiled))
            for name, param in signature.parameters.items()
        )
