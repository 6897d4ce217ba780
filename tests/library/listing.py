"""Finds the tests in the constant that rustc's generated `main` passes to the stand-in `test`."""

from dataclasses import dataclass
from typing import Any

from library.mir import Program, Ref


@dataclass(frozen=True)
class Test:
    name: str
    # Where its `TestDescAndFn` is.
    allocation: Ref
    offset: int
    # Why it is ignored, or None.
    ignored: str | None
    # The text that its panic must hold, or None if it must not panic.
    panics: str | None


@dataclass(frozen=True)
class _Pointer:
    program: Program
    allocation: int
    offset: int

    def plus(self, offset: int) -> "_Pointer":
        return _Pointer(self.program, self.allocation, self.offset + offset)

    def memory(self) -> Any:
        return self.program.entry("allocations", self.allocation)

    def read(self, size: int) -> bytes:
        return bytes.fromhex(self.memory()["bytes"][2 * self.offset : 2 * (self.offset + size)])

    def word(self) -> int:
        return int.from_bytes(self.read(8), "little")

    def follow(self) -> "_Pointer":
        [target] = (r["allocation"] for r in self.memory()["relocations"] if r["offset"] == self.offset)
        return _Pointer(self.program, target, self.word())

    def text(self) -> str:
        """Reads a `&str`. A null one, as in `None`, is empty."""
        is_null = all(r["offset"] != self.offset for r in self.memory()["relocations"])
        return "" if is_null else self.follow().read(self.plus(8).word()).decode()


def kernel(program: Program, name: str) -> Any:
    [found] = (kernel for kernel in program.head["kernels"] if kernel["name"] == name)
    return found


def list_tests(program: Program) -> list[Test]:
    def offsets(item: str) -> dict[str, int]:
        fields = program.entry("types", program.find("types", name=f"test::{item}"))["fields"]
        return {field["name"]: field["offset"] for field in fields}

    outer, inner = offsets("TestDescAndFn"), offsets("TestDesc")

    def read(start: _Pointer) -> Test:
        field = {name: start.plus(outer["desc"] + offset) for name, offset in inner.items()}
        # The variants of `ShouldPanic`: `No`, `Yes` and `YesWithMessage`.
        panics = [None, "", field["should_panic"].plus(8).text()][field["should_panic"].read(1)[0]]
        return Test(
            name=field["name"].text(),
            allocation=Ref("allocations", start.allocation),
            offset=start.offset,
            ignored=field["ignore_message"].text() if field["ignore"].read(1)[0] else None,
            panics=panics,
        )

    main = Ref("functions", kernel(program, "test_main")["function"])
    [constant] = (ref.number for ref in program.references(main) if ref.table == "allocations")
    array = _Pointer(program, constant, 0).follow().memory()
    data = bytes.fromhex(array["bytes"])
    return [
        read(_Pointer(program, r["allocation"], int.from_bytes(data[r["offset"] :][:8], "little")))
        for r in array["relocations"]
    ]
