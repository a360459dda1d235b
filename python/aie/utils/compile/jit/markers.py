"""The annotations that say what each parameter of a design's function is."""

from __future__ import annotations

import enum
from typing import Annotated, Any, TypeAlias, TypeVar

_T = TypeVar("_T")


class Role(enum.Enum):
    IN = "In"
    OUT = "Out"
    IN_OUT = "InOut"
    COMPILE_TIME = "CompileTime"
    DISPATCH_TIME = "DispatchTime"


#: A tensor that the design reads. The sequence gets the tensors in the order of the parameters.
In: TypeAlias = Annotated[Any, Role.IN]
#: A tensor that the design writes.
Out: TypeAlias = Annotated[Any, Role.OUT]
#: A tensor that the design reads and writes.
InOut: TypeAlias = Annotated[Any, Role.IN_OUT]
#: Any Python value. Another value may give another design.
CompileTime: TypeAlias = Annotated[_T, Role.COMPILE_TIME]
#: An integer that reaches the sequence at each call, with no new build. Pass it on to `Runtime`.
DispatchTime: TypeAlias = Annotated[_T, Role.DISPATCH_TIME]
