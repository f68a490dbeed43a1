"""Notes which test of pytest or unittest runs a function."""

import inspect
import os
import unittest

noted: set[str] = set()


def running_test() -> str:
    """Returns the test's file and its name with a tab between them, or nothing outside a test."""
    if current := os.environ.get("PYTEST_CURRENT_TEST"):
        return current.rsplit(" ", 1)[0].split("[")[0].replace("::", "\t", 1)
    frame = inspect.currentframe()
    while frame is not None:
        if frame.f_code is unittest.TestCase.run.__code__:
            test = frame.f_locals["self"]
            return f"{inspect.getfile(type(test))}\t{type(test).__name__}::{test.id().rsplit('.', 1)[1]}"
        frame = frame.f_back
    return ""


def ran(number: int) -> None:
    test = running_test()
    note = f"{number}\t{test}\n"
    if test and note not in noted:
        noted.add(note)
        with open(os.environ["PROBE_NOTES"], "a") as notes:
            notes.write(note)
