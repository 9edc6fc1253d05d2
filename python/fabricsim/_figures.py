"""The pictures that a call has written."""

import base64
import html
from pathlib import Path

import pandas


class Figures(list[Path]):
    """Paths of pictures, which a notebook shows."""

    def _repr_html_(self) -> str:
        return "".join(
            f'<img alt="{html.escape(path.stem)}" '
            f'src="data:image/svg+xml;base64,{base64.b64encode(path.read_bytes()).decode()}">'
            for path in self
        )


def figures(results: pandas.DataFrame) -> Figures:
    """The figures of a command that was given `out`."""
    return Figures(map(Path, results.attrs.get("figures", [])))


def dated_pictures(out: Path) -> set[tuple[Path, int]]:
    """The SVG files where `out` points, with the times at which they were written."""
    folder = out if out.is_dir() else out.parent
    return {(path, path.stat().st_mtime_ns) for path in folder.glob("*.svg")}
