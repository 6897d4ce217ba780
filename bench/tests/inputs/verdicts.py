"""Checks that each contestant of a report was compared with another, and passed."""

import json
import sys
from pathlib import Path

rows = json.loads(Path(sys.argv[1]).read_text())["rows"]
names = {tuple(sorted(each["name"] for each in row["contestants"])) for row in rows}
assert len(names) == 1, names
for row in rows:
    verdicts = {each["name"]: each["verdict"] for each in row["contestants"] if each["name"] != "nvcc"}
    assert set(verdicts.values()) <= {"ok", "agrees"}, (row["name"], verdicts)
print(len(rows), "rows of", ", ".join(names.pop()), "passed")
