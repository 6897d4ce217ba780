import numpy as np
from harness.job import Array, Buffer, Launch

LANES = np.arange(32, dtype=np.int64)


def launch(kernel: str, *columns: Array | int, **args: int) -> Launch:
    rows = np.stack([np.broadcast_to(column, LANES.shape).astype(np.uint64) for column in columns], axis=1)
    return Launch(kernel, 32, 32, **args, out=Buffer(expect=rows.ravel()))


def outputs(rounds: int) -> Launch:
    early = both = late = LANES
    for _ in range(rounds):
        early, both = 3 * early + 1, 2 * both + 1
        late = late ^ early
    return launch("asm_outputs", early, both, late, late // 5, late % 5, rounds=rounds)


def launches() -> list[Launch]:
    i = LANES
    single, double = (i * 1.5).astype(np.float32).view(np.uint32), (0.25 - i).view(np.uint64)
    integers = [(i + 250) % 256, -3 * i, (i + 240) % 256, i * 0xFFFFFFFF]
    return [
        launch("asm_registers", *integers, single, double, i % 3 * 10 + 10),
        outputs(7),
        launch("asm_symbols", 7, 102, 9 * i, i + 7 - 2**40),
        launch("asm_syntax", 2**32 + i, i * (i + 1) // 2, (i + 1) * (i + 2) // 2),
        launch("asm_memory", i, i + 10, 2 * i + 20, 2 * i + 20),
        launch("asm_convergence", i % 2 * 2, 0xFFFFFFFF),
        launch("asm_exits", np.array([1000, 1102, 200, 1000])[i % 4]),
    ]
