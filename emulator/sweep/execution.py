"""Runs forms on a device: many to a module, in several processes, since compiling them takes the time."""

import contextlib
import multiprocessing
import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field

import kernels
import numpy as np
from driver import Device, DriverError
from forms import Form
from operands import Bits

FORMS_PER_MODULE = 48


@dataclass
class Results:
    """By the form's name: its result columns, each at its stored width, or why it did not run."""

    device: str = ""
    data: dict[str, bytes] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)

    def columns(self, form: Form) -> list[Bits]:
        sizes = [kernels.stored_bytes(type_) for type_ in form.results]
        data = self.data[form.name]
        count = len(data) // sum(sizes)
        return [
            np.frombuffer(data, f"<u{size}", count, count * sum(sizes[:index])).astype(np.uint64)
            for index, size in enumerate(sizes)
        ]


def batches(count: int) -> list[range]:
    return [range(start, min(start + FORMS_PER_MODULE, count)) for start in range(0, count, FORMS_PER_MODULE)]


def _run_module(device: Device, forms: Sequence[Form]) -> dict[str, bytes]:
    """Waits for the device only once, because processes take turns on a GPU."""
    operands = [form.columns() for form in forms]
    counts = [len(columns[0]) for columns in operands]
    rows = [count + -count % kernels.BLOCK for count in counts]
    cells = [
        np.resize(column, size) for columns, size in zip(operands, rows, strict=True) for column in columns
    ]
    operand_starts = np.cumsum([0, *(len(f.operands) * size for f, size in zip(forms, rows, strict=True))])
    result_starts = np.cumsum([0, *(len(f.results) * size for f, size in zip(forms, rows, strict=True))])
    module = device.load(kernels.module(forms))
    with (
        device.upload(np.concatenate(cells)) as source,
        device.zeros(8 * int(result_starts[-1])) as target,
        device.zeros(kernels.SCRATCH_BYTES * max(rows)) as scratch,
    ):
        for index, size in enumerate(rows):
            module.launch(
                kernels.kernel_name(index),
                np.uint64(source.address + 8 * int(operand_starts[index])),
                np.uint64(target.address + 8 * int(result_starts[index])),
                scratch,
                grid=size // kernels.BLOCK,
                block=kernels.BLOCK,
                wait=False,
            )
        device.synchronize()
        results = np.split(target.read(np.uint64), result_starts[1:-1])
    module.unload()
    return {
        form.name: b"".join(
            column[:count].astype(f"<u{kernels.stored_bytes(type_)}").tobytes()
            for type_, column in zip(form.results, np.split(table, len(form.results)), strict=True)
        )
        for form, count, table in zip(forms, counts, results, strict=True)
    }


@dataclass
class _Worker:
    """Inherited through fork, since forms hold functions that cannot be pickled."""

    library: str
    forms: Sequence[Form]
    device: Device | None = None

    def run(self, batch: range) -> Results | None:
        """None if an earlier fault has left this process without a context."""
        forms = [self.forms[index] for index in batch]
        try:
            self.device = self.device or Device(self.library)
        except DriverError as error:
            raise OSError(f"{self.library}: {error}") from None
        with contextlib.suppress(DriverError):
            self.device.synchronize()
            results = Results(self.device.name)
            try:
                results.data = _run_module(self.device, forms)
            except DriverError as error:
                results.errors = {form.name: str(error) for form in forms}
            return results
        return None


_worker: _Worker


def _start_worker(worker: _Worker) -> None:
    global _worker
    _worker = worker
    os.environ["CUDA_MODULE_LOADING"] = "EAGER"


def _run_batch(batch: range) -> Results | None:
    return _worker.run(batch)


def run(library: str, forms: Sequence[Form], jobs: int) -> Results:
    """The forms of a module that fails are run again one by one, so only the culprit is lost."""
    total = Results()
    pending = batches(len(forms))
    while pending:
        context, worker = multiprocessing.get_context("fork"), _Worker(library, forms)
        with ProcessPoolExecutor(min(jobs, len(pending)), context, _start_worker, (worker,)) as pool:
            outcomes = list(zip(pending, pool.map(_run_batch, pending), strict=True))
        if not any(results for _, results in outcomes):
            raise OSError(f"{library}: a new context does not work")
        pending = []
        for batch, results in outcomes:
            if results is None:
                pending.append(batch)
            elif results.errors and len(batch) > 1:
                pending += [range(index, index + 1) for index in batch]
            else:
                total.device = results.device
                total.data |= results.data
                total.errors |= results.errors
    return total
