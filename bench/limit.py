"""The most cell updates a second that one core's logic units allow."""

import functools
import json
import subprocess

from measure import LIFE, ROOT, Command, Timing

#: The logic operations that our kernel takes for each vector of cells under B3/S23.
OPERATIONS = {"avx2": 17, "avx512": 8}


def instruction_sets() -> list[str]:
    def works(name: str) -> bool:
        return subprocess.run([LIFE, "run", "glider", "-g", "1", "--simd", name], capture_output=True).returncode == 0

    return [name for name in ["avx2", "avx512", "neon"] if works(name)] or ["portable"]


@functools.cache
def probe() -> Command:
    """Builds limit.rs, and gives the command that runs it."""
    build = ["cargo", "bench", "--quiet", "--locked", "--bench", "limit", "--no-run", "--message-format=json"]
    lines = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    artifacts = [message for message in map(json.loads, lines) if message.get("executable")]
    return [artifact["executable"] for artifact in artifacts if artifact["target"]["name"] == "limit"]


def limit(run: Timing, simd: str) -> float | None:
    """The limit according to a run of the probe, if it knows the instruction set."""
    bits: dict[str, float] = json.loads(run.output)
    return bits[simd] / OPERATIONS[simd] if simd in bits else None
