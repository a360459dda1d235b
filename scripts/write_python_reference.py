"""Writes the Python reference in docs/reference from the docstrings. It needs numpy.

Signatures and texts are read from the sources, so every version of Python gives the same pages.
"""

import argparse
import ast
import copy
import dataclasses
import functools
import importlib
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

#: For each page, its title and its modules. A name appears once, under the first that offers it.
PAGES = {
    "python-iron.md": (
        "`aie.iron`",
        "aie.iron aie.iron.device aie.iron.controlflow aie.iron.algorithms",
    ),
    "python-kernels.md": ("`aie.iron.kernels`", "aie.iron.kernels"),
    "python-utils.md": (
        "`aie.utils` and taplib",
        """aie.helpers.taplib aie.utils aie.utils.trace aie.utils.compile aie.utils.config
        aie.utils.verify aie.utils.benchmark aie.utils.hostruntime.argparse
        aie.utils.hostruntime.cli aie.utils.test aie.utils.ml
        aie.utils.hostruntime.xrtruntime.parameter_scratchpad""",
    ),
    "python-tessera.md": ("`tessera`", "tessera"),
}
NOTICE = "Generated from the docstrings by `make reference`."
TABLE_HEADS = {"Args": "Argument", "Attributes": "Attribute"}
WIDTH = 100

Function = ast.FunctionDef
Definition = ast.FunctionDef | ast.ClassDef


def is_ours(thing: object) -> bool:
    is_defined = inspect.isclass(thing) or inspect.isfunction(thing)
    return is_defined and thing.__module__.partition(".")[0] in ("aie", "tessera")


@functools.cache
def definitions_in(module: str) -> dict[str, Definition]:
    """Of overloads, the last, which is the one that runs."""
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {node.name: node for node in tree.body if isinstance(node, (Function, ast.ClassDef))}


def definition_of(thing: Any) -> Definition:
    return definitions_in(thing.__module__)[thing.__name__]


def prose(docstring: str) -> str:
    """Markdown, with a table for each section of arguments or attributes."""

    def table(section: re.Match[str]) -> str:
        entries = re.split(r"(?m)^    (\S+): ", section[2])[1:]
        rows = [
            f"| `{name}` | {' '.join(text.split())} |\n"
            for name, text in zip(entries[::2], entries[1::2], strict=True)
        ]
        return f"| {TABLE_HEADS[section[1]]} | Meaning |\n|---|---|\n{''.join(rows)}"

    return re.sub(r"(?m)^(Args|Attributes):\n((?:    .*\n)+)", table, docstring + "\n").strip()


def parameters(function: Function, owner: Any) -> str:
    """Without annotations, `self` and private keywords, and with the values of constants."""
    bare = copy.deepcopy(function.args)
    for node in ast.walk(bare):
        if isinstance(node, ast.arg):
            node.annotation = None
    constants = vars(sys.modules[owner.__module__])

    def shown(default: re.Match[str]) -> str:
        value = constants.get(default[1])
        return f"={value!r}" if isinstance(value, int | float | str) else default[0]

    text = re.sub(r"=(\w+)", shown, re.sub(r", _\w+=None", "", ast.unparse(bare)))
    return re.sub(r"^(self|cls)\b(, )?(/, )?", "", text)


def constructor(kind: Any) -> str | None:
    """The parameters of a class that has a constructor of ours."""
    for base in filter(is_ours, kind.__mro__):
        body = definition_of(base).body
        for node in body:
            if isinstance(node, Function) and node.name == "__init__":
                return parameters(node, base)
        if "__dataclass_fields__" in vars(base):
            given = {x.name for x in dataclasses.fields(base) if x.init and x.name[0] != "_"}
            fields = [x for x in body if isinstance(x, ast.AnnAssign)]
            return ", ".join(field_of(x) for x in fields if ast.unparse(x.target) in given)
    return None


def field_of(field: ast.AnnAssign) -> str:
    name, value = ast.unparse(field.target), field.value
    return name if value is None or isinstance(value, ast.Call) else f"{name}={ast.unparse(value)}"


