from harness.job import Buffer, Launch


def launches() -> list[Launch]:
    return [Launch("large_frames", 64, 32, out=Buffer(expect=[n * (n + 1) for n in range(64)]))]
