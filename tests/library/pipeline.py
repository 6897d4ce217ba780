"""Runs configs with a build of oxide-pipeline."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ARCH = "sm_90"


@dataclass(frozen=True)
class StageResult:
    # None if it failed, or a stage before it did.
    output: Path | None
    messages: str


@dataclass(frozen=True)
class Pipeline:
    build: Path

    def rust_library(self) -> Path:
        entries = (line.partition("=") for line in (self.build / "CMakeCache.txt").read_text().splitlines())
        [root] = (value for key, _, value in entries if key.startswith("OXIDE_RUST_ROOT:"))
        return Path(root, "lib/rustlib/src/rust/library")

    def emulator(self) -> Path:
        return self.build / "lib/liboxide-emulator.so"

    def run(self, folder: Path, mode: str, stages: dict[str, Any], **settings: Any) -> dict[str, StageResult]:
        """Writes `folder`/config.yaml, and runs it into `folder`/out."""
        settings |= {"arch": ARCH, "release": mode == "release"}
        config = folder / "config.yaml"
        config.write_text(json.dumps({"version": 1, "settings": settings, "stages": stages}, indent=1) + "\n")
        command: list[str | Path] = [self.build / "bin/oxide-pipeline", "run", config, "--json", "--jobs=1"]
        finished = subprocess.run([*command, "--out", folder / "out"], capture_output=True, text=True)
        if finished.returncode not in (0, 1):
            raise RuntimeError(f"{config} could not be run:\n{finished.stderr}")
        return {
            stage["label"]: StageResult(
                Path(stage["outputs"][0]["path"]) if stage["status"] == "done" else None,
                "\n".join(message["text"] for message in stage["messages"]),
            )
            for stage in json.loads(finished.stdout)["stages"]
        }
