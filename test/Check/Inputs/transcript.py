"""Runs the `$ ...` lines of a page, and compares what they print with the page.

usage: transcript.py PAGE FOLDER [--update]
"""

import difflib
import re
import subprocess
import sys
from pathlib import Path

page, folder = Path(sys.argv[1]), sys.argv[2]


def rerun(block: re.Match[str]) -> str:
    command = block[1]
    result = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return f"```console\n$ {command}\n{result.stdout}[exit {result.returncode}]\n```"


written = page.read_text()
actual, count = re.subn(r"```console\n\$ ([^\n]*)\n.*?```", rerun, written, flags=re.DOTALL)
if "--update" in sys.argv:
    page.write_text(actual)
elif actual != written or count == 0:
    sys.exit(
        "".join(difflib.unified_diff(written.splitlines(True), actual.splitlines(True)))
        or "no commands"
    )
