"""The files that decide what a kernel compiles to."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from aie.utils.compile.cache import digest_of_file

#: For each path, the digest of its file, or None if a file that appeared there would count.
Inputs = dict[str, str | None]

_SYSTEM_HEADER = re.compile(
    r"^/usr/(include|lib)/|/(lib/(clang|gcc)|include/c\+\+|sysroot|share/tessera/include)/"
)
_NAMED_FILE = re.compile(
    rb'(?:#\s*(?:include|include_next|embed)|__has_(?:include|embed)\w*\s*\(|\.incbin)\s*\\?[<"]'
    rb'([^>"\\\n]+)'
)
_FOLDER_FLAGS = ("-I", "-iquote", "-isystem", "-idirafter")
_FOLDER_VARIABLES = ("CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH")


def inputs_of(rule: str, flags: Sequence[str], environment: Mapping[str, str]) -> Inputs:
    """The files of a compiler's Make rule, and the paths where another would hide one of them."""
    read = _prerequisites(rule)
    searched = _search_folders(flags, environment)
    sought: set[str] = set()
    for path in filter(is_users, read):
        for name in _NAMED_FILE.findall(Path(path).read_bytes()):
            folders = [os.path.dirname(path), *searched]
            sought.update(os.path.join(folder, os.fsdecode(name)) for folder in folders)
    return {path: digest_of_file(path) for path in sorted({*read, *sought})}


def is_users(path: str) -> bool:
    """False for the headers of a compiler, which change only when it is installed."""
    return _SYSTEM_HEADER.search(path) is None


def _prerequisites(rule: str) -> list[str]:
    first = rule.replace("\\\n", " ").partition(": ")[2].partition("\n")[0]
    words = re.findall(r"(?:\\ |\S)+", first)
    return [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words]


def _search_folders(flags: Sequence[str], environment: Mapping[str, str]) -> list[str]:
    folders = []
    for word, following in zip(flags, [*flags[1:], ""], strict=True):
        folders += [word[len(x) :] or following for x in _FOLDER_FLAGS if word.startswith(x)]
    for variable in _FOLDER_VARIABLES:
        folders += filter(None, environment.get(variable, "").split(os.pathsep))
    return folders
