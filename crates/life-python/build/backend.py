"""Builds the wheel with maturin, and with the `life` program in it.

maturin compiles either an extension or a program. But it packs whatever is in a folder named after the module, and
installers put that folder's `scripts` on the path. So `life` is the program itself, and starts no interpreter.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin  # type: ignore[import-untyped]
from maturin import build_sdist, prepare_metadata_for_build_wheel

__all__ = ["build_editable", "build_sdist", "build_wheel", "prepare_metadata_for_build_wheel"]

DATA = Path("life_core._native.data")

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
# The program needs a real toolchain, so maturin must not fetch one for itself alone.
os.environ["MATURIN_NO_INSTALL_RUST"] = "1"


def build_program() -> str:
    command = ["cargo", "build", "--release", "--locked", "--package=life", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    [program] = filter(None, (json.loads(message).get("executable") for message in messages))
    return str(program)


@contextmanager
def program_as_script() -> Iterator[None]:
    try:
        (DATA / "scripts").mkdir(parents=True, exist_ok=True)
        shutil.copy(build_program(), DATA / "scripts")
        yield
    finally:
        shutil.rmtree(DATA)


def build_wheel(*arguments: Any, **keywords: Any) -> str:
    with program_as_script():
        return str(maturin.build_wheel(*arguments, **keywords))


def build_editable(*arguments: Any, **keywords: Any) -> str:
    with program_as_script():
        return str(maturin.build_editable(*arguments, **keywords))
