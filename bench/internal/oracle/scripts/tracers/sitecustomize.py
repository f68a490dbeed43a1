"""Records which line calls which function while Python runs. trace.go says how it is started and what it writes."""

import atexit
import inspect
import json
import linecache
import os
import re
import sys
import threading
from types import CodeType, FrameType

ROOT = os.environ["VIDX_TRACE_ROOT"] + os.sep
# The key is the calling file and line, and the called file, line and name.
seen: dict[tuple[str, int, str, int, str], list[CodeType]] = {}


def on_call(frame: FrameType, _event: str, _argument: object) -> None:
    code, caller = frame.f_code, frame.f_back
    if caller is None or not code.co_flags & inspect.CO_OPTIMIZED:
        return  # The body of a module or a class is no function.
    path = caller.f_code.co_filename
    if path.startswith(ROOT) or code.co_filename.startswith(ROOT):
        key = (path, caller.f_lineno, code.co_filename, code.co_firstlineno, code.co_name)
        if key not in seen:
            seen[key] = methods_of_receiver(frame)


def methods_of_receiver(frame: FrameType) -> list[CodeType]:
    """Returns the methods of this name in the class of the first argument and in its bases."""
    code = frame.f_code
    receiver = frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
    # isinstance would make a lazy object run its code.
    receiver_class = receiver if issubclass(type(receiver), type) else type(receiver)
    methods = []
    for base in getattr(receiver_class, "__mro__", ()):
        method = vars(base).get(code.co_name)
        for holder in ("fget", "func", "__func__", "__wrapped__"):
            method = getattr(method, holder, method)
        if inspect.isfunction(method):
            methods.append(method.__code__)
    return methods


def target(path: str, first_line: int, name: str) -> dict[str, object]:
    """Returns a function at the line of its "def". Its code starts at its first decorator."""
    definition = re.compile(rf"\bdef\s+{re.escape(name)}\b")
    numbers = range(first_line, len(linecache.getlines(path)) + 1)
    if f"@{name}.setter" in linecache.getline(path, first_line):
        numbers = range(first_line, 0, -1)  # A property is one target, which is its getter.
    line = next((number for number in numbers if definition.search(linecache.getline(path, number))), first_line)
    return {"path": path, "line": line, "name": name}


def write() -> None:
    sys.settrace(None)
    with open(os.path.join(os.environ["VIDX_TRACE_OUTPUT"], str(os.getpid())), "w") as output:
        for (path, line, called_path, called_line, name), methods in list(seen.items()):
            bases = [target(method.co_filename, method.co_firstlineno, name) for method in methods]
            call = {"line": line, "name": name, "target": target(called_path, called_line, name), "bases": bases}
            print(json.dumps({"path": path, "calls": [call]}), file=output)


atexit.register(write)
threading.settrace(on_call)
sys.settrace(on_call)
