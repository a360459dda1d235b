"""A design's tiles, routes and memory, as one HTML page."""

import html
import json
from dataclasses import asdict, dataclass, field
from typing import Any

from ._library import accept, native
from ._source import Design, source_of
from .reports import Report

_FRAME_HEIGHT = 680


@dataclass(frozen=True)
class Page:
    """What `tessera view` writes. A notebook shows it."""

    html: str = field(repr=False)
    """A whole file, which loads nothing else."""

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and ids apart from the notebook's.
        return (
            f'<iframe title="The design" sandbox="allow-scripts" srcdoc="{html.escape(self.html)}" '
            f'style="width: 100%; height: {_FRAME_HEIGHT}px; border: 0"></iframe>'
        )


def view(design: Design, *, report: Report | None = None, **keywords: Any) -> Page:
    """Draws a design, even one that hangs. `report`, a `RunError`'s, is marked on it."""
    source = source_of(design, keywords)
    marks = None
    if report and report.findings:
        marks = json.dumps({"report": [asdict(finding) for finding in report.findings]})
    reply = json.loads(native().view(source.content, source.request(report=marks)))
    accept(reply)
    return Page(reply["page"])
