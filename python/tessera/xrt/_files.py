"""Containers."""

import os

from ._handles import Handle, handle_of, native

FilePath = str | os.PathLike[str]


class uuid(Handle):
    """The identity of an xclbin."""

    def __init__(self, text: str) -> None:
        self._handle = native.uuid(text.encode())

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

    class xclbinmem:
        def __init__(self, index: int, tag: str, address: int, size_kb: int, used: int) -> None:
            self._index, self._tag, self._address = index, tag, address
            self._size_kb, self._used = size_kb, bool(used)

        def get_index(self) -> int:
            return self._index

        def get_tag(self) -> str:
            return self._tag

        def get_base_address(self) -> int:
            return self._address

        def get_size_kb(self) -> int:
            return self._size_kb

        def get_used(self) -> bool:
            return self._used

    def __init__(self, path: FilePath) -> None:
        self._handle = native.xclbin(os.fsencode(path))

    def get_kernels(self) -> list[xclbinkernel]:
        return [self.xclbinkernel(*entry) for entry in native.xclbin_kernels(self._handle)]

    def get_mems(self) -> list[xclbinmem]:
        return [self.xclbinmem(*entry) for entry in native.xclbin_banks(self._handle)]

    def get_xsa_name(self) -> str:
        return str(native.xclbin_platform(self._handle), "utf-8", "replace")

    def get_uuid(self) -> uuid:
        return uuid._of(native.xclbin_uuid(self._handle))


class elf(Handle):
    """An instruction ELF or a full ELF, from a path, or from a capsule of memory and its size."""

    def __init__(self, source: FilePath, size: int | None = None) -> None:
        if size is None:
            self._handle = native.elf(os.fsencode(source))
        else:
            self._handle = native.elf_in_memory(source, size)


_Elf = elf


class module(Handle):
    """The instructions of an ELF, for an `ext.kernel`."""

    def __init__(self, elf: _Elf) -> None:
        self._handle = handle_of(elf, _Elf)


class program(Handle):
    """A full ELF, as the array sees it."""

    def __init__(self, elf: _Elf) -> None:
        self._handle = handle_of(elf, _Elf)

    def get_partition_size(self) -> int:
        """In columns."""
        return int(native.elf_columns(self._handle))
