"""Where the tools and libraries lie that belong to these packages."""

import functools
import shutil
from pathlib import Path


@functools.cache
def prefix() -> Path:
    """The folder that holds Tessera's `bin`, `lib` and `share`."""
    # Not resolved, since a build folder holds links to the sources.
    packages = Path(__file__).absolute().parent.parent
    in_wheel = packages / "tessera" / "_prefix"
    above_lib = packages.parent.parent.parent
    for folder in (in_wheel, above_lib):
        if (folder / "bin" / "tessera").is_file():
            return folder
    # The sources were imported from a checkout.
    command = shutil.which("tessera")
    found = Path(command).resolve().parent.parent if command else None
    if found is None or not (found / "lib" / "tessera").is_dir():
        raise FileNotFoundError(
            f"the packages in {packages} have no tools beside them, and `tessera` is not on PATH; "
            'run `make`, then eval "$(build/bin/tessera env --sim)"'
        )
    return found


def tool(name: str) -> Path:
    """The command `tessera`, `aiecc`, `aie-opt` or `aie-translate`."""
    return prefix() / "bin" / name
