"""Walks as pictures."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from aie.helpers.taplib._walk import Array, Walk

#: With more cells or visits than this, numbers and arrows would hide the picture.
_MOST_MARKS = 1024


def show(
    walk: Walk,
    arrows: bool | None,
    title: str | None,
    file_path: str | None,
    show_plot: bool,
    with_counts: bool,
) -> None:
    pyplot = _matplotlib("pyplot")
    figure, panels = _figure(title, with_counts)
    _draw(panels, walk, arrows)
    if file_path is not None:
        figure.savefig(file_path)
    if show_plot:
        pyplot.show()
    pyplot.close(figure)


def animate(walks: Sequence[Walk], title: str | None, with_counts: bool) -> Any:
    figure, panels = _figure(title, with_counts)
    # A notebook would otherwise show the empty figure beside the animation.
    _matplotlib("pyplot").close(figure)
    return _matplotlib("animation").FuncAnimation(
        figure, lambda walk: _draw(panels, walk, arrows=False), frames=walks, interval=500
    )


def _matplotlib(module: str) -> Any:
    try:
        return importlib.import_module(f"matplotlib.{module}")
    except ModuleNotFoundError as error:
        raise ImportError("drawing a pattern needs matplotlib: `pip install matplotlib`") from error


def _figure(title: str | None, with_counts: bool) -> tuple[Any, Any]:
    count = 2 if with_counts else 1
    figure, panels = _matplotlib("pyplot").subplots(1, count, figsize=(7 * count, 7), squeeze=False)
    if title is not None:
        figure.suptitle(title, parse_math=False)
    return figure, panels[0]


def _draw(panels: Sequence[Any], walk: Walk, arrows: bool | None) -> None:
    width = walk.tensor_dims[-1]
    order, counts = (array.reshape(-1, width) for array in walk.accesses())
    for panel, values, label in zip(panels, (order, counts), ("Order", "Count"), strict=False):
        _draw_cells(panel, values, counts > 0, f"{label} of access")
    if arrows or (arrows is None and counts.sum() <= _MOST_MARKS):
        rows, columns = np.divmod(np.fromiter(walk.access_generator(), np.int64), width)
        steps = columns[:-1], rows[:-1], np.diff(columns), np.diff(rows)
        panels[0].quiver(*steps, angles="xy", scale_units="xy", scale=1, width=0.002, alpha=0.5)


def _draw_cells(panel: Any, values: Array, visited: Array, label: str) -> None:
    panel.clear()
    panel.set_title(label)
    panel.imshow(np.where(visited, values, np.nan), cmap="summer", interpolation="nearest")
    if values.size <= _MOST_MARKS:
        size = min(12, 200 / max(values.shape))
        for row, column in np.argwhere(visited):
            panel.text(column, row, values[row, column], ha="center", va="center", fontsize=size)
