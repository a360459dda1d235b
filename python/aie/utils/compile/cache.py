"""The folders in which builds are kept, one for each key.

A process holds a folder's lock while it reads, fills or removes it. A folder counts only if its
seal, which is written last, matches its files. So a killed or damaged build is made again.
"""

from __future__ import annotations

import contextlib
import fcntl
import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

#: Part of every key. Raise it when a folder's files change in meaning.
_FORMAT = 1
_LOCK = ".lock"
_SEAL = ".seal.json"
#: MLIR-AIE keeps its builds in the same place, under other names.
_OURS = re.compile(r"(design|kernel)-[0-9a-f]{40}")
_UNITS = {"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30}


def cache_home() -> Path:
    return Path(os.environ.get("NPU_CACHE_HOME") or "~/.npu/cache").expanduser().absolute()


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:40]


def digest_of_file(path: str | Path) -> str | None:
    """None if there is no such file."""
    try:
        return digest_of(Path(path).read_bytes()) if os.path.isfile(path) else None
    except OSError:
        return None


def key_of(*parts: object) -> str:
    return digest_of(json.dumps([_FORMAT, *parts]).encode())


@contextlib.contextmanager
def entry(home: Path, kind: str, key: str) -> Iterator[Path]:
    """A folder, which no other process or thread has until the block ends."""
    folder = home / f"{kind}-{key}"
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        while (lock := _try_lock(folder, fcntl.LOCK_EX)) is None:
            folder.mkdir(exist_ok=True)
    except OSError as error:
        raise OSError(
            f"cannot use the cache folder '{home}': {error.strerror}; set NPU_CACHE_HOME to another"
        ) from None
    try:
        os.utime(lock)
        yield folder
    finally:
        _unlock(lock)


def seal(folder: Path, facts: dict[str, Any]) -> None:
    files = {path.name: digest_of_file(path) for path in folder.glob("[!.]*") if path.is_file()}
    (folder / _SEAL).write_text(json.dumps({"files": files, "facts": facts}, sort_keys=True))


def unseal(folder: Path) -> dict[str, Any] | None:
    """The facts that the folder was sealed with, if it is still as it was then."""
    try:
        record = json.loads((folder / _SEAL).read_bytes())
        is_whole = all(digest_of_file(folder / x) == each for x, each in record["files"].items())
        return dict(record["facts"]) if is_whole else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def clear(folder: Path) -> None:
    for path in folder.iterdir():
        if path.is_dir():
            shutil.rmtree(path)
        elif path.name != _LOCK:
            path.unlink()


def prune(home: Path) -> None:
    """Removes the folders that were used longest ago until the rest fit `TESSERA_CACHE_SIZE`."""
    found = []
    for folder in home.iterdir():
        # Another process may be removing it.
        with contextlib.suppress(OSError):
            if _OURS.fullmatch(folder.name):
                size = sum(path.lstat().st_size for path in folder.rglob("*"))
                found.append(((folder / _LOCK).stat().st_mtime_ns, size, folder))
    excess = sum(size for _, size, _ in found) - _size_limit()
    for _, size, folder in sorted(found):
        if excess > 0 and _remove(folder):
            excess -= size


def _remove(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        if (lock := _try_lock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)) is not None:
            try:
                clear(folder)
                (folder / _LOCK).unlink()
                folder.rmdir()
            finally:
                _unlock(lock)
            return True
    return False


def _try_lock(folder: Path, mode: int) -> int | None:
    """None if the folder is not there, or was removed during the wait."""
    with contextlib.ExitStack() as unless_locked, contextlib.suppress(FileNotFoundError):
        lock = os.open(folder / _LOCK, os.O_RDWR | os.O_CREAT, 0o666)
        unless_locked.callback(os.close, lock)
        fcntl.flock(lock, mode)
        if os.path.samestat(os.fstat(lock), (folder / _LOCK).stat()):
            unless_locked.pop_all()
            return lock
    return None


def _unlock(lock: int) -> None:
    # Closing is not enough if the process has forked meanwhile.
    fcntl.flock(lock, fcntl.LOCK_UN)
    os.close(lock)


def _size_limit() -> int:
    given = os.environ.get("TESSERA_CACHE_SIZE") or "1g"
    match = re.fullmatch(r"0*([1-9]\d*)([kmg]?)", given.lower())
    if match is None:
        raise ValueError(
            f"TESSERA_CACHE_SIZE is '{given}'; give a size above zero, such as 500m or 4g"
        )
    return int(match[1]) * _UNITS[match[2]]