def signature(name: str, listed: str) -> str:
    text = textwrap.fill(f"{name}({listed})", WIDTH, subsequent_indent="    ")
    return f"```python\n{text}\n```"


def members(kind: Any) -> Iterator[tuple[str, str]]:
    """How each public member is written, and its text. Bases with no entry add theirs."""
    body = definition_of(kind).body
    yield from attributes(body)
    for node in body:
        if not isinstance(node, Function):
            continue
        text = ast.get_docstring(node) or ""
        if node.name == "__init__":
            yield from attributes(node.body)
        elif node.name[0] != "_" or (node.name.endswith("__") and text):
            is_attribute = any(
                re.search("property|setter", ast.unparse(x)) for x in node.decorator_list
            )
            yield node.name + ("" if is_attribute else f"({parameters(node, kind)})"), text
    for base in kind.__bases__:
        if is_ours(base) and not is_offered(base):
            yield from members(base)


def attributes(statements: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    """Assignments that a string follows."""
    for statement, following in zip(statements, statements[1:], strict=False):
        match statement, following:
            case ast.AnnAssign(target) | ast.Assign([target]), ast.Expr(ast.Constant(str(text))):
                name = ast.unparse(target).removeprefix("self.")
                if name[0] != "_":
                    yield name, inspect.cleandoc(text)


def entry(name: str, thing: Any) -> Iterator[str]:
    node = definition_of(thing)
    yield f"### `{name}`"
    listed = parameters(node, thing) if isinstance(node, Function) else constructor(thing)
    if listed is not None:
        yield signature(name, listed)
    yield prose(ast.get_docstring(node) or "")
    if isinstance(node, ast.ClassDef):
        bases = [f"`{base.__name__}`" for base in thing.__bases__ if is_offered(base)]
        yield f"Extends {' and '.join(bases)}." if bases else ""
        texts: dict[str, str] = {}
        for written, text in members(thing):
            texts[written] = texts.get(written) or textwrap.indent(prose(text), "  ").lstrip()
        yield "\n".join(
            f"- `{written}`: {text}".removesuffix(": ") for written, text in texts.items()
        )


@functools.cache
def offered_by(module_name: str) -> dict[str, Any]:
    module = importlib.import_module(module_name)
    defined = definitions_in(module_name).items()
    own = [name for name, node in defined if name[0] != "_" and ast.get_docstring(node)]
    things = {name: getattr(module, name) for name in vars(module).get("__all__", own)}
    things = {name: inspect.unwrap(x) if callable(x) else x for name, x in things.items()}
    return {name: thing for name, thing in things.items() if is_ours(thing)}


def is_offered(kind: type) -> bool:
    modules = [name for _, names in PAGES.values() for name in names.split()]
    is_exception = issubclass(kind, Exception) and kind.__module__ == "builtins"
    return is_exception or any(kind in offered_by(name).values() for name in modules)


def pages() -> Iterator[tuple[Path, str]]:
    homes: dict[type, str] = {}
    for file, (title, modules) in PAGES.items():
        blocks = [f"# {title}", NOTICE]
        for module in modules.split():
            offered = offered_by(module)
            blocks += [f"## Module `{module}`", prose(inspect.getdoc(sys.modules[module]) or "")]
            elsewhere = [
                f"[`{name}`]({homes[thing]})" for name, thing in offered.items() if thing in homes
            ]
            blocks.append(f"It also offers {', '.join(elsewhere)}." if elsewhere else "")
            for name, thing in offered.items():
                if thing not in homes:
                    homes[thing] = f"{file}#{name.lower()}"
                    blocks += entry(name, thing)
        yield ROOT / "docs/reference" / file, "\n\n".join(filter(None, blocks)) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say which pages are stale")
    options = parser.parse_args()
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(ROOT / "python"))

    stale = {path: text for path, text in pages() if not path.exists() or path.read_text() != text}
    for path, text in stale.items():
        if options.check:
            print(f"{path} is stale; run `make reference`", file=sys.stderr)
        else:
            path.write_text(text)
    return 1 if options.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
