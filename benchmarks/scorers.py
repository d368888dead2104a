"""The benchmark data's own scoring scripts, which are independent of this project."""

import json
import subprocess
import sys
from pathlib import Path


def score(data: Path, script: str, *arguments: object) -> dict[str, float]:
    command = [sys.executable, str(data / script), *map(str, arguments)]
    return json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)
