"""Fits the library's messages, which are written for the commands, to a caller in Python."""

import linecache
import os
import re

_KEYWORDS = {
    r"--kernel FILE": "kernels=[FILE]",
    r"compile it with `tessera cc` first": "give its source as kernels=[FILE]",
    r"--stub-kernels": "stub_kernels=True",
    r"(?:tessera run or compile )?--scalar (\w+)=VALUE": r"scalars={\1: VALUE}",
    r"--scalar\b": "`scalars`",
    r"--param (\S+)=VALUE": r'parameters={"\1": VALUE}',
    r"--param\b": "`parameters`",
    r"--insts FILE": "insts=FILE",
    r"--(insts|symbols)\b": r"`\1`",
    r"--peano or ": "",
    r"--target=(sim|hw)": r'target="\1"',
    r"--sequence (\S*:\S+)": r'sequence="\1"',
    r"--sequence(?![-\w])": "`sequence`",
}
_PLACE = re.compile(r"^(.+?):(\d+):\d+: .*", re.MULTILINE)


def for_python(text: str) -> str:
    """Names keywords in place of flags."""
    for flag, keyword in _KEYWORDS.items():
        text = re.sub(flag, keyword, text)
    return text


def with_cell_lines(text: str) -> str:
    """Adds the source of each place that only Python knows, such as a notebook's cell."""

    def quoted(place: re.Match[str]) -> str:
        line = "" if os.path.exists(place[1]) else linecache.getline(place[1], int(place[2]))
        return f"{place[0]}\n    {line.strip()}" if line else place[0]

    return _PLACE.sub(quoted, text).rstrip("\n")
