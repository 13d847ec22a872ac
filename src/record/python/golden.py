"""Members, and the text in which they reach gitapi: version 1 of docs/recorded-format.md."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

MODULE = "<class 'module'>"
CLASS = "<class 'type'>"
PROPERTY = "<class 'property'>"
FIELD = "field"
TYPE_ALIAS = "type alias"

ESCAPES = {code: f"\\{code:03o}" for code in [*range(32), 127]} | {ord("\\"): "\\\\", ord('"'): '\\"'}


class Kind(IntEnum):
    """The kinds of parameter, numbered as `inspect` numbers them."""

    POSITIONAL_ONLY = 0
    EITHER = 1
    VARARGS = 2
    KEYWORD_ONLY = 3
    KWARGS = 4


class Param(NamedTuple):
    name: str
    kind: Kind
    default: str | None = None


class Member(NamedTuple):
    mtype: str | None = None  # None for a callable.
    params: tuple[Param, ...] | None = None  # None where the signature is hidden.
    binding: str = ""
    asynchronous: str = ""
    abstract: bool = False
    read_only: bool = False
    value: str = ""
    deprecated: str = ""
    origin: str = ""
    see: str = ""
    foreign: bool = False
    unlisted: bool = False
    final: bool = False  # The source cannot overrule `unlisted`.


# Subclasses and aliases repeat nearly every member. Each is kept, so that its id stays its own.
TEXTS: dict[tuple[str, int], tuple[Member, str]] = {}


def quoted(text: str) -> str:
    plain = text.isprintable() and '"' not in text and "\\" not in text
    return f'"{text if plain else text.translate(ESCAPES)}"'


@cache
def signature_fields(params: tuple[Param, ...]) -> list[str]:
    positional = [param for param in params if param.kind <= Kind.EITHER]
    defaults = [param.default for param in positional if param.default is not None]
    stars = {param.kind: param.name for param in params}
    argspec = (
        f"args={[param.name for param in positional]}, varargs={stars.get(Kind.VARARGS)}, "
        f"keywords={stars.get(Kind.KWARGS)}, defaults={defaults or None}"
    )
    fields = [f"argspec: {quoted(argspec)}"]
    if Kind.POSITIONAL_ONLY in stars:
        fields.append(f"positional_only: {sum(param.kind == Kind.POSITIONAL_ONLY for param in positional)}")
    for name, _, default in sorted(param for param in params if param.kind == Kind.KEYWORD_ONLY):
        fields.append(f"keyword_only: {quoted(name if default is None else f'{name}={default}')}")
    return fields


def member_text(name: str, member: Member) -> str:
    fields = [f"name: {quoted(name)}"]
    if member.mtype is not None:
        fields.append(f"mtype: {quoted(member.mtype)}")
    if member.params is not None:
        fields += signature_fields(member.params)
    if member.binding:
        fields.append(f"binding: {member.binding}")
    if member.asynchronous:
        fields.append(f"async: {member.asynchronous}")
    if member.abstract:
        fields.append("abstract: true")
    if member.read_only:
        fields.append("read_only: true")
    if member.value:
        fields.append(f"value: {quoted(member.value)}")
    if member.deprecated:
        fields.append(f"deprecated: {quoted(member.deprecated)}")
    if member.origin:
        fields.append(f"origin: {quoted(member.origin)}")
    if member.see:
        fields.append(f"see: {quoted(member.see)}")
    if member.foreign:
        fields.append("foreign: true")
    if member.final:
        fields.append("final: true")
    if member.unlisted:
        fields.append("unlisted: true")
    return f"{'member_method' if member.mtype is None else 'member'} {{ {' '.join(fields)} }}\n"


def record_text(path: str, members: dict[str, Member], lineage: Iterable[str] = ()) -> str:
    lines = [f"is_instance: {quoted(f'<class {name!r}>')}\n" for name in lineage]
    body = "tf_class" if lines else "tf_module"
    for name, member in sorted(members.items()):
        if (name, id(member)) not in TEXTS:
            TEXTS[name, id(member)] = member, member_text(name, member)
        lines.append(TEXTS[name, id(member)][1])
    return f"path: {quoted(path)}\nrecorded: 1\n{body} {{\n{''.join(lines)}}}\n"
