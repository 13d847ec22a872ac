"""Spells a default that no source shows, so that it reads the same on every run, machine and version of Python."""

from __future__ import annotations

import math
import re
import sys
from enum import Enum, Flag
from types import ModuleType
from typing import Any

from .objects import RESPELLED, home_of, is_a, is_type_alias, peek

SCALARS = (type(None), bool, int, float, complex, str, bytes)
CONTAINERS: dict[type, str] = {
    tuple: "({})",
    list: "[{}]",
    set: "{{{}}}",
    frozenset: "frozenset({{{}}})",
    dict: "{{{}}}",
}
WITH_STABLE_REPR = ("decimal.Decimal", "fractions.Fraction", "datetime.timedelta", "builtins.range")
DEEPEST = 4
MOST_ITEMS = 50


class ComputedError(Exception):
    """The value may be a path, a time or another fact of this machine."""


def spell(value: object, trusted: bool = False) -> str:
    """What is `trusted` is written in the package, as the default that an extension module declares is."""
    try:
        return spelled(value, trusted, 0)
    except ComputedError:
        return f"<{type(value).__name__}>"


def spelled(value: Any, trusted: bool, depth: int) -> str:
    kind = type(value)
    if kind in SCALARS:
        if value == sys.maxsize or not (trusted or is_commonplace(value)):
            raise ComputedError
        return ascii(value)
    if type(kind) is not type or kind not in CONTAINERS or depth == DEEPEST or len(value) > MOST_ITEMS:
        return named(value)
    if not value:
        return repr(value)
    items = [spelled(item, trusted, depth + 1) for item in value]
    if kind is dict:
        items = [f"{key}: {spelled(item, trusted, depth + 1)}" for key, item in zip(items, value.values())]
    text = ", ".join(items if kind in (tuple, list) else sorted(items))
    return CONTAINERS[kind].format(text + "," if kind is tuple and len(items) == 1 else text)


def is_commonplace(value: Any) -> bool:
    if type(value) in (str, bytes):
        return len(value) <= 1
    if type(value) is float:
        return not math.isfinite(value) or value in (0, 1)
    return value is None or (type(value) is not complex and -5 <= value <= 256)


def named(value: Any) -> str:
    kind = type(value)
    full_name = f"{home_of(kind)}.{kind.__name__}"
    if is_a(value, Enum):
        return enum_member(value)
    if value is ... or full_name in WITH_STABLE_REPR:
        return repr(value)
    if kind is re.Pattern:
        return f"<re.compile({value.pattern!a})>"
    if full_name == "dataclasses._HAS_DEFAULT_FACTORY_CLASS":
        return "<factory>"
    if is_type_alias(value):
        return "<type alias>"
    name = peek(value, "__name__")
    if type(name) is str and (callable(value) or is_a(value, ModuleType)):
        sort = "class" if is_a(value, type) else "function" if callable(value) else "module"
        return f"<{sort} {'os.path' if value is sys.modules['os.path'] else name.strip('<>')}>"
    return f"<{RESPELLED.get(full_name.replace('._local', ''), full_name).rpartition('.')[2]} object>"


def enum_member(value: Enum) -> str:
    kind = type(value)
    members = {member._name_: member for member in kind.__members__.values()}
    if members.get(value._name_) is value or not isinstance(value, Flag):
        return f"{kind.__name__}.{value._name_}"
    bits = sorted((member._value_, name) for name, member in members.items() if bin(member._value_).count("1") == 1)
    return " | ".join(f"{kind.__name__}.{name}" for bit, name in bits if value._value_ & bit) or f"{kind.__name__}(0)"
