"""What a statement can see."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Number:
    text: str
    type: str
    # The same in all threads of a block.
    uniform: bool = True
    # Lies between the parameters `lo` and `hi`, which may be anywhere in their type.
    far: bool = False


@dataclass(frozen=True)
class View:
    """Something to index."""

    name: str
    element: str
    mutable: bool = False
    uniform: bool = True
    # Makes an index into one that this thread may use.
    place: str = "{}"
    is_slice: bool = True


@dataclass(frozen=True)
class Scope:
    views: tuple[View, ...]
    # Loop counters and the like, the innermost last.
    counters: tuple[Number, ...] = ()
    # The loops that `break` may leave.
    labels: tuple[str, ...] = ()
    # All threads of the block are here together, and must stay so.
    together: bool = False
    depth: int = 0

    def inside(self, *counters: Number) -> "Scope":
        return replace(self, counters=self.counters + counters, depth=self.depth + 1)

    def apart(self) -> "Scope":
        return replace(self, together=False, labels=()) if self.together else self

    def seeing(self, *views: View) -> "Scope":
        return replace(self, views=self.views + views)

    def lending(self, view: View) -> "Scope":
        """While something borrows from `view`."""
        return replace(self, views=tuple(v for v in self.views if v.name != view.name or not v.mutable))
