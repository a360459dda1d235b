"""What a design's function gets for the things that are known only at a launch."""

from __future__ import annotations

from typing import Any, NoReturn

import numpy as np

from aie.ir import DesignTypeError


class _Placeholder:
    def __init__(self, name: str, advice: str) -> None:
        self.name = name
        self._advice = advice

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise DesignTypeError(f"'{self.name}' has no value until the launch; {self._advice}")

    __array__ = __bool__ = __float__ = __getitem__ = __index__ = __iter__ = __len__ = _refuse
    __setitem__ = __lt__ = __le__ = __gt__ = __ge__ = __neg__ = __lshift__ = __rshift__ = _refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __and__ = _refuse
    __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = __or__ = _refuse

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int | float | np.number):
            self._refuse()
        return self is other

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<{self.name}, known at the launch>"


class TensorPlaceholder(_Placeholder):
    def __init__(self, name: str) -> None:
        super().__init__(name, "pass its shape, its type or its data as CompileTime parameters")

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        self._refuse()


class DispatchScalar(_Placeholder):
    """`Runtime` makes it an argument of the sequence, and sets `position` to that one's number."""

    def __init__(self, name: str, scalar_type: type[np.integer[Any]]) -> None:
        super().__init__(
            name,
            "pass it to Runtime, and compute with what the sequence's function gets; or make it "
            "CompileTime",
        )
        self.scalar_type = scalar_type
        self.position: int | None = None
