from harness.job import Buffer, Launch

KERNELS = (
    "out_of_bounds",
    "shared_out_of_bounds",
    "unwrap_none",
    "divide_by_zero",
    "unused_check",
    "explicit_trap",
)


def launches() -> list[Launch]:
    return [Launch(kernel, 1, 1, n=3, out=Buffer(expect=[7] + [0] * 7)) for kernel in KERNELS]


def failures() -> list[Launch]:
    return [Launch(kernel, 1, 1, n=4, out=Buffer(zeros=8)) for kernel in KERNELS]
