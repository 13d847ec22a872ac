"""Prints what CPython's parser finds in every Nth file of its standard library. Python 2.7 runs it too."""

import ast
import io
import os
import re
import sys
import tokenize
import warnings

HAS_SPANS = sys.version_info >= (3, 8)
KINDS = {
    "Name": "Name",
    "Attribute": "Attribute",
    "Call": "Call",
    "Subscript": "Subscript",
    "Lambda": "Lambda",
    "IfExp": "IfExp",
    "Compare": "Compare",
    "BoolOp": "BoolOp",
    "Await": "Await",
    "FunctionDef": "Def",
    "AsyncFunctionDef": "Def",
    "ClassDef": "Def",
    "Assign": "Assign",
    "AugAssign": "Assign",
    "AnnAssign": "Assign",
    "Import": "Import",
    "ImportFrom": "Import",
    "Return": "Return",
    "For": "For",
    "AsyncFor": "For",
    "While": "While",
}
WITH_SPANS = {"BinOp": "BinOp", "UnaryOp": "UnaryOp", "List": "List", "Dict": "Dict", "Try": "Try", "TryStar": "Try"}


def parts(node):
    kind = type(node).__name__
    if kind == "match_case":
        return node.body + [node.guard] * bool(node.guard)
    if kind in ("JoinedStr", "TemplateStr") and sys.version_info < (3, 12):
        return []  # its fields have no places of their own
    if kind == "TypeAlias":
        return node.type_params + [node.value]
    return list(ast.iter_child_nodes(node))


def describe(data, tree):
    starts = [0] + [found.end() for found in re.finditer(b"\r\n?|\n", data)]
    todo = [(tree, None)]
    while todo:
        node, parent = todo.pop()
        todo += [(part, node) for part in parts(node)]
        name = type(node).__name__
        kind = KINDS.get(name) or (HAS_SPANS and WITH_SPANS.get(name))
        if name == "BinOp" and isinstance(parent, ast.BinOp) and HAS_SPANS:
            in_run = type(parent.op) is type(node.op) and parent.left is node
            kind = None if in_run and (parent.lineno, parent.col_offset) == (node.lineno, node.col_offset) else kind
        if kind and HAS_SPANS:
            begin, end = starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset
            yield "{} {} {} {}".format(kind, node.lineno, begin, end)
        elif kind in ("Def", "Attribute", "Assign", "Import", "Return", "Lambda"):
            yield "{} {}".format(kind, getattr(node, "name", getattr(node, "attr", "")))


def main():
    warnings.simplefilter("ignore")
    top = os.path.dirname(os.__file__)
    paths = [os.path.join(folder, name) for folder, _, names in os.walk(top) for name in names]
    paths = sorted(path for path in paths if path.endswith(".py") and "site-packages" not in path)
    print("spans" if HAS_SPANS else "names")
    print("fields" if sys.version_info >= (3, 12) else "no fields")
    for path in paths[:: int(sys.argv[1])]:
        with open(path, "rb") as file:
            data = file.read()
        try:
            tree = ast.parse(data)
        except (SyntaxError, ValueError, MemoryError):
            continue
        if HAS_SPANS:
            data = data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0]).encode()
        print("\t".join([path] + sorted(describe(data, tree))))


main()
