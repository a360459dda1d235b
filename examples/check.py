"""Run an example on the simulator, and compare its outputs with those that its data.py expects.

usage: check.py EXAMPLE-FOLDER [OPTION-OF-TESSERA-RUN...]
data.py sets `inputs` and `expected`: lists of numbers, by argument number. It may set `types`, by
argument number too (the default is int32), and a relative `tolerance` (the default is 0).
"""

import runpy
import subprocess
import sys
import tempfile
from array import array
from pathlib import Path
from typing import Any

TYPE_CODES = {"int8": "b", "uint8": "B", "int16": "h", "int32": "i", "float": "f"}


def encode(values: list[Any], element: str) -> bytes:
    if element == "bfloat16":
        # The upper half of a float.
        return array("H", encode(values, "float"))[1::2].tobytes()
    return array(TYPE_CODES[element], values).tobytes()


def decode(raw: bytes, element: str) -> list[Any]:
    if element == "bfloat16":
        return decode(array("I", (bits << 16 for bits in array("H", raw))).tobytes(), "float")
    return list(array(TYPE_CODES[element], raw))


def check(example: Path, options: list[str], scratch: Path) -> int:
    data = runpy.run_path(str(example / "data.py"))
    types = data.get("types", {})
    tolerance = data.get("tolerance", 0)
    command = ["tessera", "run", str(example / "design.mlir"), *options]
    for number, values in data["inputs"].items():
        (scratch / f"in{number}").write_bytes(encode(values, types.get(number, "int32")))
        command += ["--in", f"{number}={scratch}/in{number}"]
    for number in data["expected"]:
        command += ["--out", f"{number}={scratch}/out{number}"]
    if status := subprocess.run(command, check=False).returncode:
        return status

    for number, values in data["expected"].items():
        output = decode((scratch / f"out{number}").read_bytes(), types.get(number, "int32"))
        for index, (got, wanted) in enumerate(zip(output, values, strict=True)):
            if not abs(got - wanted) <= tolerance * abs(wanted):
                print(f"FAIL: element {index} of argument {number} is {got}, not {wanted}")
                return 1
        print(f"PASS: all {len(values)} elements of argument {number} are right")
    return 0


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(check(Path(sys.argv[1]), sys.argv[2:], Path(folder)))
