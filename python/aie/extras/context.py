"""A module to build in."""

from __future__ import annotations

from aie.ir import InsertionPoint, Module


class mlir_mod_ctx:
    """`with mlir_mod_ctx() as ctx:` puts new ops in `ctx.module`, which is new too."""

    def __init__(self) -> None:
        self.module = Module.create()
        self.context = self.module.context
        self._point = InsertionPoint(self.module.body)

    def __enter__(self) -> mlir_mod_ctx:
        self._point.__enter__()
        return self

    def __exit__(self, kind: type[BaseException] | None, *rest: object) -> None:
        self._point.__exit__(kind)

    def __str__(self) -> str:
        return str(self.module)
