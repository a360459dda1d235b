"""Runs the Python blocks of a page as one program, whose lines are those of the page."""

import re
import sys
from pathlib import Path

page = Path(sys.argv[1])
text = page.read_text()
blocks = list(re.finditer(r"(?ms)^```python\n(.*?)^```", text))
names = {"__name__": "__main__"}
for block in blocks:
    exec(compile("\n" * text.count("\n", 0, block.start(1)) + block[1], page, "exec"), names)
print(len(blocks), "blocks ran")
