"""The CUDA Driver API through ctypes, from NVIDIA's library or the emulator's."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

GPU_LIBRARY = "libcuda.so.1"

_JIT_ERROR_LOG_BUFFER, _JIT_ERROR_LOG_BUFFER_SIZE_BYTES, _JIT_OPTIMIZATION_LEVEL = 5, 6, 7
_LAUNCH_COOPERATIVE, _LAUNCH_CLUSTER_DIMENSION = 2, 4

Extent = int | Sequence[int]


class DriverError(Exception):
    """`code` is the CUresult, and `name` is as in CUDA_ERROR_INVALID_PTX."""

    def __init__(self, call: str, code: int, name: str, log: str = "") -> None:
        super().__init__(f"{call}: {name}" + (f": {log}" if log else ""))
        self.code = code
        self.name = name


class _LaunchAttribute(ctypes.Structure):
    _fields_ = (("id", ctypes.c_uint64), ("value", ctypes.c_uint32 * 16))


class _LaunchConfig(ctypes.Structure):
    _fields_ = (
        ("grid", ctypes.c_uint32 * 3),
        ("block", ctypes.c_uint32 * 3),
        ("shared_bytes", ctypes.c_uint32),
        ("stream", ctypes.c_void_p),
        ("attributes", ctypes.POINTER(_LaunchAttribute)),
        ("attribute_count", ctypes.c_uint32),
    )


def _three(extent: Extent) -> tuple[int, ...]:
    return (extent, 1, 1) if isinstance(extent, int) else (*extent, 1, 1)[:3]


class Device:
    """The primary context of the library's first device, current on this thread."""

    def __init__(self, library: str | Path) -> None:
        self._library = ctypes.CDLL(str(library))
        self._handle = ctypes.c_int()
        self.call("cuInit", 0)
        self.call("cuDeviceGet", ctypes.byref(self._handle), 0)
        context = ctypes.c_void_p()
        self.call("cuDevicePrimaryCtxRetain", ctypes.byref(context), self._handle)
        self.call("cuCtxSetCurrent", context)

    def call(self, function: str, *arguments: object, log: ctypes.Array[ctypes.c_char] | None = None) -> None:
        """Raises DriverError. A Python int is passed as a C int, so wrap anything wider."""
        code = getattr(self._library, function)(*arguments)
        if code != 0:
            name = ctypes.c_char_p()
            self._library.cuGetErrorName(code, ctypes.byref(name))
            detail = log.value.decode(errors="replace").strip() if log is not None else ""
            raise DriverError(function, code, name.value.decode() if name.value else str(code), detail)

    @property
    def name(self) -> str:
        text = ctypes.create_string_buffer(256)
        self.call("cuDeviceGetName", text, len(text), self._handle)
        return text.value.decode()

    def synchronize(self) -> None:
        self.call("cuCtxSynchronize")

    def load(self, ptx: str, optimize: bool = True) -> "Module":
        log = ctypes.create_string_buffer(4096)
        options = (ctypes.c_int * 3)(
            _JIT_ERROR_LOG_BUFFER, _JIT_ERROR_LOG_BUFFER_SIZE_BYTES, _JIT_OPTIMIZATION_LEVEL
        )
        values = (ctypes.c_void_p * 3)(ctypes.addressof(log), len(log), 4 if optimize else 0)
        handle = ctypes.c_void_p()
        self.call("cuModuleLoadDataEx", ctypes.byref(handle), ptx.encode(), 3, options, values, log=log)
        return Module(self, handle)

    def upload(self, array: NDArray[Any]) -> "Buffer":
        address = ctypes.c_uint64()
        self.call("cuMemAlloc_v2", ctypes.byref(address), ctypes.c_size_t(array.nbytes))
        buffer = Buffer(self, address.value, array.nbytes)
        buffer.write(array)
        return buffer

    def zeros(self, size: int) -> "Buffer":
        """`size` is in bytes."""
        return self.upload(np.zeros(size, np.uint8))


@dataclass(frozen=True)
class Buffer:
    """Device memory. A `with` block frees it, which suits any buffer but a module's variable."""

    device: Device
    address: int
    size: int

    def write(self, array: NDArray[Any]) -> None:
        if array.nbytes > self.size:
            raise ValueError(f"{array.nbytes} bytes do not fit a buffer of {self.size}")
        data = array.tobytes()
        self.device.call("cuMemcpyHtoD_v2", ctypes.c_uint64(self.address), data, ctypes.c_size_t(len(data)))

    def read(self, dtype: DTypeLike) -> NDArray[Any]:
        data = np.empty(self.size, np.uint8)
        host = ctypes.c_void_p(data.ctypes.data)
        self.device.call("cuMemcpyDtoH_v2", host, ctypes.c_uint64(self.address), ctypes.c_size_t(self.size))
        return data.view(dtype)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            self.device.call("cuMemFree_v2", ctypes.c_uint64(self.address))
        except DriverError:
            # After a fault every call fails, and the first error is the one to show.
            if failure is None:
                raise


Argument = Buffer | np.generic | bytes


def _bytes_of(argument: Argument) -> bytes:
    if isinstance(argument, Buffer):
        return argument.address.to_bytes(8, "little")
    return argument if isinstance(argument, bytes) else argument.tobytes()


@dataclass(frozen=True)
class Module:
    device: Device
    handle: ctypes.c_void_p

    def variable(self, name: str) -> Buffer:
        address, size = ctypes.c_uint64(), ctypes.c_size_t()
        self.device.call(
            "cuModuleGetGlobal_v2", ctypes.byref(address), ctypes.byref(size), self.handle, name.encode()
        )
        return Buffer(self.device, address.value, size.value)

    def launch(
        self,
        kernel: str,
        *arguments: Argument,
        grid: Extent = 1,
        block: Extent = 1,
        shared_bytes: int = 0,
        cluster: Extent | None = None,
        cooperative: bool = False,
        wait: bool = True,
    ) -> None:
        """A scalar argument is a NumPy one, and a struct is its bytes."""
        function = ctypes.c_void_p()
        self.device.call("cuModuleGetFunction", ctypes.byref(function), self.handle, kernel.encode())
        values = [ctypes.create_string_buffer(_bytes_of(argument)) for argument in arguments]
        pointers = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
        geometry = (*_three(grid), *_three(block), shared_bytes)
        if cluster is not None:
            attributes = (_LaunchAttribute * 2)(
                _LaunchAttribute(_LAUNCH_CLUSTER_DIMENSION, _three(cluster)),
                _LaunchAttribute(_LAUNCH_COOPERATIVE, (1,)),
            )
            config = _LaunchConfig(
                _three(grid), _three(block), shared_bytes, None, attributes, 1 + cooperative
            )
            self.device.call("cuLaunchKernelEx", ctypes.byref(config), function, pointers, None)
        elif cooperative:
            self.device.call("cuLaunchCooperativeKernel", function, *geometry, None, pointers)
        else:
            self.device.call("cuLaunchKernel", function, *geometry, None, pointers, None)
        if wait:
            self.device.synchronize()

    def unload(self) -> None:
        self.device.call("cuModuleUnload", self.handle)
