"""C and C++ functions that workers call."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import Any, ClassVar

from aie._eras.keywords import renamed
from aie.dialects.aie import external_func
from aie.helpers.util import np_ndarray_type_get_dtype, np_ndarray_type_get_shape
from aie.ir import (
    DesignError,
    DesignTypeError,
    FlatSymbolRefAttr,
    InsertionPoint,
    Location,
    Operation,
    StringAttr,
    as_type,
    enclosing,
)

from ._arguments import is_array_type
from ._scope import at_device_level

StrPath = str | os.PathLike[str]


class Kernel:
    """A function in an object file, which a worker calls as it would call a Python function.

    A number becomes a constant of the declared type, an index is cast to a declared integer, and
    an array is flattened to a declared one-dimensional type.

    Args:
        name: The symbol, which is `extern "C"`.
        object_file_name: The file. The simulator builds it from the source of the same stem.
        arg_types: Array types and numpy scalar types.
        link_with_mode: `merge` if the file is LLVM IR, to be optimised with the core's code.
    """

    #: A second name in the object file, which other object files may define too.
    _plain_name: str | None = None

    @renamed(bin_name="object_file_name")
    def __init__(
        self,
        name: str,
        object_file_name: StrPath,
        arg_types: Sequence[Any] | None = None,
        *,
        link_with_mode: str | None = None,
    ) -> None:
        if not name or not isinstance(name, str):
            raise DesignError(f"a kernel's name is the symbol of its function, not {name!r}")
        if not isinstance(object_file_name, (str, os.PathLike)) or not object_file_name:
            raise DesignTypeError(f"kernel `{name}` needs the name of its object file second")
        self.name = name
        self.object_file_name = os.fspath(object_file_name)
        self.link_with_mode = link_with_mode
        self.location = Location.caller()
        self._arg_types = list(arg_types or [])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name!r}, {self.object_file_name!r})"

    def __call__(self, *args: Any) -> Any:
        if enclosing("aie.core", "func.func") is None:
            raise DesignError(f"kernel `{self.name}` can be called only in a worker's function")
        return self.op(*args)

    def arg_types(self) -> list[Any]:
        """The types of the arguments."""
        return list(self._arg_types)

    def arg_shape(self, arg_index: int = 0) -> tuple[int, ...]:
        """The shape of an argument that is an array."""
        return tuple(np_ndarray_type_get_shape(self._array_argument(arg_index)))

    def arg_dtype(self, arg_index: int = 0) -> Any:
        """The element type of an argument that is an array."""
        return np_ndarray_type_get_dtype(self._array_argument(arg_index))

    def tile_size(self, arg_index: int = 0) -> int:
        """The first extent of an argument that is an array."""
        return self.arg_shape(arg_index)[0]

    @property
    def op(self) -> Any:
        """The declaration in the device that is being emitted, made on first use."""
        return self._declare(self.location, None)

    def resolve(self, loc: Location | None = None, ip: InsertionPoint | None = None) -> None:
        """Declares the function now, unless the device has it."""
        self._declare(loc or self.location, ip)

    def _declare(self, location: Location, ip: InsertionPoint | None) -> Any:
        with ip or at_device_level():
            device = enclosing("aie.device")
            if device is None:
                raise DesignError(f"kernel `{self.name}` can be declared only in a device")
            declared = kernels_of(device)
            if self.name not in declared:
                with location:
                    op = external_func(
                        self.name,
                        self._arg_types,
                        link_with=self.object_file_name,
                        link_with_mode=self.link_with_mode,
                    )
                declared[self.name] = self, op
        first, op = declared[self.name]
        if first is not self and first._identity() != self._identity():
            raise DesignError(
                f"kernel `{self.name}` would collide with the one made at {first.location}, whose "
                "types, file or source differ; rename one, or give it a symbol_prefix",
                self.location,
            )
        return op

    def _identity(self) -> tuple[Any, ...]:
        types = tuple(as_type(type) for type in self._arg_types)
        return self.name, self.object_file_name, self.link_with_mode, types

    def _array_argument(self, index: int) -> Any:
        if not -len(self._arg_types) <= index < len(self._arg_types):
            raise DesignError(
                f"argument {index} is out of range: kernel `{self.name}` has "
                f"{len(self._arg_types)} arg_types"
            )
        if not is_array_type(self._arg_types[index]):
            raise DesignError(f"argument {index} of kernel `{self.name}` is not an array")
        return self._arg_types[index]


def kernels_of(device: Operation) -> dict[str, tuple[Kernel, Any]]:
    """The kernels that a device declares, with their ops. A kernel may serve many devices."""
    declared: dict[str, tuple[Kernel, Any]] = vars(device).setdefault("_kernels", {})
    return declared


def use_plain_names(device: Operation) -> None:
    """Gives kernels their plain names, if the device links one file and so none can be mistaken.

    Build scripts that compile that file from their own source define only those names.
    """
    names = {name: x._plain_name for name, (x, _) in kernels_of(device).items() if x._plain_name}
    if not names:
        return
    ops = list(device.walk())
    files = {str(op.attributes["link_with"]) for op in ops if "link_with" in op.attributes}
    taken = {str(op.attributes.get("sym_name")) for op in ops}
    if len(files) > 1 or any(str(StringAttr.get(plain)) in taken for plain in names.values()):
        return
    for name, plain in names.items():
        declaration = kernels_of(device)[name][1]
        declaration.sym_name = declaration.attributes["sym_name"] = StringAttr.get(plain)
        for op in ops:
            if str(op.attributes.get("callee")) == str(FlatSymbolRefAttr(name)):
                op.attributes["callee"] = FlatSymbolRefAttr(plain)


class ExternalFunction(Kernel):
    """A kernel with its source, which `iron.jit` compiles.

    Args:
        name: The symbol, which is `extern "C"`.
        object_file_name: `NAME.o` by default. Functions that name one file share one build.
        source_file: The source, if it is a file.
        source_string: The source, if it is text.
        arg_types: As for `Kernel`.
        include_dirs: Folders to search for headers.
        compile_flags: More flags for the compiler.
        symbol_prefix: Renames the symbol to `PREFIX_NAME`, so that a design can hold two builds.
        use_chess: Asks for the Chess compiler, which Tessera does not drive.
        inline: Builds LLVM IR, `NAME.ll`, which is optimised with the core's code.
    """

    _instances: ClassVar[set[ExternalFunction]] = set()

    def __init__(
        self,
        name: str,
        object_file_name: StrPath | None = None,
        source_file: StrPath | None = None,
        source_string: str | None = None,
        arg_types: Sequence[Any] | None = None,
        include_dirs: Sequence[StrPath] | None = None,
        compile_flags: Sequence[str] | None = None,
        *,
        symbol_prefix: str | None = None,
        use_chess: bool = False,
        inline: bool = False,
    ) -> None:
        symbol = f"{symbol_prefix}_{name}" if symbol_prefix else name
        super().__init__(
            symbol,
            object_file_name or f"{symbol}.{'ll' if inline else 'o'}",
            arg_types,
            link_with_mode="merge" if inline else None,
        )
        if (source_file is None) == (source_string is None):
            raise DesignError(f"kernel `{name}` needs either source_file or source_string")
        for keyword, value in (("include_dirs", include_dirs), ("compile_flags", compile_flags)):
            if isinstance(value, (str, os.PathLike)):
                raise DesignTypeError(f"{keyword} is a list; write [{os.fspath(value)!r}]")
        if inline and use_chess:
            raise DesignError("inline=True requires the Peano toolchain; drop use_chess")
        if inline and not self.object_file_name.endswith((".ll", ".bc")):
            raise DesignError(
                f"inline=True builds LLVM IR, so the object_file_name of kernel `{name}` must end "
                f"in '.ll' or '.bc', unlike {self.object_file_name!r}"
            )
        self.original_name = name
        self.symbol_prefix = symbol_prefix or None
        self.source_file = None if source_file is None else os.path.abspath(source_file)
        self.source_string = source_string
        self.include_dirs = [os.path.abspath(folder) for folder in include_dirs or []]
        self.compile_flags = [str(flag) for flag in compile_flags or []]
        self.use_chess, self.inline = use_chess, inline
        self.register()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ExternalFunction) and other._identity() == self._identity()

    def __hash__(self) -> int:
        return hash((self.name, self.recipe))

    @property
    def recipe(self) -> tuple[Any, ...]:
        """All that decides the object file's bytes, but for the content of the files it reads."""
        return (
            self.object_file_name,
            self.source_file,
            self.source_string,
            tuple(self.include_dirs),
            tuple(self.compile_flags),
            self.symbol_prefix,
            self.use_chess,
            self.inline,
        )

    def register(self) -> None:
        """Has the design that is being traced build this function, as if it had just made it."""
        ExternalFunction._instances.add(self)
        for collection in _COLLECTIONS.get():
            collection.made.setdefault(self.object_file_name, self)

    def _declare(self, location: Location, ip: InsertionPoint | None) -> Any:
        op = super()._declare(location, ip)
        for collection in _COLLECTIONS.get():
            collection.use(self)
        return op

    def _identity(self) -> tuple[Any, ...]:
        return *super()._identity(), self.recipe


class _Collection:
    """External functions by their object file."""

    def __init__(self) -> None:
        self.made: dict[str, ExternalFunction] = {}
        self.used: dict[str, ExternalFunction] = {}

    def use(self, function: ExternalFunction) -> None:
        first = self.used.setdefault(function.object_file_name, function)
        if first.recipe != function.recipe:
            raise DesignError(
                f"kernel `{function.name}` would collide with `{first.name}`, made at "
                f"{first.location}: they build {first.object_file_name} from different sources or "
                "flags. Give one another object_file_name",
                function.location,
            )


_COLLECTIONS: ContextVar[tuple[_Collection, ...]] = ContextVar("collections", default=())


@contextlib.contextmanager
def collect_external_functions() -> Iterator[list[ExternalFunction]]:
    """Gives a list that, after the block, has a function for each object file made or used in it."""
    collection = _Collection()
    found: list[ExternalFunction] = []
    token = _COLLECTIONS.set((*_COLLECTIONS.get(), collection))
    try:
        yield found
    finally:
        _COLLECTIONS.reset(token)
    found += (collection.made | collection.used).values()
