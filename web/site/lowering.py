"""Rewrites ordinary typed Python into source that MicroPython can run.

The rewrite removes everything that exists only for the type checker. It also writes out the
`__init__` of each dataclass, since MicroPython's compiler discards the annotations that describe
its fields. Each statement stays on its own line number, so that tracebacks point into the source.
"""

import ast
import dataclasses
import importlib

from rules.engine import fields_of

_TYPING_MODULES = ("__future__", "typing", "collections.abc", "types")


def lower(source: str, module: str) -> str:
    """Return the source of the named module, rewritten for MicroPython."""
    return _unparse_on_original_lines(_Lowering(module).visit(ast.parse(source)))


def _unparse_on_original_lines(tree: ast.Module) -> str:
    """Return the tree as source, with blank lines added to keep each statement's line number.

    A statement that spanned several lines is written on the first of them, and statements that
    shared a line still do.
    """
    text = ast.unparse(ast.fix_missing_locations(tree))
    pairs = zip(_statements(ast.parse(text)), _statements(tree), strict=True)
    original_line = {written.lineno: original.lineno for written, original in pairs}
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        original = original_line.get(number, 0)
        if original and original == original_line.get(number - 1):
            lines[-1] += (" " if lines[-1].endswith(":") else "; ") + line.strip()
        elif line:
            lines += [""] * (original - 1 - len(lines)) + [line]
    return "\n".join(lines)


def _statements(node: ast.AST) -> list[ast.stmt | ast.ExceptHandler]:
    """Return the statements and `except` clauses within a node, at any depth and in order."""
    found: list[ast.stmt | ast.ExceptHandler] = []
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt | ast.ExceptHandler):
            found += [child, *_statements(child)]
    return found


def _is_named(node: ast.AST | None, name: str) -> bool:
    """Say whether a syntax node is the bare identifier `name`."""
    return isinstance(node, ast.Name) and node.id == name


def _calls(node: ast.AST | None, name: str) -> bool:
    """Say whether a syntax node is a call of the function `name`."""
    return isinstance(node, ast.Call) and _is_named(node.func, name)


class _Lowering(ast.NodeTransformer):
    def __init__(self, module: str) -> None:
        self._module = module

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        """Drop imports that are only for typing, and import `Record` in place of `dataclass`."""
        if node.module == "dataclasses":
            node.names = [ast.alias("Record") if a.name == "dataclass" else a for a in node.names]
        return None if node.module in _TYPING_MODULES else node

    def visit_If(self, node: ast.If) -> ast.AST | None:
        """Drop an `if TYPE_CHECKING` block."""
        return None if _is_named(node.test, "TYPE_CHECKING") else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        """Drop an assignment that defines a `TypeVar`."""
        return None if _calls(node.value, "TypeVar") else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        """Strip an annotation: a bare one becomes `pass`, and a type alias is set to None."""
        if node.value is None:
            return ast.copy_location(ast.Pass(), node)
        # A type alias is set to None and not removed, because other modules import its name.
        is_alias = _is_named(node.annotation, "TypeAlias")
        value = ast.Constant(None) if is_alias else self.visit(node.value)
        return ast.copy_location(ast.Assign([node.target], value), node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """Replace a docstring with `pass`, since it could take more lines when written again."""
        is_docstring = isinstance(node.value, ast.Constant)
        return ast.copy_location(ast.Pass(), node) if is_docstring else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Replace `cast(type, value)` with the value."""
        self.generic_visit(node)
        return node.args[1] if _calls(node, "cast") else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """Turn an f-string into a call of `format`, as MicroPython misreads some f-strings."""
        template, values = "", []
        for piece in node.values:
            if isinstance(piece, ast.FormattedValue):
                spec = piece.format_spec
                conversion = f"!{chr(piece.conversion)}" if piece.conversion > 0 else ""
                layout = f":{ast.literal_eval(ast.unparse(spec)[1:])}" if spec else ""
                template += "{" + conversion + layout + "}"
                values.append(self.visit(piece.value))
            elif isinstance(piece, ast.Constant):
                template += str(piece.value).replace("{", "{{").replace("}", "}}")
        return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), values, [])

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """Strip generics from the bases, and turn a dataclass into a `Record` with `__init__`."""
        bases = [base.value if isinstance(base, ast.Subscript) else base for base in node.bases]
        node.bases = [base for base in bases if not _is_named(base, "Generic")]
        if any(_calls(decorator, "dataclass") for decorator in node.decorator_list):
            is_derived = bool(node.bases) and dataclasses.is_dataclass(self._class(node).__base__)
            node.body.append(self._initialiser(node, is_derived))
            node.decorator_list = []
            node.bases += [] if is_derived else [ast.Name("Record", ast.Load())]
        return self.generic_visit(node)

    def _class(self, node: ast.ClassDef) -> type:
        """Return the class that this definition makes on CPython."""
        found: type = getattr(importlib.import_module(self._module), node.name)
        return found

    def _default(self, node: ast.ClassDef, line: ast.AnnAssign) -> str:
        """Return the source of a field's default within its class body, or "" if it has none.

        Until the class exists, a field that is declared with `stored` only carries its default.
        """
        name = ast.unparse(line.target)
        if not self._module.startswith("rules."):  # The page's modules run only in a browser.
            return name
        record = self._class(node)
        if name not in vars(record):
            return ""
        is_declared = name in [field.name for field in fields_of(record)]
        return f"{name}.default" if is_declared and isinstance(line.value, ast.Call) else name

    def _initialiser(self, node: ast.ClassDef, is_derived: bool) -> ast.stmt:
        """Return a dataclass's `__init__`. It fits on the blank line that follows the class."""
        own = [line for line in node.body if isinstance(line, ast.AnnAssign)]
        # This maps each field, in order, to the source of its default, or to "" if it has none.
        defaults: dict[str, str] = {}
        if is_derived:
            for field in dataclasses.fields(self._class(node)):
                inherited = f"{ast.unparse(node.bases[0])}.{field.name}"
                defaults[field.name] = "" if field.default is dataclasses.MISSING else inherited
        for line in own:
            name = ast.unparse(line.target)
            defaults[name] = self._default(node, line) if line.value else defaults.get(name, "")
        parameters = ", ".join(
            f"{n}={default}" if default else n for n, default in defaults.items()
        )
        body = "; ".join(f"self.{name} = {name}" for name in defaults)
        return ast.parse(f"def __init__(self, {parameters}): {body}").body[0]
