"""Containers."""

import os

from ._handles import Handle, handle_of, native

FilePath = str | os.PathLike[str]


class uuid(Handle):
    """The identity of an xclbin."""

    def to_string(self) -> str:
        return str(native.uuid_text(self._handle), "ascii")

    __str__ = to_string

    def __eq__(self, other: object) -> bool:
        return isinstance(other, uuid) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class xclbin(Handle):
    """A container with a design's configuration."""

    class xclbinkernel:
        def __init__(self, name: str, arguments: int) -> None:
            self._name = name
            self._arguments = arguments

        def get_name(self) -> str:
            return self._name

        def get_num_args(self) -> int:
            return self._arguments

    def __init__(self, path: FilePath) -> None:
        self._handle = native.xclbin(os.fsencode(path))

    def get_kernels(self) -> list[xclbinkernel]:
        return [self.xclbinkernel(*entry) for entry in native.xclbin_kernels(self._handle)]

    def get_uuid(self) -> uuid:
        return uuid._of(native.xclbin_uuid(self._handle))


class elf(Handle):
    """An instruction ELF or a full ELF, from a path, or from a capsule of memory and its size."""

    def __init__(self, source: FilePath, size: int | None = None) -> None:
        if size is None:
            self._handle = native.elf(os.fsencode(source))
        else:
            self._handle = native.elf_in_memory(source, size)


class module(Handle):
    """The instructions of an ELF, for an `ext.kernel`."""

    def __init__(self, file: elf) -> None:
        self._handle = handle_of(file, elf)
