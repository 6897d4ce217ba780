#!/usr/bin/env python3
"""count.py REPORT.json: for each contestant, how many rows gave it each verdict against the baseline."""

import json
import statistics
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any


def main(path: Path) -> None:
    report = json.loads(path.read_text())
    results: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for row in report["rows"]:
        for contestant in row["contestants"]:
            if contestant["name"] != report["baseline"]:
                results[contestant["name"]].append(contestant)
    print(
        f"{len(report['rows'])} trials on {report['rows'][0]['device']['name']}, against {report['baseline']}"
    )
    for name, trials in results.items():
        verdicts = Counter(it["speed"] or "not timed" for it in trials)
        line = f"{name}: different in {verdicts['faster'] + verdicts['slower']}"
        line += f" ({', '.join(f'{count} {verdict}' for verdict, count in verdicts.most_common())})"
        if ratios := [it["ratio"] for it in trials if it["ratio"] is not None]:
            line += f"; ratio {statistics.median(ratios):.4f}, from {min(ratios):.4f} to {max(ratios):.4f}"
        print(line)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
