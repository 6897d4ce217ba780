from harness.job import Buffer, Launch


def launches() -> list[Launch]:
    rings = [[1, 20, 300, 1], [2, 300, 2, 300], [3, 3, 3, 3]]
    return [
        *(
            Launch("shrink_ring", 1, 1, label=f"ring{i}", out=Buffer(expect=row))
            for i, row in enumerate(rings)
        ),
        *(Launch("count_through_owner", 1, 1, label=f"count{n}", out=Buffer(expect=[n])) for n in (5, 10)),
    ]
