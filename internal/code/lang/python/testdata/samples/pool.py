import os
from typing import overload


class Pool:
    """Holds things."""

    size = 4

    @overload
    def take(self, n: int) -> list[str]: ...

    @property
    def take(self) -> str:
        def inner() -> str:
            return os.sep

        return inner() + "EDIT"

    class Empty(Exception):
        pass


# Makes one.
async def make() -> Pool:
    return Pool()
