"""What every check uses."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from driver import Module
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Harness:
    module: Module
    random: np.random.Generator

    def run(self, kernel: str, *arguments: Any, **geometry: Any) -> None:
        """Each array goes to the device, and comes back in place."""
        device = self.module.device
        values = [device.upload(each) if isinstance(each, np.ndarray) else each for each in arguments]
        self.module.launch(kernel, *values, **geometry)
        for argument, value in zip(arguments, values, strict=True):
            if isinstance(argument, np.ndarray):
                with value:
                    argument[...] = value.read(argument.dtype).reshape(argument.shape)

    def rows(self, kernel: str, *inputs: Array, count: int, dtype: DTypeLike, grid: int, block: int) -> Array:
        """What a kernel gives to `store_rows`."""
        out = np.full((count, grid * block), 99, dtype)
        self.run(kernel, *inputs, out, grid=grid, block=block)
        return out


def same(actual: Any, expected: Any) -> None:
    np.testing.assert_array_equal(actual, expected)
