"""Lists the calls in a C or C++ project with their definitions, by libclang.

Usage, in the repository's root: c_calls.py FOLDER_OF_COMPILE_COMMANDS

It prints a line of JSON for each file, in the shape of File in oracle.go. It asks clang about each name that stands
before a bracket, so a call in the body of a macro, or in a branch that is not compiled, comes out as unresolved.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from clang.cindex import CompilationDatabase, Cursor, CursorKind, Index, SourceLocation, TranslationUnit, conf

ROOT = Path.cwd()
# The first alternatives pass over comments, strings and characters.
CALL = re.compile(
    rb"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b([A-Za-z_]\w*)\s*(?:<[\w\s:,*&<>]*>)?\(""",
    re.DOTALL,
)
FUNCTIONS = (CursorKind.FUNCTION_DECL, CursorKind.CXX_METHOD, CursorKind.FUNCTION_TEMPLATE)


@dataclass
class Call:
    line: int
    name: str
    symbol: str | None  # clang's name for what is called, which is the same in every file


def translation_units(folder: str) -> Iterator[TranslationUnit]:
    """Yields each source file once, parsed."""
    # The package of libclang lacks the compiler's own headers, such as stddef.h.
    builtin = subprocess.check_output(["cc", "-print-file-name=include"], text=True).strip()
    commands = CompilationDatabase.fromDirectory(str(ROOT / folder)).getAllCompileCommands()
    for command in {command.filename: command for command in commands}.values():
        os.chdir(command.directory)
        yield Index.create().parse(None, [*list(command.arguments)[1:], "-isystem", builtin])


def symbol_of(function: Cursor | None) -> str | None:
    """Returns the same for all instances of a template, and None for a call that depends on a template's argument."""
    if function is None or function.kind == CursorKind.OVERLOADED_DECL_REF:
        return None
    template = conf.lib.clang_getSpecializedCursorTemplate(function)
    return str(function.get_usr()) if template is None else symbol_of(template)


def calls_in(unit: TranslationUnit, filename: str, definitions: dict[str, set[tuple[Path, int]]]) -> Iterator[Call]:
    """Yields the calls of a file, and adds its functions to the definitions."""
    path = Path(filename).resolve()
    text = path.read_bytes()
    file = unit.get_file(filename)
    for match in CALL.finditer(text):
        if not match[1]:
            continue
        name = match[1].decode()
        # For a name in the argument of a macro, clang would give the line of the macro.
        line = text.count(b"\n", 0, match.start()) + 1
        cursor = Cursor.from_location(unit, SourceLocation.from_offset(unit, file, match.start()))
        if cursor is None or cursor.spelling != name:
            yield Call(line, name, None)
        elif cursor.kind in FUNCTIONS and cursor.location.offset == match.start():
            if cursor.is_definition() or cursor.is_pure_virtual_method():
                definitions.setdefault(cursor.get_usr(), set()).add((path, line))
        elif cursor.kind in (CursorKind.DECL_REF_EXPR, CursorKind.MEMBER_REF_EXPR):
            yield Call(line, name, symbol_of(cursor.referenced))
        else:
            yield Call(line, name, None)


def describe(call: Call, definitions: dict[str, set[tuple[Path, int]]]) -> dict[str, object]:
    places = definitions.get(call.symbol or "", set())
    # Several programs of a project may each define a function of the same name.
    resolved = call.symbol is not None and len(places) <= 1
    description: dict[str, object] = {"line": call.line, "name": call.name, "resolved": resolved}
    if len(places) == 1:
        [(path, line)] = places
        description["target"] = {"path": str(path.relative_to(ROOT)), "line": line, "name": call.name}
    return description


def main() -> None:
    listing = subprocess.check_output(["git", "ls-files", "-z"], text=True)
    tracked = {ROOT / name for name in listing.split("\0")}
    definitions: dict[str, set[tuple[Path, int]]] = {}
    calls: dict[Path, list[Call]] = {}
    for unit in translation_units(sys.argv[1]):
        for filename in [unit.spelling, *(inclusion.include.name for inclusion in unit.get_includes())]:
            path = Path(filename).resolve()
            if path in tracked and path not in calls:
                calls[path] = list(calls_in(unit, filename, definitions))
    for path, found in calls.items():
        described = [describe(call, definitions) for call in found]
        print(json.dumps({"path": str(path.relative_to(ROOT)), "calls": described}))


main()
