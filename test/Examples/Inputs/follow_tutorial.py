"""Does what a page tells its reader to do, in the current folder.

A block after "Save this as `NAME`:" is saved. Each `$` line of a console block is run, and must print
the lines below it, where `...` stands for any more. It must fail exactly if they hold an error. Pages
show paths without the current folder, and their `python3` is the one that runs this.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

BLOCK = r"(?:Save this as\s`([^`]+)`:\n\n)?```(\S+)\n(.*?)```"

os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
commands = 0
for name, language, body in re.findall(BLOCK, Path(sys.argv[1]).read_text(), re.DOTALL):
    if name:
        Path(name).write_text(body)
    if language != "console":
        continue
    for step in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        result = subprocess.run(
            command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        pattern = ".*".join(map(re.escape, shown.split("...\n")))
        output = result.stdout.replace(f"{Path.cwd()}/", "")
        assert re.fullmatch(pattern, output, re.DOTALL), f"{command}\n{output}"
        assert (result.returncode != 0) == ("error:" in shown), f"{command}\n{output}"
        commands += 1
print(commands, "commands ran")
