#!/usr/bin/env python3
"""Prints src/python/names/resolve/standard_library.txt from the Python that runs it, which must be 3.13 or later.

One line lists the modules. Each other line is a class, and then its words:

    <BASE        an ancestor, in the order of resolution
    !abc         its metaclass is ABCMeta; !slots and !unhashable are said of its instances
    name(a,b=)   a method without its receiver, where `=` marks a default and `?` hides the parameters
    ^name(a)     a class method, and +name(a) a static one
    .name        a descriptor, and a bare name any other value
"""

from __future__ import annotations

import abc
import builtins
import importlib
import inspect
import sys
from collections.abc import Iterator

BASES = {
    "abc": "ABC ABCMeta",
    "argparse": "Action ArgumentParser Namespace",
    "ast": "NodeVisitor NodeTransformer",
    "asyncio": "Protocol",
    "collections": "ChainMap Counter OrderedDict UserDict UserList defaultdict deque",
    "collections.abc": "AsyncGenerator AsyncIterator Awaitable Callable Coroutine Generator Hashable ItemsView "
    "KeysView MutableMapping MutableSequence MutableSet ValuesView",
    "contextlib": "AbstractAsyncContextManager AbstractContextManager ContextDecorator",
    "datetime": "datetime timedelta tzinfo",
    "enum": "Enum Flag IntEnum IntFlag StrEnum",
    "functools": "cached_property partial",
    "http.cookiejar": "CookieJar",
    "http.server": "BaseHTTPRequestHandler HTTPServer",
    "io": "BufferedIOBase BytesIO RawIOBase StringIO TextIOWrapper UnsupportedOperation",
    "json": "JSONDecodeError JSONDecoder JSONEncoder",
    "logging": "Filter Formatter Logger LoggerAdapter StreamHandler",
    "socketserver": "ForkingMixIn ThreadingMixIn",
    "string": "Formatter Template",
    "textwrap": "TextWrapper",
    "threading": "Thread local",
    "types": "ModuleType SimpleNamespace",
    "urllib.request": "Request",
}
OTHER_MODULES = "ConfigParser Cookie Queue StringIO UserDict __builtin__ cPickle cStringIO cgi distutils httplib imp "
OTHER_MODULES += "sets thread typing_extensions urllib2 urlparse"
OPERATORS = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and xor or"
PROTOCOLS = (
    "call len iter next reversed contains getitem setitem delitem missing class_getitem enter exit aenter aexit "
    "await aiter anext get set delete set_name bool int float complex index bytes neg pos abs invert round trunc "
    "floor ceil lt le gt ge eq format repr str"
)
SPECIAL = {f"__{name}__" for name in PROTOCOLS.split()}
SPECIAL |= {f"__{side}{name}__" for name in OPERATORS.split() for side in ("", "r", "i")}


def parameters(function: object, skipped: int) -> str:
    try:
        found = list(inspect.signature(function).parameters.values())[skipped:]  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return "?"
    plain = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0) for each in found
    ]
    plain.sort(key=lambda each: (each.kind, each.name if each.kind == each.KEYWORD_ONLY else ""))
    return str(inspect.Signature(plain))[1:-1].replace("=0", "=").replace(" ", "")


def members(cls: type) -> Iterator[str]:
    # Python's own exceptions are all called like the first.
    is_plain_exception = cls.__module__ == "builtins" and BaseException in cls.__mro__[1:]
    if {"__init__", "__new__"} & vars(cls).keys() and not is_plain_exception:
        yield f"__init__({parameters(cls, 0)})"
    for name, raw in sorted(vars(cls).items()):
        kind = type(raw).__name__
        if (name.startswith("_") and name not in SPECIAL) or raw is None:
            continue
        if name in SPECIAL:
            yield f"{name}(?)"
        elif kind.startswith("classmethod") or kind == "staticmethod":
            yield f"{'+' if kind == 'staticmethod' else '^'}{name}({parameters(getattr(cls, name), 0)})"
        elif inspect.isroutine(raw) and callable(raw):
            yield f"{name}({parameters(raw, 1)})"
        else:
            yield "." * hasattr(raw, "__get__") + name


def name_of(cls: type) -> str | None:
    """Its public name. The classes of `io` have private twins, which go by the same."""
    if cls.__module__ == "builtins":
        return cls.__name__
    parts = cls.__module__.lstrip("_").split(".")
    for module in (".".join(parts[:length]) for length in range(1, len(parts) + 1)):
        name = cls.__name__.lstrip("_") if module == "io" else cls.__name__
        if not name.startswith("_") and hasattr(sys.modules.get(module), name):
            return f"{module}.{name}"
    return None


def main() -> None:
    wanted = [each for name, each in vars(builtins).items() if isinstance(each, type) and not name.startswith("_")]
    wanted += [getattr(importlib.import_module(home), name) for home, names in BASES.items() for name in names.split()]
    lines: dict[str, list[str]] = {}
    for cls in sorted({base for each in wanted for base in each.__mro__[:-1]}, key=repr):
        if name := name_of(cls):
            traits = {
                "!abc": isinstance(cls, abc.ABCMeta),
                "!slots": not cls.__dictoffset__,
                "!unhashable": cls.__hash__ is None,
            }
            words = [f"<{base}" for base in map(name_of, cls.__mro__[1:-1]) if base and base != name]
            lines.setdefault(name, []).extend(
                [*words, *(word for word, holds in traits.items() if holds), *members(cls)]
            )
    print("# Written by scripts/standard_library.py.")
    modules = {name for name in sys.stdlib_module_names if not name.startswith("_")} | set(OTHER_MODULES.split())
    print("modules", *sorted(modules))
    for name, words in sorted(lines.items()):
        print(name, *dict.fromkeys(words))


if __name__ == "__main__":
    main()
