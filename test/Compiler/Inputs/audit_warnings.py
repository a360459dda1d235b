"""Holds the table of warnings against the sources and the manual. Prints what disagrees."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1])
table = (root / "include/tessera/Support/Warnings.def").read_text()
rows = re.findall(r'^TESSERA_WARNING\((\w+), "([\w-]+)", (true|false)\)', table, re.M)
manual = dict(
    re.findall(
        r"^\| `([a-z][\w-]*)` \| (.*)", (root / "docs/reference/warnings.md").read_text(), re.M
    )
)
sources = {
    str(path.relative_to(root)): path.read_text()
    for folder in ("lib", "include", "tools")
    for path in (root / folder).rglob("*")
    if path.suffix in (".cpp", ".h")
}

problems = [f"{name} is in the manual only" for name in manual.keys() - {row[1] for row in rows}]
for enumerator, name, is_default in rows:
    if name not in manual:
        problems.append(f"{name} is missing from docs/reference/warnings.md")
    elif ("Off by default" in manual[name]) != (is_default == "false"):
        problems.append(f"the manual has the wrong default for {name}")
    if not any(re.search(rf"Warning::{enumerator}\b", text) for text in sources.values()):
        problems.append(f"nothing gives {name}")

# Only these make or print a warning, and each demands its name.
OUTLETS = {
    "lib/Dialect/Warnings.cpp",
    "tools/tessera/CommandLine.cpp",
    "lib/Compiler/SimulatorCores.cpp",
    "lib/Sim/Diagnosis/Outcome.cpp",
    "lib/Xrt/Warner.cpp",
}
for path, text in sources.items():
    if path not in OUTLETS and re.search(
        r'emitWarning\(|WithColor::warning|"[^"\n]*\bwarning: ', text
    ):
        problems.append(f"{path} gives a warning without a name; use warnAt or warn")
    for kind in re.findall(r"[.>]warn\(\s*\{Finding::Kind::(\w+)", text):
        if not re.search(rf"case {kind}:.*Warning::", sources["lib/Sim/Diagnosis/Outcome.cpp"]):
            problems.append(f"{path} warns of the kind {kind}, which has no name in Outcome.cpp")

print("\n".join(sorted(problems)) or f"{len(rows)} warnings agree")
sys.exit(bool(problems))
