"""Pictures, as files and in notebooks."""

from __future__ import annotations

import base64
import gzip
from dataclasses import dataclass, field

from . import _native
from ._arguments import PathLike, file_path

MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml", "gif": "image/gif"}


@dataclass(frozen=True)
class Picture:
    """A picture or an animation, which a notebook shows. `format` is png, svg or gif, and `data` is the file."""

    format: str
    data: bytes = field(repr=False)

    def save(self, path: PathLike) -> None:
        """Write the file, whatever the extension of `path`. A final ``.gz`` compresses it."""
        name = file_path(path)
        _native.save_bytes(gzip.compress(self.data) if name.lower().endswith(".gz") else self.data, name)

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_html_(self) -> str:
        # Not every notebook shows a GIF as such, and all show HTML.
        source = f"data:{MEDIA_TYPES[self.format]};base64,{base64.b64encode(self.data).decode()}"
        return f'<img src="{source}" alt="A Life pattern">'
