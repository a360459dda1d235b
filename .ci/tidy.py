"""Run clang-tidy on each source of a finished build, skipping those that passed before.

usage: tidy.py BUILD-FOLDER CACHE-FOLDER
A pass is remembered under a hash of the checks, the command and every project file included.
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TIDY = "clang-tidy-22"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


def project_inputs(build: Path) -> dict[str, list[Path]]:
    """Map each object file to the project's files that went into it."""
    inputs = {}
    for record in output_of("ninja", "-C", build, "-t", "deps").strip().split("\n\n"):
        heading, *lines = record.splitlines()
        paths = (Path(os.path.normpath(build / line.strip())) for line in lines)
        inputs[heading.split(": #")[0]] = sorted(
            path for path in paths if path.is_relative_to(ROOT) and path.suffix != ".pch"
        )
    return inputs


def main() -> int:
    build, cache = (Path(word).resolve() for word in sys.argv[1:])
    cache.mkdir(parents=True, exist_ok=True)
    checks = output_of(TIDY, "--version") + digest(ROOT / ".clang-tidy")
    inputs = project_inputs(build)

    def passes(entry: dict[str, str]) -> bool:
        included = inputs[re.findall(r" -o (\S+)", entry["command"])[0]]
        key = [checks, entry["command"].replace(str(ROOT), ""), *map(digest, included)]
        stamp = cache / hashlib.sha256("\n".join(key).encode()).hexdigest()
        if stamp.exists():
            return True
        command = [TIDY, "--quiet", "-p", str(build), entry["file"]]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode == 0:
            stamp.touch()
        else:
            print(result.stdout + result.stderr, flush=True)
        return result.returncode == 0

    entries = json.loads((build / "compile_commands.json").read_text())
    ours = [entry for entry in entries if "Headers.dir" not in entry["command"].split(" -o ")[-1]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(passes, ours)).count(False)
    print(f"clang-tidy: {failures} of {len(ours)} units have findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
