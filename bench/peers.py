"""Installs and runs the programs that we race: Golly's bgolly, and lifelib."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from measure import CACHE, ROOT, Command

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
GOLLY_RULES = GOLLY_PATTERNS.with_name("Rules")
LIFELIB_VERSION = "2.5.6"
#: lifelib gives populations modulo this prime.
LIFELIB_MODULUS = 2**30 + 3
#: Enough that no peer has to collect garbage.
PEER_MEGABYTES = 8000


def install_packages() -> None:
    programs = {"golly": "bgolly", "g++": "g++", "time": "/usr/bin/time"}
    if missing := [package for package, program in programs.items() if not shutil.which(program)]:
        subprocess.run(["bash", "-c", 'source .ci/lib.sh && apt_install "$@"', "-", *missing], cwd=ROOT, check=True)


def lifelib_program(rule: str) -> Path:
    return CACHE / f"lifelib-{rule}"


def install_lifelib_package(rule: str) -> Path:
    """The folder to import it from. It writes code for a rule into itself, so each rule has a copy."""
    site = CACHE / f"python-{rule}"
    if not site.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(site)]
        subprocess.run([*pip, f"python-lifelib=={LIFELIB_VERSION}"], check=True)
    return site


def install(rule: str = "b3s23") -> None:
    """lifelib is compiled for one rule, which is in Catagolue's spelling."""
    install_packages()
    source = ROOT / "bench" / "lifelib.cpp"
    if lifelib_program(rule).exists() and lifelib_program(rule).stat().st_mtime > source.stat().st_mtime:
        return
    site = install_lifelib_package(rule)
    generate = f"from lifelib.autocompile import generate_code; generate_code([{rule!r}])"
    subprocess.run([sys.executable, "-c", generate], env=os.environ | {"PYTHONPATH": str(site)}, check=True)
    compiler = ["g++", "-std=c++11", "-O3", "-march=native", "-pthread", f"-I{site / 'lifelib'}"]
    subprocess.run([*compiler, f'-DRULE="{rule}"', source, "-o", lifelib_program(rule)], check=True)


class Runner(Protocol):
    def __call__(self, pattern: Path, generations: int, start: int = 0) -> Command:
        """`start` is the file's own generation."""


@dataclass(frozen=True)
class Peer:
    name: str
    command: Runner
    #: Whether the output shows this population.
    agrees: Callable[[str, int], bool]
    reads_macrocell: bool = True


def golly(algorithm: str) -> Peer:
    def command(pattern: Path, generations: int, start: int = 0) -> Command:
        # One step of the whole length is its fastest. The file's own generation counts toward -m.
        flags: Command = ["-a", algorithm, "-s", f"{GOLLY_RULES}/", "-M", PEER_MEGABYTES]
        return ["bgolly", *flags, "-i", generations, "-m", start + generations, pattern]

    def agrees(output: str, population: int) -> bool:
        return bool(re.findall(r"^[\d,]+: ([\d,]+)$", output, re.MULTILINE)[-1] == f"{population:,}")

    return Peer(f"Golly {algorithm}", command, agrees, reads_macrocell=algorithm == "HashLife")


def lifelib(engine: str, rule: str = "b3s23") -> Peer:
    return Peer(
        f"lifelib {engine}",
        lambda pattern, generations, start=0: [lifelib_program(rule), engine, pattern, generations, PEER_MEGABYTES],
        lambda output, population: int(output.split()[-1]) == population % LIFELIB_MODULUS,
        reads_macrocell=engine != "tiles",
    )


QUICKLIFE = golly("QuickLife")
PEERS = [lifelib("hashlife"), golly("HashLife"), lifelib("tiles"), QUICKLIFE]
