"""Fail on an include that the architecture page does not allow, and on a library that prints.

usage: audit_includes.py SOURCE-FOLDER
"""

import re
import sys
from pathlib import Path

# What only a command may use.
OF_COMMANDS = r"llvm/Support/CommandLine\.h|\b(outs|errs)\(\)|std::c(out|err)\b|(?<!\")\bstd(out|err)\b|\b(printf|puts)\(|BuryPointer|getMainExecutable"
# It stands in for a library whose callers never ask for a report, so it prints them.
PRINTS = "Xrt"


def allowed_includes(page):
    """Map each part to all that it may include: those in its row, and what they may include."""
    allowed = {}
    for part, uses in re.findall(r"(?m)^\| `(\w+)` \|[^|]*\|([^|]*)\|", page):
        allowed[part] = {part}
        for used in re.findall(r"\w+", uses):
            # A part can name only those above it, so there is no cycle.
            allowed[part] |= {used} if used == "MLIR" else allowed[used]
    return allowed


def faults_in(root, allowed):
    for folder in (root / "lib", root / "include/tessera"):
        for path in sorted(path for path in folder.rglob("*") if path.suffix in (".h", ".cpp")):
            part, name = path.relative_to(folder).parts[0], path.relative_to(root)
            if part not in allowed:
                yield f"{name}: the architecture page has no part {part}"
                continue
            for number, line in enumerate(path.read_text().splitlines(), 1):
                if include := re.match(r'#include ["<]([^">]+)', line):
                    used = part_of(include[1], path, root)
                    if used and used not in allowed[part]:
                        yield f"{name}:{number}: {part} may not include {used}"
                found = re.search(OF_COMMANDS, line.split("//")[0])
                if found and part != PRINTS:
                    yield f"{name}:{number}: only a command may use {found[0]}"


def part_of(include, includer, root):
    if include.startswith("mlir/"):
        return "MLIR"
    if include.startswith("../"):
        top, part, *_ = (includer.parent / include).resolve().relative_to(root).parts
        return part if top == "lib" else top
    # The headers directly in tessera/ are those of kernels.
    public = re.match(r"tessera/(\w+)/", include)
    return public and public[1]


def main():
    root = Path(sys.argv[1]).resolve()
    allowed = allowed_includes((root / "docs/internals/architecture.md").read_text())
    faults = list(faults_in(root, allowed))
    print("\n".join(faults) or f"{len(allowed)} parts keep to their layers")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
