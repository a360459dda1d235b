"""A module: the whole of a design."""

from __future__ import annotations

import contextlib
import importlib
import os
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

from aie._eras.overruns import unbound_overrun_arguments
from aie._eras.stand_ins import print_with_stand_ins
from aie.ir import _printed_lines
from aie.ir._location import DesignError, Location
from aie.ir._operation import Block, Operation, Region
from aie.ir._optimizer import MLIRError, reprint
from aie.ir._printer import generic_form

_deferred = ContextVar("deferred", default=False)


@contextlib.contextmanager
def deferred_verification() -> Iterator[None]:
    """Makes `verify()` leave its work to the compiler, for a caller that will compile the module."""
    token = _deferred.set(True)
    try:
        yield
    finally:
        _deferred.reset(token)


class Context:
    """MLIR's bindings need one around all IR. This IR owns itself, so a context holds nothing."""

    def __enter__(self) -> Context:
        return self

    def __exit__(self, *exception: object) -> None:
        pass


class _ModuleOp(Operation):
    def __init__(self, loc: Location | None = None) -> None:
        super().__init__("builtin.module", regions=1, loc=loc, ip=False)
        self._regions[0].blocks.append()
        #: What reports call symbols that the user did not choose. Text with locations is for them.
        self.aliases: dict[str, str] = {}

    def verify(self) -> bool:
        if not _deferred.get():
            self._custom_form(with_locations=False)
        return True

    def get_asm(
        self, *, enable_debug_info: bool = False, print_generic_op_form: bool = False
    ) -> str:
        if print_generic_op_form:
            return generic_form(self, enable_debug_info, self.aliases if enable_debug_info else {})
        return self._custom_form(enable_debug_info)

    def _custom_form(self, with_locations: bool) -> str:
        unbound_overrun_arguments(self)
        return print_with_stand_ins(self, lambda: self._reprinted(with_locations))

    def _reprinted(self, with_locations: bool) -> str:
        if self.aliases and not with_locations:
            with contextlib.suppress(MLIRError):  # The error is to come with the aliases.
                return reprint(generic_form(self, True))
        return reprint(generic_form(self, True, self.aliases), *_location_flags(with_locations))


class _ParsedModuleOp(_ModuleOp):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    @property
    def regions(self) -> list[Region]:
        raise DesignError(
            "a parsed module can be verified, printed and compiled, but its ops cannot be visited "
            "from Python; build it with `aie.dialects`, or change it with `aie-opt`"
        )

    def get_asm(
        self, *, enable_debug_info: bool = False, print_generic_op_form: bool = False
    ) -> str:
        form = ["--mlir-print-op-generic"] if print_generic_op_form else []
        return reprint(self._text, *form, *_location_flags(enable_debug_info))

    def _custom_form(self, with_locations: bool) -> str:
        return self.get_asm(enable_debug_info=with_locations)


class Module:
    """A design. `print(module)` verifies it, and gives the custom form without locations."""

    def __init__(self, operation: _ModuleOp) -> None:
        self.operation = operation
        self.context = Context()
        #: The kernels with a source that an IRON program links, one for each object file.
        self.external_functions: list[Any] = []

    @staticmethod
    def create(loc: Location | None = None) -> Module:
        return Module(_ModuleOp(loc))

    @staticmethod
    def parse(asm: str, context: Context | None = None) -> Module:
        """A module that holds MLIR text. Raises `MLIRError` if that does not verify."""
        operation = _ParsedModuleOp(asm)
        operation.verify()
        return Module(operation)

    @property
    def body(self) -> Block:
        return self.operation.regions[0].blocks[0]

    def __str__(self) -> str:
        if os.environ.get("TESSERA_PYTHON_LOCATIONS") == "1":
            return self.operation.get_asm(enable_debug_info=True)
        text = self.operation.get_asm()
        if not isinstance(self.operation, _ParsedModuleOp):
            _printed_lines.remember(self.operation, text, self.operation.aliases)
        return text

    def _repr_html_(self) -> str:
        """The design's page, for Jupyter."""
        return str(importlib.import_module("tessera").view(self)._repr_html_())


def _location_flags(with_locations: bool) -> list[str]:
    return ["--mlir-print-debuginfo", "--mlir-print-local-scope"] if with_locations else []
