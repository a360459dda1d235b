"""Draws a Chrome trace as SVG, for the manual: draw_timeline.py timeline.json > timeline.svg"""

import json
import sys
from collections import defaultdict
from html import escape
from pathlib import Path
from typing import Any

LABEL_WIDTH, PLOT_WIDTH, ROW_HEIGHT, TICK_CYCLES = 310, 620, 20, 2000
COLOURS = {"STALL": "#d9822b", "PORT": "#2b7bba"}
OTHER_COLOUR = "#2e8b57"

Track = tuple[int, int]


def text(x: float, y: float, content: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(content)}</text>'


def draw(records: list[dict[str, Any]]) -> str:
    units = {r["pid"]: r["args"]["name"] for r in records if r["name"] == "process_name"}
    titles = {
        (r["pid"], r["tid"]): r["args"]["name"] for r in records if r["name"] == "thread_name"
    }
    edges: dict[Track, list[int]] = defaultdict(list)
    for record in records:
        if record["ph"] in ("B", "E"):
            edges[record["pid"], record["tid"]].append(record["ts"])
    length = max(times[-1] for times in edges.values())
    scale = PLOT_WIDTH / length
    height = ROW_HEIGHT * (len(edges) + len(units) + 2)

    shapes = []
    for cycle in range(0, length, TICK_CYCLES):
        x = LABEL_WIDTH + cycle * scale
        shapes.append(f'<path d="M{x:.0f} 22V{height - 8}" stroke="#ddd"/>')
        shapes.append(text(x, 16, str(cycle), 'text-anchor="middle" fill="#666"'))
    y = ROW_HEIGHT
    for pid, unit in units.items():
        y += ROW_HEIGHT
        shapes.append(text(8, y, unit, 'font-weight="bold"'))
        for track in sorted(track for track in edges if track[0] == pid):
            y += ROW_HEIGHT
            shapes.append(text(20, y, titles[track]))
            colour = next((c for word, c in COLOURS.items() if word in titles[track]), OTHER_COLOUR)
            times = [*edges[track], length]
            for begin, end in zip(times[::2], times[1::2], strict=False):
                x, width = LABEL_WIDTH + begin * scale, max((end - begin) * scale, 2)
                shapes.append(
                    f'<rect x="{x:.1f}" y="{y - 11}" width="{width:.1f}" height="14" fill="{colour}"/>'
                )
    size = f'width="{LABEL_WIDTH + PLOT_WIDTH + 12}" height="{height}"'
    header = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">'
    )
    return "\n".join([header, f'<rect {size} fill="white"/>', *shapes, "</svg>"])


if __name__ == "__main__":
    print(draw(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))))
