"""Makes the `ExternalFunction` of a source in the library's folder."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from aie.iron.kernel import ExternalFunction, Kernel
from aie.utils.config import cxx_header_path

from ._arguments import Array, Scalar

Argument = Array | Scalar
Made = TypeVar("Made", bound=ExternalFunction)

_MADE: dict[tuple[Any, ...], Any] = {}


def source_path(file_name: str) -> Path:
    return Path(cxx_header_path(), "aie_kernels", "generic", file_name)


def digest_of(*recipe: Any) -> str:
    """Eight hexadecimal digits. The first is a letter, so that they can start a name in C."""
    digits = hashlib.sha256(repr(recipe).encode()).hexdigest()
    return "abcdef"[int(digits[-2:], 16) % 6] + digits[:7]


def only(vectorized: bool) -> str:
    """The macro that leaves a source's other form out, so that a core can hold both."""
    return "VECTORIZED_ONLY" if vectorized else "SCALAR_ONLY"


def form(vectorized: bool) -> str:
    return "vector" if vectorized else "scalar"


def remembered(function: Made, *traits: Any) -> Made:
    """The first function that was made like this one."""
    first: Made = _MADE.setdefault((function, *traits), function)
    return first


class LibraryKernel(ExternalFunction):
    """A kernel of the library. A call refuses constants that do not suit the kernel's arrays."""

    def __init__(
        self,
        symbol: str,
        source: str,
        arguments: Sequence[Argument],
        macros: Sequence[str] = (),
        *,
        use_chess: bool = False,
        shared_object: str | None = None,
        has_companions: bool = False,
    ) -> None:
        self.arguments = tuple(arguments)
        digest = digest_of(symbol, source, self.arguments, tuple(macros))
        if has_companions:
            macros = [*macros, f"COMPANION_PREFIX={digest}_"]
        super().__init__(
            symbol,
            shared_object or f"{symbol}_{digest}.o",
            source_file=os.fspath(source_path(source)),
            arg_types=[argument.type for argument in arguments],
            compile_flags=[f"-D{macro}" for macro in macros],
            symbol_prefix=None if shared_object else digest,
            use_chess=use_chess,
        )

    def __call__(self, *args: Any) -> Any:
        if len(args) == len(self.arguments):
            for argument, value in zip(self.arguments, args, strict=True):
                if isinstance(argument, Scalar):
                    argument.check(self.original_name, value)
        return super().__call__(*args)

    def companion(self, symbol: str, arguments: Sequence[Argument]) -> Kernel:
        """Another function of this kernel's object."""
        return _Companion(self, symbol, arguments)


class _Companion(Kernel):
    def __init__(self, owner: LibraryKernel, symbol: str, arguments: Sequence[Argument]) -> None:
        types = [argument.type for argument in arguments]
        super().__init__(f"{owner.symbol_prefix}_{symbol}", owner.object_file_name, types)
        self.owner, self.original_name, self.arguments = owner, symbol, tuple(arguments)
        self._plain_name = symbol

    def __call__(self, *args: Any) -> Any:
        # A design may call a companion alone, of a kernel that was made before it.
        self.owner.register()
        return super().__call__(*args)


def kernel(
    symbol: str, source: str, arguments: Sequence[Argument], *macros: str, **options: Any
) -> ExternalFunction:
    return remembered(LibraryKernel(symbol, source, arguments, macros, **options))
