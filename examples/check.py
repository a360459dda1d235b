"""Run an example on the simulator, and compare its outputs with those that its data.py expects.

usage: check.py EXAMPLE-FOLDER [OPTION-OF-TESSERA-RUN...]
data.py sets `inputs` and `expected`: lists of 32-bit integers, by argument number.
"""

import runpy
import subprocess
import sys
import tempfile
from array import array
from pathlib import Path


def check(example: Path, options: list[str], scratch: Path) -> int:
    data = runpy.run_path(str(example / "data.py"))
    command = ["tessera", "run", str(example / "design.mlir"), *options]
    for number, values in data["inputs"].items():
        (scratch / f"in{number}").write_bytes(array("i", values))
        command += ["--in", f"{number}={scratch}/in{number}"]
    for number in data["expected"]:
        command += ["--out", f"{number}={scratch}/out{number}"]
    if status := subprocess.run(command, check=False).returncode:
        return status

    for number, values in data["expected"].items():
        output = array("i", (scratch / f"out{number}").read_bytes())
        for index, (got, wanted) in enumerate(zip(output, values, strict=True)):
            if got != wanted:
                print(f"FAIL: element {index} of argument {number} is {got}, not {wanted}")
                return 1
        print(f"PASS: all {len(values)} elements of argument {number} are right")
    return 0


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(check(Path(sys.argv[1]), sys.argv[2:], Path(folder)))
