"""Builds the wheel with maturin, and with the `life` program in it.

maturin compiles either an extension or a program. But it packs whatever is in a folder named after the module, and
installers put that folder's `scripts` on the path. So `life` is the program itself, and starts no interpreter.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Optional

import maturin  # type: ignore[import-untyped]
from maturin import build_sdist, prepare_metadata_for_build_wheel

__all__ = ["build_editable", "build_sdist", "build_wheel", "prepare_metadata_for_build_wheel"]

Settings = Optional[dict[str, Any]]

DATA = Path("life_core._native.data")

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
# The program needs a real toolchain, so maturin must not fetch one for itself alone.
os.environ["MATURIN_NO_INSTALL_RUST"] = "1"


def build_program(settings: Settings) -> str:
    """Compiles it as maturin will compile the extension, so that they share their dependencies."""
    words = maturin.get_maturin_pep517_args(settings)
    profile = words[words.index("--profile") + 1] if "--profile" in words else "release"
    command = ["cargo", "build", "--locked", f"--profile={profile}", "--message-format=json-render-diagnostics"]
    command += ["--package=life", "--package=life-python", "--features=life-python/bindings", "--bin=life"]
    messages = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    [program] = filter(None, (json.loads(message).get("executable") for message in messages))
    return str(program)


@contextmanager
def program_as_script(settings: Settings) -> Iterator[None]:
    try:
        (DATA / "scripts").mkdir(parents=True, exist_ok=True)
        shutil.copy(build_program(settings), DATA / "scripts")
        yield
    finally:
        shutil.rmtree(DATA)


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    with program_as_script(config_settings):
        return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with program_as_script(config_settings):
        return str(maturin.build_editable(wheel_directory, config_settings, metadata_directory))
