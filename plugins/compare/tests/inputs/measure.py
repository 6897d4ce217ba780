"""measure.py FILE DEVICE NAME=VERDICT[:FIRST:STEP]..: writes measurements, with 21 evenly spaced samples."""

import json
import sys
from pathlib import Path
from typing import Any


def contestant(text: str) -> dict[str, Any]:
    name, verdict, *numbers = text.replace("=", ":").split(":")
    time = {"samples_us": [float(numbers[0]) + i * float(numbers[1]) for i in range(21)]} if numbers else None
    return {"name": name, "verdict": verdict, "problems": [], "checks": [], "time": time}


measurements = {
    "format": "oxide-measurements",
    "version": 1,
    "kernels": ["k"],
    "device": {"kind": sys.argv[2], "name": "Test", "arch": "sm_90", "driver": "1.2"},
    "contestants": [contestant(text) for text in sys.argv[3:]],
}
Path(sys.argv[1]).write_text(json.dumps(measurements))
