"""Builds the tools as `make` does, and fits an installation of them into the wheel.

With TESSERA_BUILD, it takes them from that build folder as they are.
"""

import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NEEDS_PACKAGES = """\
Building Tessera needs clang and MLIR 22, and other packages that pip cannot install.
On Debian 12, install again with PACKAGES=debian in the environment, which gets them with apt.
Elsewhere, clone the repository, run `make wheel`, and install the file that it names."""


# The base's type parameters differ between releases of hatchling.
class ToolsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root, chosen = Path(self.root), os.environ.get("TESSERA_BUILD")
        if version == "editable":
            if chosen:
                raise SystemExit("An editable installation uses ./build; unset TESSERA_BUILD.")
            make_tools(root)
            return
        build = Path(chosen).absolute() if chosen else make_tools(root)
        # It lasts as long as the hook, and so until the wheel is written.
        self.staging = tempfile.TemporaryDirectory(prefix="tessera-wheel-")
        prefix = Path(self.staging.name)
        install(build, prefix)
        drop_cpp_library(prefix)
        replace_links(prefix)
        forward_packages(prefix, root / "scripts/wheel/forward.py")
        build_data["force_include"][str(prefix)] = "tessera/_prefix"
        # The libraries use only the stable ABI, and are not loaded as extension modules.
        build_data["tag"] = "py3-none-" + re.sub(r"\W", "_", sysconfig.get_platform())
        build_data["pure_python"] = False


def make_tools(root: Path) -> Path:
    """Returns the build folder. Unless PACKAGES says so, it installs nothing on the system."""
    build = root / "build"
    defaults = {"PACKAGES": "conda" if (build / "conda").is_dir() else "installed"}
    environment = defaults | dict(os.environ)
    if environment["PACKAGES"] == "conda" and defaults["PACKAGES"] != "conda":
        # The tools go on using those packages, and pip may delete this copy of the source.
        if "CONDA_FOLDER" not in environment:
            raise SystemExit("With PACKAGES=conda, set CONDA_FOLDER to a folder that will last.")
    if not shutil.which("make"):
        raise SystemExit(f"make is not installed.\n{NEEDS_PACKAGES}")
    if subprocess.run(["make", "tessera", "BUILD=build"], cwd=root, env=environment).returncode:
        is_configured = (build / "build.ninja").exists()
        raise SystemExit("The build has failed." if is_configured else NEEDS_PACKAGES)
    return build


def install(build: Path, prefix: Path) -> None:
    if not (build / "bin/tessera").is_file():
        raise SystemExit(f"TESSERA_BUILD is '{build}', which holds no build; run `make` first.")
    # conda's is not on PATH.
    [cmake] = re.findall(r"(?m)^CMAKE_COMMAND:\w+=(.*)", (build / "CMakeCache.txt").read_text())
    command = [cmake, "--install", build, "--prefix", prefix, "--strip"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def drop_cpp_library(prefix: Path) -> None:
    shutil.rmtree(prefix / "include")
    shutil.rmtree(prefix / "lib/cmake")
    for archive in prefix.glob("lib/tessera/*.a"):
        archive.unlink()


def replace_links(prefix: Path) -> None:
    """A wheel can hold none."""
    for link in [path for path in prefix.rglob("*") if path.is_symlink()]:
        target, content = link.readlink(), link.resolve()
        link.unlink()
        if link.parent.name != "bin":
            shutil.copy(content, link)
            continue
        # A copy of a program would be large, and would look for its prefix in the wrong place.
        folder = "" if target.is_absolute() else '"${BASH_SOURCE%/*}"/'
        link.write_text(f'#!/bin/bash\nexec -a "$0" {folder}{shlex.quote(str(target))} "$@"\n')
        link.chmod(0o755)


def forward_packages(prefix: Path, forwarder: Path) -> None:
    """The wheel has them at its top."""
    for package in "aie", "tessera":
        folder = prefix / "lib/tessera/python" / package
        shutil.rmtree(folder)
        shutil.copy(forwarder, folder.with_suffix(".py"))
