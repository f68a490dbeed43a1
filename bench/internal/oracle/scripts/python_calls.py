"""Lists the calls in a repository's Python files with their definitions, by jedi.

Usage, in the repository's root: python_calls.py IMPORT_ROOT

It prints a line of JSON for each file, in the shape of File in oracle.go.
"""

import ast
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import jedi
from jedi.api.classes import Name

Function = ast.FunctionDef | ast.AsyncFunctionDef
Target = dict[str, str | int]
# Targets are found by the path and the line of a "def".
Targets = dict[tuple[Path, int], Target]


def functions(node: ast.AST) -> Iterator[Function]:
    """Yields the functions of a module or a class, with those under "if" and "try"."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Function):
            yield child
        elif not isinstance(child, ast.expr | ast.ClassDef):
            yield from functions(child)


def scopes(node: ast.AST) -> Iterator[ast.AST]:
    """Yields a module, and those of its classes that are outside any function."""
    if isinstance(node, ast.Module | ast.ClassDef):
        yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr | Function):
            yield from scopes(child)


def is_decorated(function: Function, *endings: str) -> bool:
    return any(ast.unparse(decorator).endswith(endings) for decorator in function.decorator_list)


def find_targets(path: Path, module: ast.Module) -> Targets:
    targets: Targets = {}
    for scope in scopes(module):
        latest: dict[str, Target] = {}
        # Going backwards meets an implementation before its overloads.
        for function in reversed(list(functions(scope))):
            name = function.name
            is_implicit = name.startswith("__") and name.endswith("__")
            if is_implicit or is_decorated(function, "property", ".setter", ".deleter"):
                continue
            if name not in latest or not is_decorated(function, "overload"):
                latest[name] = {"path": str(path), "line": function.lineno, "name": name}
            targets[path.resolve(), function.lineno] = latest[name]
    return targets


def called_names(module: ast.Module) -> Iterator[tuple[str, int, int, bool]]:
    """Yields each called name, its line, the byte at which it ends, and whether it is a decorator without brackets."""
    for node in ast.walk(module):
        called = [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])
        for name in called:
            if isinstance(name, ast.Name | ast.Attribute) and name.end_lineno and name.end_col_offset:
                text = name.id if isinstance(name, ast.Name) else name.attr
                yield text, name.end_lineno, name.end_col_offset, not isinstance(node, ast.Call)


def resolve(definitions: list[Name], targets: Targets) -> dict[str, object]:
    """Returns the outcome of a call. It is unresolved unless all of jedi's definitions agree."""
    found = [targets.get((d.module_path, d.line)) if d.type == "function" else None for d in definitions]
    if not found or any(target != found[0] for target in found):
        return {"resolved": False}
    return {"resolved": True, "target": found[0]}


def main() -> None:
    # With this, jedi guesses a parameter's type from a few of the function's callers, which takes very long.
    jedi.settings.dynamic_params = False
    listing = subprocess.check_output(["git", "ls-files", "-z", "*.py"], text=True)
    modules = {Path(name): ast.parse(Path(name).read_bytes(), name) for name in listing.split("\0") if name}
    targets: Targets = {}
    for path, module in modules.items():
        targets |= find_targets(path, module)
    target_names = {target["name"] for target in targets.values()}

    search_path = [str(Path(sys.argv[1]).resolve()), *sys.path[1:]]
    project = jedi.Project(Path.cwd(), sys_path=search_path)
    for path, module in modules.items():
        script = jedi.Script(path=path.resolve(), project=project, environment=jedi.InterpreterEnvironment())
        lines = path.read_bytes().splitlines()
        aliases = {node.asname for node in ast.walk(module) if isinstance(node, ast.alias)}
        calls = []
        for name, line, end, is_decorator in called_names(module):
            outcome: dict[str, object] = {"resolved": False}
            if name not in target_names and name not in aliases:
                outcome = {"resolved": True}  # It cannot lead to a target, so the time to ask is saved.
            elif not is_decorator:
                column = len(lines[line - 1][:end].decode())
                outcome = resolve(script.goto(line, column, follow_imports=True), targets)
            calls.append({"line": line, "name": name} | outcome)
        print(json.dumps({"path": str(path), "calls": calls}))


main()
